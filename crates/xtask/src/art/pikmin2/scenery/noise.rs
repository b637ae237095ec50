//! Randomness that is the same on every run.

use levelwright_scene::glam::Vec2;

/// A number from 0 to 1 for each point of a lattice.
pub(super) fn hash(x: i32, y: i32, salt: u32) -> f32 {
    let mut bits = x.cast_unsigned().wrapping_mul(0x9E37_79B1)
        ^ y.cast_unsigned().wrapping_mul(0x85EB_CA77)
        ^ salt.wrapping_mul(0xC2B2_AE3D);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Hills from 0 to 1, about one unit wide, that repeat after `period` units.
pub(super) fn tiling(point: Vec2, period: i32, salt: u32) -> f32 {
    let corner = point.floor();
    let [across, down] = (point - corner).to_array().map(|t| ramp(0.0, 1.0, t));
    let at = |x: i32, y: i32| {
        let [x, y] = [corner.x as i32 + x, corner.y as i32 + y].map(|n| n.rem_euclid(period));
        hash(x, y, salt)
    };
    let row = |y| at(0, y) + (at(1, y) - at(0, y)) * across;
    row(0) + (row(1) - row(0)) * down
}

/// Hills that do not repeat within any unit.
pub(super) fn hills(point: Vec2, salt: u32) -> f32 {
    tiling(point, 4096, salt)
}

/// Eases from 0 at `from` to 1 at `to`.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A stream of numbers.
pub(super) struct Dice {
    pub salt: u32,
    pub rolls: i32,
}

impl Dice {
    pub(super) fn between(&mut self, least: f32, most: f32) -> f32 {
        self.rolls += 1;
        least + (most - least) * hash(self.rolls, 0, self.salt)
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f32 - 0.001) as usize]
    }
}
