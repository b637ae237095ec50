//! Enemy spots four at a time, for measuring them all at once.

use fearless_simd::{f32x4, prelude::*};

use super::PieceSpot;
use crate::math::{DOUBT, is_within};
use crate::vectors::with_baseline;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    /// The x, y and z of each, from the piece's centre.
    offsets: [[f32; 4]; 3],
    /// Their indices among all the unit's spots.
    pub indices: [u16; 4],
    /// A bit for each that there is.
    present: u32,
}

impl Quad {
    pub fn of(spots: &[PieceSpot]) -> Vec<Self> {
        let quad = |spots: &[PieceSpot]| {
            let four = [0, 1, 2, 3].map(|place| &spots[place.min(spots.len() - 1)]);
            Self {
                offsets: [0, 1, 2].map(|axis| four.map(|spot| spot.offset[axis])),
                indices: four.map(|spot| spot.index),
                present: (1 << spots.len()) - 1,
            }
        };
        spots.chunks(4).map(quad).collect()
    }

    /// A bit for each spot that is not [within](is_within) any point's clearance.
    #[inline(always)]
    pub fn clear_of(&self, centre: [f32; 3], points: &[([f32; 3], f32)]) -> u32 {
        with_baseline!(simd => self.measure(simd, centre, points))
    }

    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, centre: [f32; 3], points: &[([f32; 3], f32)]) -> u32 {
        let [x, y, z] = self.offsets.map(|axis| f32x4::load_array(simd, axis));
        let (x, z, mut clear) = (x + centre[0], z + centre[2], self.present);
        for &(point, clearance) in points {
            let (dx, dy, dz) = (x - point[0], y - point[1], z - point[2]);
            let excess = dx * dx + dy * dy + dz * dz - clearance * clearance;
            let mut within = excess.simd_lt(0.0).to_bitmask() as u32;
            if (excess.abs().simd_lt(DOUBT * clearance * clearance)).any_true() {
                within = settle([x.to_array(), y.to_array(), z.to_array()], point, clearance);
            }
            clear &= !within;
        }
        clear
    }
}

#[cold]
fn settle(spots: [[f32; 4]; 3], point: [f32; 3], clearance: f32) -> u32 {
    let is_near = |place: usize| is_within(spots.map(|axis| axis[place]), point, clearance);
    (0..4).map(|place| u32::from(is_near(place)) << place).sum()
}
