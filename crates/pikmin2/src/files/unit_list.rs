//! A unit list: the pieces that a floor is built from, with their doors.

use levelwright_core::Numbering;
use serde::{Deserialize, Serialize};

use super::named::{Kind, Side};
use super::{document, text_field};
use crate::text::{Fields, Real, Record, SavedAs, Step, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct UnitList {
    pub units: Vec<Unit>,
    pub saved_as: SavedAs,
    #[serde(skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}
document!(UnitList);

impl Record for UnitList {
    const RETAIL: &str =
        "#\n#\n#\tunits definition file\n#\n#\n<#units> \t# number of units\n<units>";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.list("units", &mut self.units)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Unit {
    pub name: String,
    pub kind: Kind,
    /// Cells along x.
    pub width: i16,
    /// Cells along z.
    pub depth: i16,
    /// A record of version 0 has no flags.
    #[serde(default = "retail_version")]
    pub version: i32,
    /// Generation does not read them.
    #[serde(default)]
    pub flags: [u8; 2],
    pub doors: Vec<Door>,
    #[serde(default, skip_serializing_if = "Numbering::is_empty")]
    pub numbering: Numbering,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

fn retail_version() -> i32 {
    1
}

impl Unit {
    /// The door that one of its links leads to, if it has that door.
    pub fn door_index(&self, link: &DoorLink) -> Option<usize> {
        usize::try_from(link.door)
            .ok()
            .filter(|&door| door < self.doors.len())
    }
}

impl Record for Unit {
    const RETAIL: &str = "# <label>\n{\n\t<version> \t# version\n\t<name> \t# foldername\n\
        \t<width> <depth> \t# dX/dZ ; cell size\n\t<kind> \t# room type\n\t<flag0> <flag1> \t# room Flags\n\
        \t<#doors> \t# num doors\n<doors>}\n";
    const OPTIONAL_VALUES: &[&str] = &["flag0", "flag1"];
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("version", &mut self.version)?;
        fields.token("name", &mut self.name)?;
        fields.token("width", &mut self.width)?;
        fields.token("depth", &mut self.depth)?;
        fields.token("kind", &mut self.kind.0)?;
        if self.version != 0 {
            fields.token("flag0", &mut self.flags[0])?;
            fields.token("flag1", &mut self.flags[1])?;
        } else if self.flags != [0, 0] {
            fields.refuse(
                "flags",
                "a unit of version 0 has no flags; set `version` to 1",
            )?;
        }
        fields.list("doors", &mut self.doors)
    }

    fn labels(&self, _index: usize, _count: usize) -> Vec<(&'static str, String)> {
        // A name that is not ASCII may not spell the bytes that it was read from.
        vec![(
            "label",
            self.name.chars().filter(char::is_ascii_graphic).collect(),
        )]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Door {
    pub direction: Side,
    /// Cells from the low end of that side.
    pub offset: i32,
    pub waypoint: i32,
    #[serde(default)]
    pub links: Vec<DoorLink>,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Record for Door {
    const RETAIL: &str = "\t<index> \t# index\n\t<direction> <offset> <waypoint> \t# dir/offs/wpindex\n\
        \t<#links> \t# door links\n<links>";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.index()?;
        fields.token("direction", &mut self.direction.0)?;
        fields.token("offset", &mut self.offset)?;
        fields.token("waypoint", &mut self.waypoint)?;
        fields.list("links", &mut self.links)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DoorLink {
    pub door: i32,
    pub distance: Real,
    /// Whether the unit's enemies add to the link's cost.
    pub passes_enemies: bool,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Record for DoorLink {
    const RETAIL: &str = "\t<distance> <door> <passes_enemies> \t# dist/door-id/tekiflag\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("distance", &mut self.distance)?;
        fields.token("door", &mut self.door)?;
        fields.token("passes_enemies", &mut self.passes_enemies)
    }
}
