//! A light as its position and reach.

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::pose::check_points;
use crate::bounds::{Bounds, same};
use crate::error::{Error, Result};
use crate::pbd::Light;
use crate::surface::{deserialize_named, serialize_named};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LightForm {
    pub index: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub kind: LightKind,
    pub colour: [f32; 3],
    pub position: [f32; 3],
    pub direction: [f32; 3],
    /// Half the longest side of its box.
    pub reach: f32,
    pub glow_size: u32,
    pub glow_brightness: f32,
    pub unknown_0c: u32,
    pub unknown_4c: f32,
    pub unknown_50: u32,
    pub unknown_54: f32,
    pub unknown_58: u32,
    pub derived: Option<Reach>,
}

/// A light's box as it was read, and where the light then was.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reach {
    position: [f32; 3],
    pub bounds: Bounds,
}

impl Reach {
    fn distance(self) -> f32 {
        (self.bounds.high() - self.bounds.low()).max_element() / 2.0
    }
}

/// In JSON a name, or a number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LightKind(pub u32);

impl LightKind {
    pub const NAMES: [&str; 4] = ["directional", "point", "flare", "ambient"];

    pub fn name(self) -> Option<&'static str> {
        Self::NAMES.get(self.0 as usize).copied()
    }
}

impl Serialize for LightKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_named(self.0, self.name(), serializer)
    }
}

impl<'de> Deserialize<'de> for LightKind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserialize_named("kind of light", &Self::NAMES, deserializer).map(Self)
    }
}

impl Default for LightForm {
    fn default() -> Self {
        let point = Light {
            kind: 1,
            colour: [128.0; 3],
            direction: [0.0, 0.0, -1.0],
            glow_brightness: 1.0,
            ..Light::default()
        };
        Self {
            index: None,
            reach: 1000.0,
            derived: None,
            ..Self::of(0, &point)
        }
    }
}

impl LightForm {
    pub fn of(index: usize, light: &Light) -> Self {
        let derived = Reach {
            position: light.position,
            bounds: light.bounds,
        };
        Self {
            index: Some(index),
            name: None,
            kind: LightKind(light.kind),
            colour: light.colour,
            position: light.position,
            direction: light.direction,
            reach: derived.distance(),
            glow_size: light.glow_size,
            glow_brightness: light.glow_brightness,
            unknown_0c: light.unknown_0c,
            unknown_4c: light.unknown_4c,
            unknown_50: light.unknown_50,
            unknown_54: light.unknown_54,
            unknown_58: light.unknown_58,
            derived: Some(derived),
        }
    }

    pub fn record(&self) -> Result<Light> {
        Ok(Light {
            kind: self.kind.0,
            glow_size: self.glow_size,
            glow_brightness: self.glow_brightness,
            unknown_0c: self.unknown_0c,
            colour: self.colour,
            direction: self.direction,
            position: self.position,
            bounds: self.bounds()?,
            unknown_4c: self.unknown_4c,
            unknown_50: self.unknown_50,
            unknown_54: self.unknown_54,
            unknown_58: self.unknown_58,
        })
    }

    fn bounds(&self) -> Result<Bounds> {
        let old = self
            .derived
            .filter(|old| same(&[old.distance()], &[self.reach]));
        if let Some(old) = old.filter(|old| same(&old.position, &self.position)) {
            return Ok(old.bounds);
        }
        check_points(&[self.position])?;
        let position = Vec3::from(self.position);
        match old {
            Some(old) => Ok(old.bounds.shifted(position - Vec3::from(old.position))),
            None if self.reach.is_finite() && self.reach >= 0.0 => {
                Ok(Bounds::new(position, position).grown(self.reach))
            }
            None => Err(Error::refused("`reach` must be a distance of 0 or more")),
        }
    }
}
