//! What a patch is like to ride on.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// By surface type: a name, and a colour for maps.
const SURFACES: [(&str, u32); 19] = [
    ("reset", 0xD6_45_45),
    ("snow", 0xF2_F5_FA),
    ("off_track", 0x9D_B5_8F),
    ("powder", 0xD9_C8_F0),
    ("slow_powder", 0xA9_8F_D6),
    ("ice", 0x6C_C7_F0),
    ("bounce", 0xF2_8C_C0),
    ("water", 0x2F_6F_D0),
    ("glide", 0x7F_E0_C3),
    ("rock", 0x8A_6F_57),
    ("wall", 0x4A_4F_5C),
    ("crunchy_ice", 0xB3_E6_EE),
    ("silent", 0xC4_C4_B0),
    ("metal", 0x8D_99_A8),
    ("fast_grind", 0xF0_8A_30),
    ("plain", 0xD0_D0_D0),
    ("sand", 0xE3_C9_8A),
    ("no_collision", 0x2E_8B_6A),
    ("show_off_ramp", 0xF7_D4_30),
];

/// In JSON a name, or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface(pub u32);

impl Surface {
    pub const SNOW: Self = Self(1);

    pub fn names() -> [&'static str; SURFACES.len()] {
        SURFACES.map(|(name, _)| name)
    }

    pub fn name(self) -> Option<&'static str> {
        SURFACES.get(self.0 as usize).map(|(name, _)| *name)
    }

    /// sRGB from 0 to 1.
    pub fn colour(self) -> [f32; 3] {
        let [_, colour @ ..] = SURFACES
            .get(self.0 as usize)
            .map_or(0xFF_00_FF, |(_, colour)| *colour)
            .to_be_bytes();
        colour.map(|channel| f32::from(channel) / 255.0)
    }
}

impl Serialize for Surface {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_named(self.0, self.name(), serializer)
    }
}

impl<'de> Deserialize<'de> for Surface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_named("surface", &Self::names(), deserializer).map(Self)
    }
}

pub(crate) fn serialize_named<S: Serializer>(
    number: u32,
    name: Option<&str>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match name {
        Some(name) => serializer.serialize_str(name),
        None => serializer.serialize_u32(number),
    }
}

/// Reads a number, or one of the names that stand for the numbers from 0.
pub(crate) fn deserialize_named<'de, D: Deserializer<'de>>(
    what: &str,
    names: &[&str],
    deserializer: D,
) -> Result<u32, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let named = |name: &str| {
        names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(&name.replace([' ', '-'], "_")))
    };
    let number = value
        .as_u64()
        .or_else(|| Some(named(value.as_str()?)? as u64));
    let number = number.and_then(|number| u32::try_from(number).ok());
    number.ok_or_else(|| {
        D::Error::custom(format!(
            "{value} is no {what}; give its number or one of {}",
            names.join(", ")
        ))
    })
}
