//! An `f32` among JSON's numbers, which are `f64`.

use super::Node;

/// The only field of the record that stands for an infinity or a NaN.
pub(super) const BITS: &str = "f32_bits";

/// The `f64` with the fewest digits that narrows back to `float`.
pub(super) fn shortest(float: f32) -> f64 {
    let widened = f64::from(float);
    if float.fract() == 0.0 && float.abs() < 1e7 {
        return widened;
    }
    // Rounding twice, to `f64` and then to `f32`, lands on the neighbour for 7.038531e-26.
    let short = format!("{float:e}").parse().ok();
    short
        .filter(|&short: &f64| short as f32 == float)
        .unwrap_or(widened)
}

/// Reads the record that stands for an infinity or a NaN.
pub(super) fn from_bits(node: Node<'_>) -> Option<f32> {
    if !node.is_record() || node.names().any(|name| name != BITS) {
        return None;
    }
    let bits = u32::from_str_radix(node.field(BITS)?.value.as_str()?, 16).ok()?;
    Some(f32::from_bits(bits))
}
