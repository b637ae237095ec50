//! The colours of floors.

use levelwright_cavegen::FloorSpec;

use crate::color::{BACKGROUND, Color};

pub(super) const WATER: Color = Color(0x1e8fff);

/// The colour of level ground. All are quiet mid-tones, so that icons and overlays stand out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Theme(pub Color);

/// By the end of a unit's name.
const THEMES: [(&str, Theme); 9] = [
    ("conc", Theme(Color(0x818588))),
    ("kusachi", Theme(Color(0x66834f))),
    ("metal", Theme(Color(0x887a73))),
    ("snow", Theme(Color(0x97a3b0))),
    ("tsuchi", Theme(Color(0x8a7154))),
    ("toy", Theme(Color(0x8f819b))),
    ("tile", Theme(Color(0x7b9690))),
    ("pipe", Theme(Color(0x68736f))),
    ("renga", Theme(Color(0x8f6c5e))),
];

impl Theme {
    pub fn of_unit(name: &str) -> Option<Self> {
        let ending = name.rsplit('_').next()?;
        let known = THEMES
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(ending));
        known.map(|&(_, theme)| theme)
    }

    /// For units whose names do not say: that of the first unit whose name does.
    pub fn of_floor(spec: &FloorSpec) -> Self {
        let mut themes = spec
            .units
            .iter()
            .filter_map(|unit| Self::of_unit(&unit.name));
        themes.next().unwrap_or(THEMES[0].1)
    }

    /// The ground outside the units, on a floor that has some.
    pub fn beyond(self) -> Color {
        BACKGROUND.mix(self.0, 0.16)
    }

    /// Lighter with height and darker with depth, and fastest near the ground, where most steps are.
    pub fn at(self, height: f32) -> Color {
        let strength = |reach: f32| height.abs() / (height.abs() + reach);
        if height < 0.0 {
            self.0.mix(Color(0x10141f), 0.75 * strength(35.0))
        } else {
            self.0.mix(Color(0xfff8e8), 0.9 * strength(65.0))
        }
    }
}
