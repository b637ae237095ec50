//! The game's inexact arithmetic.
//!
//! Every step rounds to `f32`, except that `mul_add` rounds once for a product and a sum, as the
//! console does. Keep the order of operations: the last bit can decide whether a spot is used.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// x, y and z in game units. y is up.
pub type Position = [f32; 3];

/// The processor estimates 1 / √x by 32 straight lines. These are their starts and their slopes.
#[rustfmt::skip]
const LINE_STARTS: [u32; 32] = [
    0x3ffa000, 0x3c29000, 0x38aa000, 0x3572000, 0x3279000, 0x2fb7000, 0x2d26000, 0x2ac0000,
    0x2881000, 0x2665000, 0x2468000, 0x2287000, 0x20c1000, 0x1f12000, 0x1d79000, 0x1bf4000,
    0x1a7e800, 0x17cb800, 0x1552800, 0x130c000, 0x10f2000, 0x0eff000, 0x0d2e000, 0x0b7c000,
    0x09e5000, 0x0867000, 0x06ff000, 0x05ab800, 0x046a000, 0x0339800, 0x0218800, 0x0105800,
];
#[rustfmt::skip]
const LINE_SLOPES: [u32; 32] = [
    0x7a4, 0x700, 0x670, 0x5f2, 0x584, 0x524, 0x4cc, 0x47e,
    0x43a, 0x3fa, 0x3c2, 0x38e, 0x35e, 0x332, 0x30a, 0x2e6,
    0x568, 0x4f3, 0x48d, 0x435, 0x3e7, 0x3a2, 0x365, 0x32e,
    0x2fc, 0x2d0, 0x2a8, 0x283, 0x261, 0x243, 0x226, 0x20b,
];

/// `x` times the processor's estimate (`frsqrte`), which the game never refines. The root of 1 is
/// 0.9998.
pub fn square_root(x: f32) -> f32 {
    if x <= 0.0 {
        return 0.0;
    }
    let x = f64::from(x);
    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    // Of the fraction's top 15 bits, four choose the line and eleven say how far along it x is.
    let top_bits = (x.to_bits() >> 37) as u32 % (1 << 15);
    let line = (top_bits / 2048) as usize + if exponent % 2 == 0 { 0 } else { 16 };
    let height = LINE_STARTS[line] - LINE_SLOPES[line] * (top_bits % 2048);
    let mantissa = 1.0 + f64::from(height) / f64::from(1 << 26);
    let estimate = mantissa * 2f64.powi(-exponent.div_euclid(2) - 1);
    (x * estimate) as f32
}

/// A true 300 measures 299.97 and a true 150 measures 149.98, so both count as too close.
pub fn distance(a: Position, b: Position) -> f32 {
    let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    square_root(x.mul_add(x, y * y) + z * z)
}

/// The game looks these up in a table of 2,048 angles.
pub fn sine_and_cosine(angle: f32) -> (f32, f32) {
    let row = (angle * 325.9493) as i32 % 2048;
    let tabled = f64::from(row) * f64::from(TAU) / 2048.0;
    (tabled.sin() as f32, tabled.cos() as f32)
}

/// `JMAAtan2Radian`: the angle from +z towards +x. Its table covers one eighth of the circle, and the
/// rest is mirrored from that.
pub fn angle_of(x: f32, z: f32) -> f32 {
    let table = |smaller: f32, larger: f32| {
        // Nought over nought casts to row 0.
        let row = (1024.0 * smaller.abs() / larger.abs() + 0.5) as i32;
        (f64::from(row) / 1024.0).atan() as f32
    };
    let angle = match (z >= 0.0, z.abs() >= x.abs()) {
        (true, true) => table(x, z),
        (true, false) => FRAC_PI_2 - table(z, x),
        (false, false) => FRAC_PI_2 + table(z, x),
        (false, true) => PI - table(x, z),
    };
    if x < 0.0 { -angle } else { angle }
}

/// The facing of a unit with this many quarter turns, or of a door with this direction.
pub fn quarter_turns(count: u8) -> f32 {
    let angle = -FRAC_PI_2 * f32::from(count);
    if angle < 0.0 { angle + TAU } else { angle }
}
