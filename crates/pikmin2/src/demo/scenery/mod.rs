//! The demo's models, collision and radar pictures, grown from each unit's plan: a crystal burrow,
//! a lily garden, a washtub and a toy box.

mod ground;
mod noise;
mod paint;
mod props;
mod sculpt;
mod terrain;
mod theme;

use levelwright_cavegen::CELL_SIZE;
use levelwright_scene::Image;
use levelwright_scene::glam::vec2;

use self::ground::Lattice;
use self::noise::ramp;
use self::sculpt::Sculpture;
use self::terrain::Terrain;
use super::Plan;
use crate::graphics::write_radar;

type Maker = fn(&Plan) -> Vec<u8>;

/// A unit's binary files, by their paths from its folder.
pub(super) const FILES: [(&str, Maker); 4] = [
    ("arc.d/view.bmd", model),
    ("arc.d/texture.bti", |plan| {
        write_radar(&radar(&Terrain::new(plan)))
    }),
    ("texts.d/grid.bin", |plan| {
        Lattice::new(&Terrain::new(plan)).grid(plan.size())
    }),
    ("texts.d/mapcode.bin", |plan| {
        let terrain = Terrain::new(plan);
        Lattice::new(&terrain).map_codes(terrain.theme.code)
    }),
];

fn model(plan: &Plan) -> Vec<u8> {
    let terrain = Terrain::new(plan);
    let mut sculpture = Sculpture::default();
    props::strew(&terrain, &mut sculpture);
    Lattice::new(&terrain).sculpt(&terrain, &mut sculpture);
    sculpture.to_model()
}

/// White where there is ground, at the game's 8 pixels to a cell.
fn radar(terrain: &Terrain) -> Image {
    const PIXEL: f32 = CELL_SIZE / 8.0;
    let size = (terrain.half * 2.0 / PIXEL).round().as_uvec2();
    Image::from_fn(size.x, size.y, |x, y| {
        let point = (vec2(x as f32, y as f32) + 0.5) * PIXEL - terrain.half;
        [(255.0 * ramp(PIXEL / 2.0, -PIXEL / 2.0, terrain.rock(point))) as u8; 4]
    })
}
