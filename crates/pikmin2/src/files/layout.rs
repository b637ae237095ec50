//! `layout.txt`: the spots of a unit where objects may stand.

use serde::{Deserialize, Serialize};

use super::named::SpotType;
use super::{document, text_field};
use crate::text::{Fields, Real, Record, SavedAs, Step, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Layout {
    pub spots: Vec<Spot>,
    pub saved_as: SavedAs,
    #[serde(skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}
document!(Layout);

impl Record for Layout {
    const RETAIL: &str = "# BaseGen file\n<#spots> \t # num gens\n<spots>";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.list("spots", &mut self.spots)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Spot {
    pub r#type: SpotType,
    pub position: [Real; 3],
    /// In degrees.
    #[serde(default)]
    pub angle: Real,
    #[serde(default)]
    pub radius: Real,
    #[serde(default = "one")]
    pub min_group: i32,
    #[serde(default = "one")]
    pub max_group: i32,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

fn one() -> i32 {
    1
}

impl Spot {
    pub fn spec(&self) -> levelwright_cavegen::Spot {
        levelwright_cavegen::Spot {
            spawn_type: self.r#type.0,
            position: self.position.map(|axis| axis.0),
            angle: self.angle.0,
            radius: self.radius.0,
            min_group: self.min_group,
            max_group: self.max_group,
        }
    }
}

impl Record for Spot {
    const RETAIL: &str = "# <label>\n{\n\t<type> \t# <type_label>\n\t<x> <y> <z> \t# pos\n\t<angle> \t# ang\n\
        \t<radius> \t# radius\n\t<min_group> \t# min num\n\t<max_group> \t# max num\n}\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("type", &mut self.r#type.0)?;
        fields.position(&mut self.position)?;
        fields.token("angle", &mut self.angle)?;
        fields.token("radius", &mut self.radius)?;
        fields.token("min_group", &mut self.min_group)?;
        fields.token("max_group", &mut self.max_group)
    }

    fn labels(&self, index: usize, _count: usize) -> Vec<(&'static str, String)> {
        let type_label = match self.r#type.0 {
            0 => "type [Teki A]",
            1 => "type [Teki B]",
            2 => "type [Item]",
            4 => "type [FixObj]",
            6 => "type [Plant]",
            7 => "type [Start]",
            8 => "type [Teki F]",
            _ => "type",
        };
        vec![
            ("label", format!("basegen {index}")),
            ("type_label", type_label.to_owned()),
        ]
    }
}
