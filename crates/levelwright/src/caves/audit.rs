//! Joins a game's collision meshes to the audit.

use levelwright_pikmin2::Ground;

use super::{Audit, Caves, Layout, NamedFloor, Sublevel, Terrain};
use crate::Result;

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
///
/// ```
/// use levelwright::caves::{Audit, LoadOptions, Seeds, Sweep, Trouble, add_to_audit};
///
/// let caves = levelwright::Project::demo()?.caves()?;
/// let mut audit = Audit::default();
/// add_to_audit(&mut audit, &caves, &caves.sublevel("LB4", LoadOptions::default())?)?;
/// let reports = Sweep::new(Seeds::Sample(1000)).ask(&audit)?.reports(&[]);
/// assert_eq!(reports[0].findings[0].kind, Trouble::MissingTreasure);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn add_to_audit(audit: &mut Audit, caves: &Caves, sublevel: &Sublevel) -> Result<Vec<String>> {
    let floor = sublevel.floor()?;
    let meshes = Meshes(caves.ground(sublevel));
    let units = sublevel.spec.units.iter().enumerate();
    let unknown = units
        .filter(|&(index, _)| !meshes.knows(index))
        .map(|(_, unit)| unit.name.clone())
        .collect();
    audit.add(NamedFloor::new(&sublevel.id, floor), meshes);
    Ok(unknown)
}
