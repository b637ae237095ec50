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
use levelwright_core::Result;
use levelwright_scene::Image;
use levelwright_scene::glam::vec2;

use self::ground::Lattice;
use self::noise::ramp;
use self::sculpt::Sculpture;
use self::terrain::Terrain;
use super::Plan;
use crate::graphics::write_radar;

/// A unit's binary files, by their paths from its folder.
pub(super) fn unit_files(plan: &Plan) -> Result<[(&'static str, Vec<u8>); 4]> {
    let terrain = Terrain::new(plan);
    let lattice = Lattice::new(&terrain);
    let mut sculpture = Sculpture::default();
    props::strew(&terrain, &mut sculpture);
    lattice.sculpt(&terrain, &mut sculpture);
    let [grid, codes] = lattice.collision(&terrain)?;
    Ok([
        ("arc.d/view.bmd", sculpture.to_model()),
        ("arc.d/texture.bti", write_radar(&radar(&terrain))),
        ("texts.d/grid.bin", grid),
        ("texts.d/mapcode.bin", codes),
    ])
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
