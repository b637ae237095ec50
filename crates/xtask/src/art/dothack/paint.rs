//! The demo's materials. Their pictures are patterns in grey, which vertex colours tint.

use std::f32::consts::TAU;

use serde_json::{Value, json};

const INDEXED_4: u8 = 0x14;
const LOG2_SIDE: u8 = 5;
const SIDE: u32 = 1 << LOG2_SIDE;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Paint {
    Plain,
    Stone,
    Tiles,
    Planks,
    Water,
}

impl Paint {
    fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Stone => "stone",
            Self::Tiles => "tiles",
            Self::Planks => "planks",
            Self::Water => "water",
        }
    }

    pub fn material(self) -> String {
        format!("MAT_{}", self.name())
    }

    /// A pixel's brightness, from 0 to 15.
    fn shade(self, x: u32, y: u32) -> u8 {
        let speckle =
            |x: u32, y: u32| ((x * 73 + y * 151 + 7).wrapping_mul(2_654_435_761) >> 30) as u8;
        let (course, along) = (y / 8, (x + y / 8 % 2 * 8) % SIDE);
        match self {
            Self::Plain => 14 + speckle(x, y) / 2,
            Self::Stone if y.is_multiple_of(8) || along.is_multiple_of(16) => 5,
            Self::Stone => 11 + speckle(along / 16, course) + speckle(x, y) / 3,
            Self::Tiles => {
                15 - (y % 8) as u8
                    - if (x + course * 4).is_multiple_of(8) {
                        4
                    } else {
                        0
                    }
            }
            Self::Planks if y.is_multiple_of(8) => 3,
            Self::Planks => 11 + speckle(x / 16, y),
            Self::Water => {
                let [u, v] = [x, y].map(|at| at as f32 * TAU / SIDE as f32);
                let crest = (2.0 * v + 1.3 * u.sin()).sin() * (0.75 + 0.25 * (u + v).cos());
                (7.0 + 8.0 * crest.max(0.0).powi(4) + crest) as u8
            }
        }
    }

    /// The material, its palette and its texture.
    pub fn chunks(self, alpha: f32) -> [Value; 3] {
        let [palette, texture] = ["CLT", "TEX"].map(|prefix| format!("{prefix}_{}", self.name()));
        let pair =
            |at: u32| self.shade(at % SIDE, at / SIDE) | self.shade(at % SIDE + 1, at / SIDE) << 4;
        let pixels: Vec<_> = (0..SIDE * SIDE).step_by(2).map(pair).collect();
        let greys = (0..16)
            .map(|shade| 105 + 10 * shade)
            .map(|grey| [grey, grey, grey, 128]);
        [
            json!({
                "kind": "material", "name": self.material(), "texture": texture,
                "alpha": alpha, "crop": [0, 0],
            }),
            json!({
                "kind": "palette", "name": palette, "group": null, "flags": 0, "pixel_format": 0,
                "video_memory": [0, 0], "colors": Vec::from_iter(greys),
            }),
            json!({
                "kind": "texture", "name": texture, "palette": palette, "group": null, "flags": 0,
                "pixel_format": INDEXED_4, "alpha_reference": 0, "log2_size": [LOG2_SIDE, LOG2_SIDE],
                "levels": [{"video_memory": [0, 0], "pixels": hex::encode(pixels)}],
            }),
        ]
    }
}
