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
        let is_spot_sound = spot.is_some_and(|spot| {
            has_floor_in_unit(terrain, unit.index, spot.position[0], spot.position[2])
        });
        let cause = if is_spot_sound {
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
    !terrain.knows(unit.index)
        || has_floor_in_unit(terrain, unit.index, x, z)
        || terrain.floor_at(layout, object.x, object.z).is_some()
}

/// Doors and the middles of units lie on the edges of triangles, where rounding can miss both
/// sides. Nothing falls through such a crack, so points just beside it count too.
fn has_floor_in_unit(terrain: &dyn Terrain, unit: usize, x: f32, z: f32) -> bool {
    let beside = [[0.0, 0.0], [0.5, 0.2], [-0.5, -0.2]];
    beside
        .iter()
        .any(|[dx, dz]| terrain.floor_in_unit(unit, x + dx, z + dz).is_some())
}
