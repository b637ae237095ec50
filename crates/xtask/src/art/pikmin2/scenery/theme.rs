//! What each of the demo's floors is made of.

use levelwright_scene::glam::{Vec3, vec3};

use super::paint::Paint;
use super::props::Prop::{self, *};

pub(super) struct Theme {
    suffix: &'static str,
    /// From 0 for what was built to 1 for what grew.
    pub wildness: f32,
    pub floor: (Paint, Vec3),
    /// What creeps over the floor where nothing treads.
    pub creeper: Vec3,
    pub wall: (Paint, Vec3),
    pub top: (Paint, Vec3),
    /// The map code of its floor.
    pub code: u8,
    pub by_walls: &'static [Prop],
    pub on_top: &'static [Prop],
    /// Big things, one of each to a room.
    pub landmarks: &'static [Prop],
    pub afloat: &'static [Prop],
}

impl Theme {
    pub(super) fn of(unit: &str) -> &'static Self {
        let found = THEMES.iter().find(|theme| unit.ends_with(theme.suffix));
        found.unwrap_or(&THEMES[0])
    }
}

static THEMES: [Theme; 4] = [
    Theme {
        suffix: "tsuchi",
        wildness: 1.0,
        floor: (Paint::Soil, vec3(0.95, 0.74, 0.52)),
        creeper: vec3(0.45, 0.55, 0.36),
        wall: (Paint::Rock, vec3(0.58, 0.5, 0.62)),
        top: (Paint::Soil, vec3(0.3, 0.27, 0.36)),
        code: 0,
        by_walls: &[Crystals, Toadstools, Crystals, Pebble],
        on_top: &[Pebble, Toadstools],
        landmarks: &[GreatToadstools, Pencil],
        afloat: &[Lily],
    },
    Theme {
        suffix: "kusachi",
        wildness: 1.0,
        floor: (Paint::Soil, vec3(1.0, 0.88, 0.62)),
        creeper: vec3(0.5, 0.82, 0.34),
        wall: (Paint::Rock, vec3(0.7, 0.52, 0.36)),
        top: (Paint::Soil, vec3(0.3, 0.56, 0.24)),
        code: 2,
        by_walls: &[Grass, Toadstools, Daisy, Pebble],
        on_top: &[Grass, Daisy],
        landmarks: &[GreatToadstools, Spool],
        afloat: &[Lily],
    },
    Theme {
        suffix: "tile",
        wildness: 0.0,
        floor: (Paint::Tile, vec3(1.0, 0.98, 0.92)),
        creeper: vec3(0.76, 0.92, 0.86),
        wall: (Paint::Tile, vec3(0.45, 0.8, 0.9)),
        top: (Paint::Tile, vec3(0.2, 0.42, 0.62)),
        code: 3,
        by_walls: &[Suds, Suds, Grass],
        on_top: &[Suds],
        landmarks: &[Duck],
        afloat: &[Suds, Duck, Suds],
    },
    Theme {
        suffix: "toy",
        wildness: 0.0,
        floor: (Paint::Rug, vec3(1.0, 1.0, 1.0)),
        creeper: vec3(0.9, 0.86, 0.86),
        wall: (Paint::Plain, vec3(0.92, 0.68, 0.4)),
        top: (Paint::Tile, vec3(0.72, 0.46, 0.28)),
        code: 5,
        by_walls: &[Blocks, Marble],
        on_top: &[Blocks, Marble],
        landmarks: &[Spool, Pencil],
        afloat: &[Duck],
    },
];
