//! A floor's entries, each with what it asks for.

use std::collections::BTreeMap;

use levelwright_cavegen::{Amount, Category, EnemyEntry, FloorSpec};

use super::{PLANTS, Trouble};

/// One entry of one of the floor's lists.
#[derive(Clone, Copy)]
pub(super) struct Demand<'f> {
    /// `None` if the game never places it.
    pub category: Option<Category>,
    pub minimum: i32,
    /// The minimums of its list's entries of the same category, up to and including its own.
    pub queued: i32,
    /// The same over the whole list. Filler comes after that.
    pub queued_in_all: i32,
    /// Where its individuals are counted: TekiInfo, CapInfo and ItemInfo, end to end.
    pub slot: usize,
    pub name: &'f str,
    pub carrying: Option<&'f str>,
    is_bud: bool,
    is_filler: bool,
}

impl<'f> Demand<'f> {
    pub fn asks(&self) -> bool {
        self.minimum > 0 || self.is_filler
    }

    /// The kind and name under which a shortage of it is reported.
    pub fn want(&self) -> (Trouble, &'f str) {
        match (self.carrying, self.category) {
            (Some(treasure), _) => (Trouble::MissingTreasure, treasure),
            (_, Some(Category::Treasure)) => (Trouble::MissingTreasure, self.name),
            (_, Some(Category::Plant)) => (Trouble::MissingPlants, PLANTS),
            _ if self.is_bud => (Trouble::MissingBud, self.name),
            _ => (Trouble::MissingEnemy, self.name),
        }
    }
}

pub(super) fn demands<'f>(spec: &'f FloorSpec) -> Vec<Demand<'f>> {
    let (mut demands, mut totals) = (Vec::new(), BTreeMap::new());
    let mut add = |category: Option<Category>, name, number, enemy: Option<&'f EnemyEntry>| {
        let amount = category.map_or(Amount::unpack(number), |it| it.amount(number));
        let queued: &mut i32 = totals.entry(category).or_default();
        *queued = queued.saturating_add(amount.minimum);
        demands.push(Demand {
            category,
            minimum: amount.minimum.max(0),
            queued: *queued,
            queued_in_all: 0,
            slot: demands.len(),
            name,
            carrying: enemy.and_then(|it| it.carrying.as_deref()),
            is_bud: enemy.is_some_and(EnemyEntry::is_candypop_bud),
            is_filler: amount.weight > 0,
        });
    };
    for it in &spec.enemies {
        add(spec.category_of(it), &it.name, it.amount, Some(it));
    }
    for it in &spec.dead_end_objects {
        add(Some(it.dead_end_category()), &it.name, it.amount, Some(it));
    }
    for it in &spec.treasures {
        add(Some(Category::Treasure), &it.name, it.amount, None);
    }
    for demand in &mut demands {
        demand.queued_in_all = totals[&demand.category];
    }
    demands
}
