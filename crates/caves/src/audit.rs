//! Joins a game's collision meshes to the audit.

use levelwright_cavegen::Layout;
use levelwright_cavesearch::{Audit, Terrain};
use levelwright_core::Result;
use levelwright_pikmin2::{Caves, Ground, Sublevel};

struct Meshes(Ground);

impl Terrain for Meshes {
    fn knows(&self, unit: usize) -> bool {
        self.0.unit(unit).is_some()
    }

    fn floor_in_unit(&self, unit: usize, x: f32, z: f32) -> Option<f32> {
        self.0.unit(unit)?.floor_at(x, z)
    }

    fn floor_at(&self, layout: &Layout, x: f32, z: f32) -> Option<f32> {
        self.0.floor_at(layout, x, z)
    }
}

/// Adds a floor to an audit, with the collision of its units. Returns the names of the units whose
/// collision could not be read, in which nothing will count as out of bounds.
pub fn add_to_audit(audit: &mut Audit, caves: &Caves, sublevel: &Sublevel) -> Result<Vec<String>> {
    let floor = sublevel.floor()?;
    let meshes = Meshes(caves.ground(sublevel));
    let units = sublevel.spec.units.iter().enumerate();
    let unknown = units
        .filter(|&(index, _)| !meshes.knows(index))
        .map(|(_, unit)| unit.name.clone())
        .collect();
    audit.add(floor, meshes);
    Ok(unknown)
}
