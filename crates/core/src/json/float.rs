//! An `f32` among JSON's numbers, which are `f64`.

use serde_json::Value;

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
pub(super) fn from_bits(value: &Value) -> Option<f32> {
    let record = value.as_object().filter(|record| record.len() == 1)?;
    let bits = u32::from_str_radix(record.get(BITS)?.as_str()?, 16).ok()?;
    Some(f32::from_bits(bits))
}
