//! Waypoints and doors link to each other by their places, so adding or removing one moves the rest.

use levelwright_core::{Edit, Moves, Numbering};

use super::route::{Route, Waypoint};
use super::unit_list::{Door, UnitList};

/// An entry of a list whose entries link to one another.
pub(super) trait Linked {
    /// Tells it from the others, wherever it is in the list. Dumps store it, so it may never change.
    fn key(&self) -> i64;

    fn targets(&self) -> Vec<i64>;

    /// Changes each link's target, or drops the link.
    fn relink(&mut self, follow: impl Fn(i64) -> Option<i64>);
}

impl Linked for Waypoint {
    /// FNV-1a, a word at a time.
    fn key(&self) -> i64 {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x0100_0193);
        let words = self.position.iter().map(|axis| axis.0.to_bits());
        words.fold(0x811C_9DC5, mix).into()
    }

    fn targets(&self) -> Vec<i64> {
        self.links.iter().map(|link| link.to.into()).collect()
    }

    fn relink(&mut self, follow: impl Fn(i64) -> Option<i64>) {
        self.links.retain_mut(|link| {
            let moved = follow(link.to.into()).and_then(|to| to.try_into().ok());
            moved.map(|to| link.to = to).is_some()
        });
    }
}

impl Linked for Door {
    fn key(&self) -> i64 {
        i64::from(self.offset) * 4 + i64::from(self.direction.0)
    }

    fn targets(&self) -> Vec<i64> {
        self.links.iter().map(|link| link.door.into()).collect()
    }

    fn relink(&mut self, follow: impl Fn(i64) -> Option<i64>) {
        self.links.retain_mut(|link| {
            let moved = follow(link.door.into()).and_then(|to| to.try_into().ok());
            moved.map(|to| link.door = to).is_some()
        });
    }
}

/// Each entry's key, and then its links.
pub(super) fn numbering<T: Linked>(entries: &[T]) -> Numbering {
    let row = |entry: &T| [vec![entry.key()], entry.targets()].concat();
    Numbering(entries.iter().map(row).collect())
}

/// Where the entries that were numbered so have gone.
pub(super) fn moves<T: Linked>(then: &Numbering, entries: &[T]) -> Moves {
    let now = numbering(entries);
    let keys = |it: &Numbering| Vec::from_iter(it.0.iter().map(|row| row.first().copied()));
    let by_key = Moves::between(&then.0, &now.0).or_by(&keys(then), &keys(&now));
    let links = |it: &Numbering| Vec::from_iter(it.0.iter().map(|row| targets(row).to_vec()));
    let moves = by_key.or_by_place().or_by(&links(then), &links(&now));
    moves.or_by_place()
}

fn targets(row: &[i64]) -> &[i64] {
    row.get(1..).unwrap_or_default()
}

/// Follows an edit to the entry `step`. A new entry's own links are already in the new order.
fn follow_edit<T: Linked>(entries: &mut [T], edit: &Edit, step: &str) {
    let Some(moves) = Moves::of_edit(&edit.action, step, entries.len()) else {
        return;
    };
    for (index, entry) in entries.iter_mut().enumerate() {
        if moves.origin(index).is_some() {
            entry.relink(|to| moves.follow(to));
        }
    }
}

/// Renumbers the links that are still as they were `then`, unless the editor has done that already.
pub(super) fn catch_up<T: Linked>(entries: &mut [T], then: &Numbering) {
    let moves = moves(then, entries);
    let old_links = |index| Some(targets(then.0.get(moves.origin(index)?)?));
    let (mut stale, mut renumbered) = (0, 0);
    for (index, entry) in entries.iter().enumerate() {
        let Some(old) = old_links(index) else {
            continue;
        };
        let followed: Vec<_> = old.iter().filter_map(|&to| moves.follow(to)).collect();
        let (old, followed) = (set(old), set(&followed));
        for to in entry.targets() {
            stale += usize::from(old.contains(&to) && !followed.contains(&to));
            renumbered += usize::from(followed.contains(&to) && !old.contains(&to));
        }
    }
    // A list that is mostly new is another list, with links of its own.
    if stale <= renumbered || moves.kept() * 2 <= entries.len() {
        return;
    }
    for (index, entry) in entries.iter_mut().enumerate() {
        let old = set(old_links(index).unwrap_or_default());
        entry.relink(|to| {
            if old.contains(&to) {
                moves.follow(to)
            } else {
                Some(to)
            }
        });
    }
}

fn set(links: &[i64]) -> std::collections::HashSet<i64> {
    links.iter().copied().collect()
}

pub(super) fn waypoints(route: &mut Route, edit: &Edit) {
    if let ["waypoints", step] = edit.field.steps()[..] {
        follow_edit(&mut route.waypoints, edit, step);
    }
}

pub(super) fn doors(list: &mut UnitList, edit: &Edit) {
    if let ["units", unit, "doors", step] = edit.field.steps()[..]
        && let Some(unit) = unit
            .parse()
            .ok()
            .and_then(|at: usize| list.units.get_mut(at))
    {
        follow_edit(&mut unit.doors, edit, step);
    }
}
