//! Objects with nothing to stand on.

use levelwright_cavegen::{Category, FloorSpec, Layout, Object, Place};

use super::log::Notes;
use super::{Cause, PLANTS, Terrain, Trouble};

pub(super) fn check<'l>(
    spec: &FloorSpec,
    terrain: &dyn Terrain,
    layout: &'l Layout,
    notes: &mut Notes<'_, 'l>,
) {
    for object in layout
        .objects
        .iter()
        .filter(|object| !has_floor(terrain, layout, object))
    {
        let unit = &layout.units[object.unit];
        let spot = match object.place {
            Place::Spot(spot) => spec.units[unit.index].spots.get(usize::from(spot)),
            Place::Centre | Place::Door(_) => None,
        };
        let spot_floor = spot
            .and_then(|spot| terrain.floor_in_unit(unit.index, spot.position[0], spot.position[2]));
        let cause = if spot_floor.is_some() {
            Cause::Scattered
        } else {
            Cause::NoFloor
        };
        let (kind, name) = match (&object.carrying, object.category) {
            (None, Category::Plant) => (Trouble::PlantsOutOfBounds, PLANTS),
            _ => (Trouble::OutOfBounds, &*object.name),
        };
        notes.add(kind, name, cause, || super::whereabouts(layout, object));
    }
}

/// An object in a unit whose collision is unknown gets the benefit of the doubt.
fn has_floor(terrain: &dyn Terrain, layout: &Layout, object: &Object) -> bool {
    let unit = &layout.units[object.unit];
    let [x, _, z] = unit.to_local(object.position());
    // A door is on the very edge of two meshes, where rounding can miss both.
    let inward = if matches!(object.place, Place::Door(_)) {
        0.999
    } else {
        1.0
    };
    !terrain.knows(unit.index)
        || terrain
            .floor_in_unit(unit.index, x * inward, z * inward)
            .is_some()
        || terrain.floor_at(layout, object.x, object.z).is_some()
}
