//! Cameras, which only the menus' level has.

use binrw::binrw;
use serde::{Deserialize, Serialize};

use super::Animation;
use crate::bytes::{Packed, Tables, Writer, exact_field};
use crate::error::Result;

const ANIMATION_POINTER: usize = 0x54;

#[binrw]
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Camera {
    pub position: [f32; 3],
    /// In radians.
    pub rotation: [f32; 3],
    pub kind: u32,
    pub focal_length: f32,
    pub aspect: f32,
    pub aperture: [f32; 2],
    pub near: f32,
    pub far: f32,
    pub target: [f32; 3],
    pub up: [f32; 3],
    pub animation_frames: f32,
    #[brw(ignore)]
    pub animation: Option<Animation>,
    #[brw(ignore)]
    #[serde(
        with = "levelwright_core::raw",
        default,
        skip_serializing_if = "Vec::is_empty"
    )]
    pub exact: Vec<u8>,
}

impl Packed for Camera {
    exact_field!();

    fn decode(bytes: &[u8]) -> Result<Self> {
        let tables = Tables::new(bytes);
        let camera = tables
            .section("the camera", 4, ANIMATION_POINTER - 4)?
            .read()?;
        let offset = tables.one("the camera", ANIMATION_POINTER)?;
        Ok(Self {
            animation: Animation::read(&tables, 0, offset)?,
            ..camera
        })
    }

    fn encode(&self) -> Vec<u8> {
        let mut out = vec![0; 4];
        out.put(self);
        out.put(&0u32);
        if let Some(animation) = &self.animation {
            out.set_word(ANIMATION_POINTER, out.len());
            animation.write(&mut out);
        }
        out.set_word(0, out.len());
        out
    }
}
