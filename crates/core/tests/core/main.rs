//! The editing model, on a made-up format.

mod edits;
mod json;
mod trees;

use levelwright_core::{Bytes, Text};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
struct Yard {
    name: Text,
    ponds: Vec<Pond>,
    #[serde(default, skip_serializing_if = "Bytes::is_empty")]
    rest: Bytes,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Pond {
    centre: [f32; 2],
    fish: u8,
    bed: Bed,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bed {
    Gravel,
    Mud(f32),
}

fn yard(fish: &[u8]) -> Yard {
    let pond = |&fish| Pond {
        centre: [0.1, -2.0],
        fish,
        bed: Bed::Gravel,
    };
    Yard {
        name: "back".into(),
        ponds: fish.iter().map(pond).collect(),
        ..Yard::default()
    }
}
