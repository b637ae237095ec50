//! `route.txt`: the waypoints along which Pikmin carry things.

use levelwright_core::Numbering;
use serde::{Deserialize, Serialize};

use super::{document, text_field};
use crate::text::{Fields, Real, Record, SavedAs, Step, Text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Route {
    pub waypoints: Vec<Waypoint>,
    #[serde(default, skip_serializing_if = "Numbering::is_empty")]
    pub numbering: Numbering,
    pub saved_as: SavedAs,
    #[serde(skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}
document!(Route);

impl Record for Route {
    const RETAIL: &str = "<#waypoints> \t# numWayPoints\n<waypoints>";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.list("waypoints", &mut self.waypoints)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Waypoint {
    pub position: [Real; 3],
    pub radius: Real,
    #[serde(default)]
    pub links: Vec<Link>,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Waypoint {
    /// Links to any but the route's `count` waypoints are left out.
    pub fn spec(&self, count: usize) -> levelwright_cavegen::Waypoint {
        let links = self
            .links
            .iter()
            .filter_map(|link| usize::try_from(link.to).ok());
        levelwright_cavegen::Waypoint {
            position: self.position.map(|axis| axis.0),
            radius: self.radius.0,
            links: links.filter(|&to| to < count).collect(),
        }
    }
}

impl Record for Waypoint {
    const RETAIL: &str = "# <label>\n{\n\t<index> \t# index\n\t<#links> \t# numLinks\n<links>\t<x> <y> <z> <radius> \n}\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.index()?;
        fields.list("links", &mut self.links)?;
        fields.position(&mut self.position)?;
        fields.token("radius", &mut self.radius)
    }

    fn labels(&self, index: usize, _count: usize) -> Vec<(&'static str, String)> {
        vec![("label", format!("waypoint {index}"))]
    }
}

/// One way only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Link {
    pub to: i16,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Record for Link {
    const RETAIL: &str = "\t<to> \t# <label>\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("to", &mut self.to)
    }

    fn labels(&self, index: usize, _count: usize) -> Vec<(&'static str, String)> {
        vec![("label", format!("link {index}"))]
    }
}
