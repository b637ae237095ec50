//! Chains of units, as in `any + ship -> alcove + geyser`.

use levelwright_cavegen::Place;
use levelwright_cavegen::steps::{Phase, Stepper};

use super::clause::Stop;
use super::names::Objects;

#[derive(Debug, Default)]
pub(super) struct PathFinder {
    /// For each unit, a bit for each stop that it can be.
    roles: Vec<u16>,
    holders: Vec<bool>,
}

impl PathFinder {
    /// Whether the chain exists. An object that is not placed yet is taken to be in every unit that has a
    /// place for it, which can only show that there is no chain.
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
        let is_placed = |objects: &&Objects| {
            objects
                .by_category
                .iter()
                .all(|&(category, _)| stepper.has_placed(category))
        };
        self.roles.clear();
        self.roles.resize(units.len(), 0);
        for (bit, stop) in stops.iter().enumerate() {
            for (roles, unit) in self.roles.iter_mut().zip(units) {
                *roles |= u16::from(stop.units.included[unit.index()]) << bit;
            }
            for objects in &stop.holds {
                match is_placed(&objects) {
                    true => self.keep_holders(stepper, objects, bit),
                    false => self.keep_possible_holders(stepper, objects, bit),
                }
            }
        }
        let exists = (0..units.len()).any(|unit| self.extends(stepper, unit, 0, stops.len()));
        let is_final = stops
            .iter()
            .flat_map(|stop| &stop.holds)
            .all(|objects| is_placed(&objects));
        (is_final || !exists).then_some(exists)
    }

    /// Takes a stop's bit from the units that hold none of some objects. Seams are in no unit.
    fn keep_holders(&mut self, stepper: &Stepper, objects: &Objects, bit: usize) {
        self.holders.clear();
        self.holders.resize(self.roles.len(), false);
        for placement in stepper
            .placements()
            .iter()
            .filter(|it| objects.includes(it))
        {
            self.holders[placement.unit()] |=
                placement.count() > 0 && !matches!(placement.place(), Place::Door(_));
        }
        for (roles, &holds) in self.roles.iter_mut().zip(&self.holders) {
            *roles &= !(u16::from(!holds) << bit);
        }
    }

    fn keep_possible_holders(&mut self, stepper: &Stepper, objects: &Objects, bit: usize) {
        for (unit, roles) in self.roles.iter_mut().enumerate() {
            let mut categories = objects.by_category.iter();
            let might = categories.any(|&(category, _)| stepper.might_hold(unit, category));
            *roles &= !(u16::from(!might) << bit);
        }
    }

    /// Whether the chain can go on from `unit` as its stop number `stop`.
    #[inline]
    fn extends(&mut self, stepper: &Stepper, unit: usize, stop: usize, stops: usize) -> bool {
        if self.roles[unit] >> stop & 1 == 0 {
            return false;
        }
        // While a unit is in the chain it can be no other stop.
        let roles = std::mem::take(&mut self.roles[unit]);
        // An open door leads back to its own unit, which has no roles for now.
        let mut neighbours = stepper.units()[unit].doors().map(|door| {
            stepper.door_owners()[usize::from(stepper.door_partners()[usize::from(door)])]
        });
        let found = stop + 1 == stops
            || neighbours.any(|next| self.extends(stepper, next.into(), stop + 1, stops));
        self.roles[unit] = roles;
        found
    }
}
