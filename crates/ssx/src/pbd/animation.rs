//! Piecewise cubic animation, shared by model nodes, particle nodes and cameras.

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::bytes::{Tables, Writer, from, word};
use crate::error::Result;

const HEADER_SIZE: usize = 36;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Animation {
    pub position: [f32; 3],
    /// In radians, though the channels are in degrees.
    pub rotation: [f32; 3],
    /// Which components have a channel: bits 0 to 2 position, 3 to 5 rotation, and more for a lens.
    pub mask: u32,
    pub channels: Vec<Vec<Piece>>,
}

#[binrw::binrw]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Piece {
    /// In the time since the animation began, highest power first.
    pub cubic: [f32; 4],
    pub start: f32,
    pub end: f32,
}

impl Animation {
    /// Reads the animation that an offset names; 0 names none.
    pub fn read(tables: &Tables, base: usize, offset: u32) -> Result<Option<Self>> {
        if offset == 0 {
            return Ok(None);
        }
        let at = from(base, offset);
        let (position, rotation, [mask, count, table]) =
            tables.one::<(_, _, [u32; 3])>("an animation", at)?;
        let read_channel = |offset| {
            let channel = from(at, offset);
            let [pieces, offset] = tables.one("an animation channel", channel)?;
            tables.list("a channel's pieces", from(channel, offset), pieces)
        };
        let offsets: Vec<u32> = tables.list("a channel table", from(at, table), count)?;
        let channels = offsets
            .into_iter()
            .map(read_channel)
            .collect::<Result<_>>()?;
        Ok(Some(Self {
            position,
            rotation,
            mask,
            channels,
        }))
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let start = out.len();
        out.put(&(
            self.position,
            self.rotation,
            [self.mask, word(self.channels.len()), word(HEADER_SIZE)],
        ));
        out.put(&vec![0u32; self.channels.len()]);
        for (index, pieces) in self.channels.iter().enumerate() {
            out.set_word(start + HEADER_SIZE + 4 * index, out.len() - start);
            out.put(&[word(pieces.len()), 8]);
            out.put(pieces);
        }
    }

    /// A node's place at a time in seconds. Its rotation comes from the channels alone.
    pub fn node_pose(&self, time: f32) -> (Vec3, Quat) {
        self.pose(time, [0.0; 3])
    }

    /// A camera's place at a time in seconds.
    pub fn camera_pose(&self, time: f32) -> (Vec3, Quat) {
        self.pose(time, self.rotation)
    }

    fn pose(&self, time: f32, rest: [f32; 3]) -> (Vec3, Quat) {
        let position =
            std::array::from_fn(|axis| self.value(axis, time).unwrap_or(self.position[axis]));
        let [x, y, z] = std::array::from_fn(|axis| {
            self.value(3 + axis, time)
                .map_or(rest[axis], f32::to_radians)
        });
        (
            Vec3::from(position),
            Quat::from_euler(EulerRot::ZYX, z, y, x),
        )
    }

    fn value(&self, bit: usize, time: f32) -> Option<f32> {
        if self.mask >> bit & 1 == 0 {
            return None;
        }
        let pieces = self
            .channels
            .get((self.mask & ((1 << bit) - 1)).count_ones() as usize)?;
        let piece = pieces
            .get(pieces.partition_point(|piece| piece.end < time))
            .or(pieces.last())?;
        let time = time.max(piece.start).min(piece.end);
        Some(
            piece
                .cubic
                .iter()
                .fold(0.0, |sum, coefficient| sum * time + coefficient),
        )
    }
}
