//! `waterbox.txt`: a unit's or an area's bodies of water.

use levelwright_cavegen::WaterBox;
use serde::{Deserialize, Serialize};

use super::{document, text_field};
use crate::text::{Fields, Real, Record, SavedAs, Step, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Waterboxes {
    /// Read and thrown away by the game.
    pub version: i32,
    pub boxes: Vec<Waterbox>,
    pub saved_as: SavedAs,
    #[serde(skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}
document!(Waterboxes);

impl Record for Waterboxes {
    const RETAIL: &str = "<version> \t# type\n# CNode\n{\n\t<#boxes> \n<boxes>}\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("version", &mut self.version)?;
        fields.list("boxes", &mut self.boxes)
    }
}

/// Two corners. The surface is `y2`; `y1` is never tested.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waterbox {
    pub x1: Real,
    pub y1: Real,
    pub z1: Real,
    pub x2: Real,
    pub y2: Real,
    pub z2: Real,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Waterbox {
    pub fn spec(&self) -> WaterBox {
        WaterBox {
            first: [self.x1.0, self.y1.0, self.z1.0],
            second: [self.x2.0, self.y2.0, self.z2.0],
        }
    }
}

impl Record for Waterbox {
    const RETAIL: &str = "\t<x1> <y1> <z1> <x2> <y2> <z2> # <label>\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("x1", &mut self.x1)?;
        fields.token("y1", &mut self.y1)?;
        fields.token("z1", &mut self.z1)?;
        fields.token("x2", &mut self.x2)?;
        fields.token("y2", &mut self.y2)?;
        fields.token("z2", &mut self.z2)
    }

    fn labels(&self, index: usize, count: usize) -> Vec<(&'static str, String)> {
        vec![("label", format!("{index}/{count}"))]
    }
}
