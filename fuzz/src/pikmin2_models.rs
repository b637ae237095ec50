//! Pikmin 2's models, textures and collision, alone and as a unit's scene.

use levelwright::Project;
use levelwright_vfs::path;

use crate::case::{Cases, Step};
use crate::exercise::{check, export, inspect, rebuild};
use crate::told;

const UNIT: &str = "cap_stub_tile";
pub(crate) const MODEL: &str = "user/Mukki/mapunits/arc/cap_stub_tile/arc.d/view.bmd";
pub(crate) const TEXTURE: &str = "user/Mukki/mapunits/arc/cap_stub_tile/arc.d/texture.bti";
pub(crate) const GRID: &str = "user/Mukki/mapunits/arc/cap_stub_tile/texts.d/grid.bin";
pub(crate) const MAPCODE: &str = "user/Mukki/mapunits/arc/cap_stub_tile/texts.d/mapcode.bin";

const COLLISION_STEPS: &[Step] = &[rebuild, check, sound, export_unit];
const CASES: Cases = Cases(&[
    (MODEL, &[rebuild, inspect, export_unit]),
    (TEXTURE, &[rebuild, inspect]),
    (GRID, COLLISION_STEPS),
    (MAPCODE, COLLISION_STEPS),
]);

pub fn run(input: &[u8]) {
    CASES.run(input);
}

pub fn seeds() -> Vec<Vec<u8>> {
    CASES.seeds()
}

pub(crate) fn export_unit(project: &Project, file: &str) {
    export(project, path::parent(path::parent(file)));
}

/// Looks for the ground, as an audit does.
fn sound(project: &Project, _: &str) {
    if let Some(collision) = told(project.caves().and_then(|it| it.unit_collision(UNIT))) {
        for [x, z] in [[0.0, 0.0], [-80.0, 60.0], [1e9, f32::NAN]] {
            collision.floor_at(x, z);
        }
    }
}
