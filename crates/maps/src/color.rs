//! Colours, and the few that every picture shares.

use std::fmt;

/// A screen colour, written `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Color(pub u32);

pub(crate) const BACKGROUND: Color = Color(0x14171f);
pub(crate) const PANEL: Color = Color(0x1d212c);
pub(crate) const INK: Color = Color(0x0c0e13);
pub(crate) const TEXT: Color = Color(0xeef0f5);
pub(crate) const MUTED: Color = Color(0x9ba3b5);
pub(crate) const GOLD: Color = Color(0xffd23f);
pub(crate) const ALARM: Color = Color(0xff6b6b);

impl Color {
    /// The nth of a series of bright colours whose neighbours are far apart.
    pub fn series(index: usize) -> Self {
        const SERIES: [u32; 12] = [
            0xff6e5a, 0x3fd0ff, 0xb6f04a, 0xe883ff, 0xffa630, 0x39e6b0, 0x8f9bff, 0xff8fb8,
            0xf5e960, 0x4caf6a, 0xd2a679, 0xd6e4f0,
        ];
        Self(SERIES[index % SERIES.len()])
    }

    /// From red, green and blue between 0 and 1.
    pub fn from_fractions(channels: [f32; 3]) -> Self {
        let [r, g, b] = channels.map(|channel| (channel * 255.0).round() as u8);
        Self(u32::from_be_bytes([0, r, g, b]))
    }

    pub fn with_alpha(self, alpha: u8) -> [u8; 4] {
        (self.0 << 8 | u32::from(alpha)).to_be_bytes()
    }

    /// This colour at 0, and `other` at 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let (from, to) = (self.with_alpha(0), other.with_alpha(0));
        let blend = |i: usize| f32::from(from[i]) * (1.0 - amount) + f32::from(to[i]) * amount;
        Self::from_fractions([0, 1, 2].map(|i| blend(i) / 255.0))
    }

    /// The colour that lies a fraction of the way along evenly spaced stops.
    pub fn along(stops: &[Self], fraction: f32) -> Self {
        let place = fraction.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let index = (place as usize).min(stops.len() - 2);
        stops[index].mix(stops[index + 1], place - index as f32)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
