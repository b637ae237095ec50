//! Which entry of a list the next object comes from: the minimums in order, and then filler by weight.

use crate::reference::Cave;
use crate::reference::random::Random;
use crate::spec::{FloorSpec, Mode, SpawnType};

/// An entry's amount, which packs two numbers: 32 asks for three, and has a filler weight of 2.
#[derive(Clone, Copy)]
pub struct Amount {
    /// The entry's index in its list.
    pub entry: usize,
    pub packed: i32,
}

impl Amount {
    pub fn minimum(self) -> i32 {
        self.packed / 10
    }

    pub fn weight(self) -> i32 {
        self.packed % 10
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub entry: usize,
    /// How much of the entry's minimum is still to be placed. Filler has none.
    pub owed: Option<i32>,
}

/// The first entry whose minimum is not yet met, when so many of the list's objects are placed.
pub fn first_owed(list: &[Amount], placed: i32) -> Option<Choice> {
    let mut sum = 0;
    list.iter().find_map(|amount| {
        sum += amount.minimum();
        (amount.minimum() != 0 && sum > placed).then_some(Choice {
            entry: amount.entry,
            owed: Some(sum - placed),
        })
    })
}

/// The entries that can be filler, with their weights.
pub fn filler(list: &[Amount]) -> Vec<(Choice, i32)> {
    let weighted = list.iter().filter(|amount| amount.weight() != 0);
    weighted
        .map(|&amount @ Amount { entry, .. }| (Choice { entry, owed: None }, amount.weight()))
        .collect()
}

/// The entry of the next enemy or treasure. Only filler costs a draw.
pub fn choose(list: &[Amount], placed: i32, random: &mut Random) -> Option<Choice> {
    first_owed(list, placed).or_else(|| random.pick_by_weight(&filler(list)))
}

/// The TekiInfo list as generation finds it. Story mode has taken out the Pellet Posies
/// (`disablePelplant`).
pub fn enemy_list(spec: &FloorSpec) -> Vec<Amount> {
    let amounts = spec.enemies.iter().enumerate().map(|(entry, enemy)| {
        let is_disabled = spec.mode == Mode::Story && enemy.name.eq_ignore_ascii_case("Pelplant");
        let packed = if is_disabled { 0 } else { enemy.amount };
        Amount { entry, packed }
    });
    amounts.collect()
}

impl Cave<'_> {
    /// The TekiInfo entries of one type.
    pub(super) fn entries_of(&self, spawn_type: SpawnType) -> Vec<Amount> {
        (self.enemy_list.iter().copied())
            .filter(|amount| self.spec.enemies[amount.entry].spawn_type == spawn_type as i32)
            .collect()
    }
}
