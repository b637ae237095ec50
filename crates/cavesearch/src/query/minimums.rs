//! What must be on a floor for nothing to be missing. Entries count together as in the audit.

use std::collections::BTreeMap;

use levelwright_cavegen::{Category, Entry, ObjectKind};

use super::names::Objects;
use super::note::NoteKind;
use super::parser::Parser;
use super::quantity::Minimums;
use super::thing::Thing;
use crate::rules::Rule;

impl Parser<'_> {
    /// Each different object that has a minimum must meet it. If none has, one of any must appear.
    pub fn minimums_of(&mut self, thing: &Thing, objects: &Objects) -> Minimums {
        let never_placed = self.never_placed(thing);
        let minimums = self.minimums(&objects.entries, &never_placed);
        if !minimums.is_empty() {
            return minimums;
        }
        let gates = self.floor().spec().max_gates;
        if gates > 1 && (objects.entries.iter()).any(|entry| entry.category == Category::Gate) {
            self.rules.add(Rule::Missing);
            return vec![(objects.clone(), gates as usize)];
        }
        vec![(objects.clone(), 1)]
    }

    /// What a total must have to be whole. Filler treasures, if it has them all, must make up `f003`.
    pub fn summands_of(&mut self, thing: &Thing, objects: &Objects) -> Minimums {
        let mut minimums = self.minimums_of(thing, objects);
        let floor = self.floor();
        let mut loose = floor.entries();
        loose.retain(|entry| entry.category == Category::Treasure);
        let has_filler = floor.spec().has_filler(Category::Treasure);
        if has_filler && loose.iter().all(|entry| objects.entries.contains(entry)) {
            let wanted = floor.spec().max_treasures.max(0) as usize;
            minimums.push((Objects::new(loose), wanted));
        }
        minimums
    }

    /// The minimums of the treasures among some objects, loose or carried.
    pub fn treasure_minimums(&mut self, objects: &Objects) -> Minimums {
        let mut treasures = objects.entries.clone();
        treasures.retain(|entry| self.names().treasure_of(entry).is_some());
        self.minimums(&treasures, &[])
    }

    /// Every minimum of the floor, but for those of mere plants: ones that carry nothing, and whose
    /// name has no minimum in another list.
    pub fn all_minimums(&mut self) -> Minimums {
        let (names, floor) = (self.names(), self.floor());
        let (mut entries, never_placed) = (names.entries(), floor.entries_never_placed());
        let is_plant = |entry: &Entry| entry.category == Category::Plant;
        let name = |entry: &Entry| floor.spec().identify(entry.category, entry.index).1;
        let enemies: Vec<_> = (entries.iter().chain(&never_placed))
            .filter(|it| !is_plant(it) && it.minimum > 0 && names.treasure_of(it).is_none())
            .map(name)
            .collect();
        entries.retain(|entry| {
            !is_plant(entry)
                || names.carried_by(entry).is_some()
                || enemies
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(name(entry)))
        });
        if entries.iter().any(is_plant) {
            self.rules.add(Rule::Missing);
        }
        self.minimums(&entries, &never_placed)
    }

    fn never_placed(&self, thing: &Thing) -> Vec<Entry> {
        let (name, carrying) = thing.spelling();
        let entries = self.floor().entries_never_placed();
        self.names().among(entries, name, carrying)
    }

    fn minimums(&mut self, entries: &[Entry], never_placed: &[Entry]) -> Minimums {
        let names = self.names();
        let identity = |entry: &Entry| {
            let (kind, name) = names.floor.spec().identify(entry.category, entry.index);
            (kind, name.to_ascii_lowercase())
        };
        // A treasure is one thing, whoever carries it.
        let key = |entry: &Entry| match names.treasure_of(entry) {
            Some(treasure) => (ObjectKind::Treasure, treasure.to_ascii_lowercase()),
            None => identity(entry),
        };
        let mut alike: BTreeMap<_, (Vec<Entry>, usize)> = BTreeMap::new();
        for entry in entries {
            alike.entry(key(entry)).or_default().0.push(*entry);
        }
        for entry in entries.iter().chain(never_placed) {
            alike.entry(key(entry)).or_default().1 += entry.minimum;
        }
        alike.retain(|_, (_, minimum)| *minimum > 0);
        let has_several_holders = (alike.values())
            .any(|(group, _)| group.iter().any(|it| identity(it) != identity(&group[0])));
        if has_several_holders || !(entries.is_empty() || never_placed.is_empty()) {
            self.rules.add(Rule::Missing);
        }
        if let Some(entry) = never_placed.first() {
            let (_, name) = self.floor().spec().identify(entry.category, entry.index);
            self.note(NoteKind::NeverPlaced, name.to_owned());
        }
        let groups = alike.into_values();
        groups
            .map(|(group, minimum)| (Objects::new(group), minimum))
            .collect()
    }
}
