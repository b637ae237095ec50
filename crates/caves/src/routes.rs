//! Joins a game's collision and treasures to the routes of its floors.

use levelwright_cavegen::{Carriers, Floor};
use levelwright_cavesearch::{Audit, Routes};
use levelwright_core::Result;
use levelwright_pikmin2::{Caves, Sublevel};

/// Reads the collision that a floor's routes need.
pub fn routes_of(caves: &Caves, sublevel: &Sublevel, floor: &Floor, carriers: Carriers) -> Routes {
    let height_of = |name: &str| caves.treasures().find(name).map_or(0.0, |it| it.height);
    Routes::new(floor, caves.terrain(sublevel), carriers, height_of)
}

/// Adds a floor to an audit, with the collision of its units. Returns the names of the units whose
/// collision could not be read, in which nothing will count as out of bounds.
pub fn add_to_audit(audit: &mut Audit, caves: &Caves, sublevel: &Sublevel) -> Result<Vec<String>> {
    let floor = sublevel.floor()?;
    let routes = routes_of(caves, sublevel, &floor, audit.carriers());
    let name = |index: usize| sublevel.spec.units[index].name.clone();
    let unknown = routes.units_without_ground().map(name).collect();
    audit.add(floor, routes);
    Ok(unknown)
}
