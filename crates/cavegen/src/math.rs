//! The game's arithmetic. Widths and the order of operations are kept, because a tidier sum can
//! move a treasure.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::LazyLock;

/// The Gekko's `frsqrte` interpolates between 32 points: each one's value, and its slope.
#[rustfmt::skip]
const ESTIMATES: [(u32, u32); 32] = [
    (0x3FFA000, 0x7A4), (0x3C29000, 0x700), (0x38AA000, 0x670), (0x3572000, 0x5F2),
    (0x3279000, 0x584), (0x2FB7000, 0x524), (0x2D26000, 0x4CC), (0x2AC0000, 0x47E),
    (0x2881000, 0x43A), (0x2665000, 0x3FA), (0x2468000, 0x3C2), (0x2287000, 0x38E),
    (0x20C1000, 0x35E), (0x1F12000, 0x332), (0x1D79000, 0x30A), (0x1BF4000, 0x2E6),
    (0x1A7E800, 0x568), (0x17CB800, 0x4F3), (0x1552800, 0x48D), (0x130C000, 0x435),
    (0x10F2000, 0x3E7), (0x0EFF000, 0x3A2), (0x0D2E000, 0x365), (0x0B7C000, 0x32E),
    (0x09E5000, 0x2FC), (0x0867000, 0x2D0), (0x06FF000, 0x2A8), (0x05AB800, 0x283),
    (0x046A000, 0x261), (0x0339800, 0x243), (0x0218800, 0x226), (0x0105800, 0x20B),
];

/// The game's square root: `x` times the processor's estimate of 1 / √x, never refined.
#[inline]
pub(crate) fn root(x: f32) -> f32 {
    if x <= 0.0 {
        return 0.0;
    }
    let bits = f64::from(x).to_bits();
    let exponent = (bits >> 52 & 0x7FF) as i64 - 1023;
    let (base, slope) = ESTIMATES[(bits >> 48 & 0xF) as usize + 16 * (exponent & 1) as usize];
    let fraction = u64::from(base - slope * (bits >> 37 & 0x7FF) as u32);
    let estimate = f64::from_bits(((1022 - (exponent >> 1)) as u64) << 52 | fraction << 26);
    (f64::from(x) * estimate) as f32
}

/// The distance between two points as the game measures it, to within about 0.02% of the true one.
#[inline]
pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    let [dx, dy, dz] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    root(dx.mul_add(dx, dy * dy) + dz * dz)
}

/// What a distance must clear a limit by to be sure of it: this covers the game's rough root, and
/// rounding that depends on where the map's corner ends up.
pub(crate) const MARGIN: f32 = 1.0;

/// How near a squared distance must be to a squared limit for the game's root to decide.
pub(crate) const DOUBT: f32 = 0.002;

#[inline]
pub(crate) fn squared_distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    let [dx, dy, dz] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    dx * dx + dy * dy + dz * dz
}

/// Whether [`distance`] is under `limit`. Only a near thing needs the game's root.
#[inline]
pub(crate) fn is_within(a: [f32; 3], b: [f32; 3], limit: f32) -> bool {
    let excess = squared_distance(a, b) - limit * limit;
    if excess.abs() < DOUBT * limit * limit {
        distance(a, b) < limit
    } else {
        excess < 0.0
    }
}

/// Sine and cosine of an angle of 0 or more, from the game's table.
pub(crate) fn sin_cos(angle: f32) -> (f32, f32) {
    static TABLE: LazyLock<Vec<(f32, f32)>> = LazyLock::new(|| {
        let entry = |index: i32| (f64::from(index) * f64::from(TAU) / 2048.0).sin_cos();
        (0..2048)
            .map(entry)
            .map(|(sin, cos)| (sin as f32, cos as f32))
            .collect()
    });
    TABLE[(angle * 325.9493) as usize % 2048]
}

/// The angle of (`dx`, `dz`) from +z, as `JMAAtan2Radian` finds it: by octant, in 1,024 steps.
pub(crate) fn heading(dx: f32, dz: f32) -> f32 {
    let in_octant = |smaller: f32, larger: f32| {
        let step = if larger == 0.0 {
            0
        } else {
            (1024.0 * smaller / larger + 0.5) as i32
        };
        (f64::from(step) / 1024.0).atan() as f32
    };
    let (across, along) = (dx.abs(), dz.abs());
    let from_axis = if along >= across {
        in_octant(across, along)
    } else {
        FRAC_PI_2 - in_octant(along, across)
    };
    let from_z = if dz >= 0.0 { from_axis } else { PI - from_axis };
    if dx >= 0.0 { from_z } else { -from_z }
}

/// The facing, in radians, of something turned by quarter turns.
pub(crate) fn turn_angle(turn: u8) -> f32 {
    if turn == 0 {
        0.0
    } else {
        TAU - FRAC_PI_2 * f32::from(turn)
    }
}

/// A point in a unit's own coordinates, turned with the unit.
#[inline]
pub fn turn_point([x, y, z]: [f32; 3], turn: u8) -> [f32; 3] {
    match turn % 4 {
        0 => [x, y, z],
        1 => [-z, y, x],
        2 => [-x, y, -z],
        _ => [z, y, -x],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn root_is_the_processors_estimate() {
        assert_eq!(
            [root(1.0), root(2.0), root(100.0)],
            [0.999_816_9, 1.413_971, 9.999_466]
        );
        assert_eq!([root(0.0), root(-4.0)], [0.0, 0.0]);
    }

    #[test]
    fn a_true_300_or_150_is_too_close_but_a_true_200_is_not() {
        let within = |limit: f32| is_within([0.0; 3], [limit, 0.0, 0.0], limit);
        assert_eq!(
            [within(300.0), within(150.0), within(200.0)],
            [true, true, false]
        );
    }

    #[test]
    fn the_squared_shortcut_agrees_with_the_games_distance() {
        for limit in [35.0, 150.0, 200.0, 300.0, 400.0f32] {
            for step in -20_000..20_000 {
                let length = limit * (1.0 + step as f32 * 1e-6);
                let point = [length * 0.6, length * 0.48, length * 0.64];
                let expected = distance([0.0; 3], point) < limit;
                assert_eq!(is_within([0.0; 3], point, limit), expected);
            }
        }
    }

    #[test]
    fn heading_is_close_to_atan2_in_every_octant() {
        for degrees in (-175..180).step_by(10) {
            let (dx, dz) = (degrees as f32).to_radians().sin_cos();
            assert!((heading(dx, dz).to_degrees() - degrees as f32).abs() < 0.03);
        }
    }
}
