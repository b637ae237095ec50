//! Where objects can come to stand, known before they are placed.
//!
//! A search for a treasure beside the ship can drop a seed whose rooms have no place for one there.

use super::{Phase, Stepper};
use crate::map::MapUnit;
use crate::math::{MARGIN, squared_distance};
use crate::placement::Category;
use crate::prepare::Traits;
use crate::spec::{CELL_SIZE, Mode, SpawnType};

/// The places that the objects of a category take.
#[derive(Clone, Copy)]
struct Places {
    /// In rooms.
    spots: Option<SpawnType>,
    /// The centres of the other units that have any of these.
    centres: Traits,
}

impl Places {
    /// There are none for what scatters, stands on a seam or can be in a unit of any kind.
    #[inline]
    fn of(category: Category) -> Option<Self> {
        let (spots, centres) = match category {
            Category::Hole | Category::Geyser => (
                Some(SpawnType::Exit),
                Traits::CORRIDOR.with_if(Traits::HOLDS_ITEMS, true),
            ),
            Category::SpecialEnemy => (Some(SpawnType::Special), Traits::NONE),
            Category::HardEnemy => (Some(SpawnType::Hard), Traits::NONE),
            Category::Treasure => (Some(SpawnType::Treasure), Traits::HOLDS_ITEMS),
            Category::GroundDeadEnd | Category::FallingDeadEnd => (None, Traits::HOLDS_ITEMS),
            _ => return None,
        };
        Some(Self { spots, centres })
    }

    #[inline]
    fn in_unit<'u>(self, unit: &'u MapUnit) -> impl Iterator<Item = [f32; 3]> + 'u {
        let spots = self.spots.filter(|_| unit.traits.has(Traits::ROOM));
        let spots = spots.map_or(&[][..], |it| unit.piece.spots(it));
        let centre = unit.traits.has(self.centres).then_some([0.0; 3]);
        (spots.iter().map(|it| it.offset).chain(centre)).map(|offset| unit.at_offset(offset))
    }
}

impl Stepper<'_> {
    /// False if no object of a category can be in a unit. It is for after [`Phase::Map`].
    #[inline]
    pub fn might_hold(&self, unit: usize, category: Category) -> bool {
        match category {
            Category::Ship => unit == 0,
            _ => Places::of(category)
                .is_none_or(|it| it.in_unit(&self.units()[unit]).next().is_some()),
        }
    }

    /// Seen from above, no object of a category will be nearer the ship than this. It is for after
    /// [`Phase::Rooms`], and grows as more is known.
    pub fn least_distance_from_ship(&self, category: Category) -> f32 {
        let (Some(places), Some(first)) = (Places::of(category), self.units().first()) else {
            return 0.0;
        };
        let spec = self.floor().spec();
        // The units of a preset map can overlap.
        if spec.mode == Mode::Battle || spec.presets.is_some() {
            return 0.0;
        }
        let is_finished = self.has_done(Phase::Map);
        let from = |offset @ [x, _, z]: [f32; 3]| {
            let [ship_x, _, ship_z] = first.at_offset(offset);
            let mut squared = f32::INFINITY;
            for unit in self.units() {
                if is_finished || unit.traits.has(Traits::ROOM) {
                    places.in_unit(unit).for_each(|[x, _, z]| {
                        squared = squared.min(squared_distance([x, 0.0, z], [ship_x, 0.0, ship_z]));
                    });
                }
            }
            if is_finished || places.centres == Traits::NONE {
                return squared.sqrt();
            }
            // A unit that is still to come has its centre half a cell beyond the ship's room, or more.
            let depth = first.piece.depth_of([x, 0.0, z]);
            squared.sqrt().min(depth + CELL_SIZE / 2.0)
        };
        let starts = first.piece.spots(SpawnType::Start).iter();
        let least = starts.map(|it| from(it.offset)).fold(f32::MAX, f32::min);
        (0.999 * least - MARGIN).max(0.0)
    }
}
