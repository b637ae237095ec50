//! A piece's spots of one type, laid out for measuring them four at a time.

use fearless_simd::{f32x4, prelude::*};

use super::PieceSpot;
use crate::math::{DOUBT, MARGIN, is_within};
use crate::vectors::with_baseline;

/// A point that enemies keep away from, and how far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Clearing {
    pub point: [f32; 3],
    pub radius: f32,
}

#[derive(Debug)]
pub(crate) struct SpotSet {
    pub quads: Vec<Quad>,
    /// How far they reach from the piece's centre, along x and along z.
    reach: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quad {
    /// The x, y and z of each, from the piece's centre.
    offsets: [[f32; 4]; 3],
    /// Their indices among all the unit's spots.
    pub indices: [u16; 4],
    pub count: usize,
}

impl SpotSet {
    pub fn new(spots: &[PieceSpot]) -> Self {
        let quad = |spots: &[PieceSpot]| {
            let four = [0, 1, 2, 3].map(|place| &spots[place.min(spots.len() - 1)]);
            Quad {
                offsets: [0, 1, 2].map(|axis| four.map(|spot| spot.offset[axis])),
                indices: four.map(|spot| spot.index),
                count: spots.len(),
            }
        };
        let reach = |axis: usize| {
            spots
                .iter()
                .map(|it| it.offset[axis].abs())
                .fold(0.0, f32::max)
        };
        Self {
            quads: spots.chunks(4).map(quad).collect(),
            reach: [0, 2].map(|axis| 1.001 * reach(axis) + MARGIN),
        }
    }

    /// False if no spot can be in a clearing.
    #[inline(always)]
    pub fn may_meet(&self, centre: [f32; 3], Clearing { point, radius }: Clearing) -> bool {
        ((point[0] - centre[0]).abs() < self.reach[0] + radius)
            & ((point[2] - centre[2]).abs() < self.reach[1] + radius)
    }
}

impl Quad {
    /// A bit for each spot that is [within](is_within) a clearing.
    #[inline(always)]
    pub fn within(&self, centre: [f32; 3], clearing: Clearing) -> u32 {
        with_baseline!(simd => self.measure(simd, centre, clearing))
    }

    #[inline(always)]
    fn measure<S: Simd>(&self, simd: S, centre: [f32; 3], clearing: Clearing) -> u32 {
        let ([x, y, z], Clearing { point, radius }) = (self.offsets, clearing);
        let dx = f32x4::load_array(simd, x) + centre[0] - point[0];
        let dy = f32x4::load_array(simd, y) - point[1];
        let dz = f32x4::load_array(simd, z) + centre[2] - point[2];
        let squared = dx * dx + dy * dy + dz * dz;
        let surely = squared
            .simd_lt((1.0 - DOUBT) * radius * radius)
            .to_bitmask();
        let maybe = squared
            .simd_lt((1.0 + DOUBT) * radius * radius)
            .to_bitmask();
        match surely == maybe {
            true => surely as u32,
            false => self.measure_each(centre[0], centre[2], clearing),
        }
    }

    #[cold]
    fn measure_each(&self, x: f32, z: f32, Clearing { point, radius }: Clearing) -> u32 {
        let [xs, ys, zs] = self.offsets;
        let is_near = |it: usize| is_within([xs[it] + x, ys[it], zs[it] + z], point, radius);
        (0..4).map(|place| u32::from(is_near(place)) << place).sum()
    }
}
