//! Chains of units, as in `any + ship -> alcove + geyser`.

use levelwright_cavegen::Place;
use levelwright_cavegen::steps::{Phase, Stepper};

use super::clause::Stop;
use super::names::Objects;

#[derive(Debug, Default)]
pub(super) struct PathFinder {
    /// The units of the chain so far.
    chain: Vec<usize>,
}

impl PathFinder {
    /// Whether the chain exists. An object that is not placed yet is taken to be in every unit that
    /// has a place for it, which can only show that there is no chain.
    pub fn answer(&mut self, stepper: &Stepper, stops: &[Stop]) -> Option<bool> {
        let units = stepper.units();
        if !stepper.has_done(Phase::Map) {
            let is_placed =
                |stop: &Stop| units.iter().any(|unit| stop.units.included[unit.index()]);
            return stops
                .iter()
                .any(|stop| stop.units.are_all_rooms && !is_placed(stop))
                .then_some(false);
        }
        self.chain.clear();
        let held = stops.first()?.holds.iter().find(|it| it.stand(stepper));
        let exists = match held {
            Some(objects) => holders(stepper, objects).any(|it| self.extends(stepper, it, stops)),
            None => (0..units.len()).any(|unit| self.extends(stepper, unit, stops)),
        };
        let is_final = (stops.iter().flat_map(|stop| &stop.holds)).all(|it| it.stand(stepper));
        (is_final || !exists).then_some(exists)
    }

    /// Whether the chain can go on through some stops, from `unit` as the first of them.
    fn extends(&mut self, stepper: &Stepper, unit: usize, stops: &[Stop]) -> bool {
        let [stop, later @ ..] = stops else {
            return true;
        };
        let placed = &stepper.units()[unit];
        let is_fit = stop.units.included[placed.index()]
            && !self.chain.contains(&unit)
            && stop.holds.iter().all(|it| might_hold(stepper, unit, it));
        if !is_fit || later.is_empty() {
            return is_fit;
        }
        self.chain.push(unit);
        // An open door leads back to its own unit, which is in the chain already.
        let mut neighbours = placed.doors().map(|door| {
            stepper.door_owners()[usize::from(stepper.door_partners()[usize::from(door)])]
        });
        let found = neighbours.any(|next| self.extends(stepper, next.into(), later));
        self.chain.pop();
        found
    }
}

#[inline]
fn might_hold(stepper: &Stepper, unit: usize, objects: &Objects) -> bool {
    match objects.stand(stepper) {
        true => holders(stepper, objects).any(|it| it == unit),
        false => (objects.by_category.iter()).any(|it| stepper.might_hold(unit, it.0)),
    }
}

/// The unit of each of some objects. Seams are in no unit.
#[inline]
fn holders(stepper: &Stepper, objects: &Objects) -> impl Iterator<Item = usize> {
    let placements = stepper
        .placements()
        .iter()
        .filter(|it| objects.includes(it));
    let inside = placements.filter(|it| it.count() > 0 && !matches!(it.place(), Place::Door(_)));
    inside.map(|it| it.unit())
}
