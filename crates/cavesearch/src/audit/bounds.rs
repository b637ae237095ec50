//! Objects with nothing to stand on.

use levelwright_cavegen::{Category, FloorSpec, Layout, Object, Place, Spot, Terrain};

use super::log::Notes;
use super::{Cause, PLANTS, Trouble};

/// A floor's collision, with the answer for each fixed spot worked out once.
pub(super) struct Bounds<'f> {
    terrain: &'f Terrain,
    /// By unit and spot: whether it has floor beneath it.
    sound_spots: Vec<Vec<bool>>,
}

impl<'f> Bounds<'f> {
    pub fn new(spec: &FloorSpec, terrain: &'f Terrain) -> Self {
        let units = spec.units.iter().enumerate().map(|(index, unit)| {
            let is_sound = |spot: &Spot| has_floor_in_unit(terrain, index, spot.position);
            unit.spots.iter().map(is_sound).collect()
        });
        Self {
            terrain,
            sound_spots: units.collect(),
        }
    }

    pub fn check<'l>(&self, layout: &'l Layout, notes: &mut Notes<'_, 'l>) {
        for object in &layout.objects {
            let cause = match object.place {
                Place::Spot(spot)
                    if self.sound_spots[layout.units[object.unit].index][usize::from(spot)] =>
                {
                    // Only the members of a group stand away from their spot.
                    if object.category != Category::EasyEnemy {
                        continue;
                    }
                    Cause::Scattered
                }
                _ => Cause::NoFloor,
            };
            let (kind, name) = match (&object.carrying, object.category) {
                (None, Category::Plant) => (Trouble::PlantsOutOfBounds, PLANTS),
                _ => (Trouble::OutOfBounds, &*object.name),
            };
            if !self.has_floor(layout, object) {
                notes.add(kind, name, cause, || super::whereabouts(layout, object));
            }
        }
    }

    /// An object in a unit whose collision is unknown gets the benefit of the doubt.
    fn has_floor(&self, layout: &Layout, object: &Object) -> bool {
        let unit = &layout.units[object.unit];
        self.terrain.unit(unit.index).is_none()
            || has_floor_in_unit(self.terrain, unit.index, unit.to_local(object.position()))
            || self.terrain.floor_at(layout, object.x, object.z).is_some()
    }
}

/// Doors and the middles of units lie on the edges of triangles, where rounding can miss both
/// sides. Nothing falls through such a crack, so points just beside it count too.
fn has_floor_in_unit(terrain: &Terrain, unit: usize, [x, _, z]: [f32; 3]) -> bool {
    let beside = [[0.0, 0.0], [0.5, 0.2], [-0.5, -0.2]];
    beside.iter().any(|[dx, dz]| {
        (terrain
            .unit(unit)
            .and_then(|it| it.floor_at(x + dx, z + dz)))
        .is_some()
    })
}
