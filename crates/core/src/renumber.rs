//! Records that others know by their places in a list, so that adding or removing one moves the rest.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::{Action, Field, Result};

/// Where each entry of a list has gone.
///
/// ```
/// let moves = levelwright_core::Moves::between(&['a', 'b', 'c'], &['a', 'c']);
/// assert_eq!([0, 1, 2].map(|index| moves.follow(index)), [Some(0), None, Some(1)]);
/// ```
#[derive(Debug, Clone)]
pub struct Moves {
    /// By an entry's old place, its new one.
    to: Vec<Option<usize>>,
    /// By an entry's new place, its old one.
    from: Vec<Option<usize>>,
}

impl Moves {
    pub(crate) fn unknown(old_len: usize, new_len: usize) -> Self {
        Self {
            to: vec![None; old_len],
            from: vec![None; new_len],
        }
    }

    pub(crate) fn pair(&mut self, old: usize, new: usize) {
        (self.to[old], self.from[new]) = (Some(new), Some(old));
    }

    pub(crate) fn pair_if_free(&mut self, old: usize, new: usize) {
        if self.to[old].is_none() && self.from[new].is_none() {
            self.pair(old, new);
        }
    }

    /// The old and new place of each entry that is in both lists.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.to.iter().enumerate()).filter_map(|(old, &new)| Some((old, new?)))
    }

    /// The places of the entries that only the old list has.
    pub(crate) fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.to.len()).filter(|&old| self.to[old].is_none())
    }

    /// The places of the entries that only the new list has.
    pub(crate) fn added(&self) -> impl Iterator<Item = usize> {
        (0..self.from.len()).filter(|&new| self.from[new].is_none())
    }

    /// Where the entry `at` of `len` ends up if it [moves before](Action::MoveBefore) `next`.
    pub(crate) fn destination(at: usize, next: &str, len: usize) -> Result<usize> {
        let next = match next {
            Field::END => len,
            _ => Field::position(next, len)?,
        };
        Ok(next - usize::from(next > at))
    }

    /// What an action on the entry `step` did to a list that now has `len`, if it moved any.
    pub fn of_edit(action: &Action, step: &str, len: usize) -> Option<Self> {
        let at: usize = step.parse().ok()?;
        let old_len = match action {
            Action::Remove => len + 1,
            Action::Insert(_) => len.checked_sub(1)?,
            Action::MoveBefore(next) if at < len => {
                let places = Vec::from_iter(0..len);
                let mut moved = places.clone();
                moved.remove(at);
                moved.insert(Self::destination(at, next, len).ok()?, at);
                return Some(Self::between(&places, &moved));
            }
            _ => return None,
        };
        let mut moves = Self::unknown(old_len, len);
        for kept in 0..old_len.min(len) {
            let past = kept + usize::from(kept >= at);
            if old_len > len {
                moves.pair(past, kept);
            } else {
                moves.pair(kept, past);
            }
        }
        Some(moves)
    }

    /// Pairs the entries that have the same key; of several with one key, in order.
    pub fn between<K: Hash + Eq>(old: &[K], new: &[K]) -> Self {
        let mut moves = Self::unknown(old.len(), new.len());
        let common = old.iter().zip(new).take_while(|(old, new)| old == new);
        (0..common.count()).for_each(|at| moves.pair(at, at));
        moves.or_by(old, new)
    }

    /// Pairs what is left by another key.
    #[must_use]
    pub fn or_by<K: Hash + Eq>(mut self, old: &[K], new: &[K]) -> Self {
        let mut unpaired: HashMap<_, VecDeque<_>> = HashMap::new();
        for (at, (key, to)) in old.iter().zip(&self.to).enumerate() {
            if to.is_none() {
                unpaired.entry(key).or_default().push_back(at);
            }
        }
        for (at, key) in new.iter().enumerate().take(self.from.len()) {
            if self.from[at].is_none()
                && let Some(old) = unpaired.get_mut(key).and_then(VecDeque::pop_front)
            {
                self.pair(old, at);
            }
        }
        self
    }

    /// Takes a run of new entries that stands where as many have gone for the same ones, changed.
    #[must_use]
    pub fn or_by_place(mut self) -> Self {
        let run = |places: &[Option<usize>]| places.iter().take_while(|it| it.is_none()).count();
        let after_pairs = self.to.iter().enumerate();
        let after_pairs = after_pairs.filter_map(|(old, &new)| Some((old + 1, new? + 1)));
        let starts: Vec<_> = [(0, 0)].into_iter().chain(after_pairs).collect();
        for (old, new) in starts {
            let gone = run(&self.to[old..]);
            if gone == run(&self.from[new..]) {
                (0..gone).for_each(|step| self.pair(old + step, new + step));
            }
        }
        self
    }

    /// What a reference to the entry at `index` becomes; `None` if that entry is gone. One that
    /// named no entry stays as it is.
    pub fn follow(&self, index: i64) -> Option<i64> {
        match usize::try_from(index).ok().and_then(|at| self.to.get(at)) {
            Some(to) => to.map(|to| to as i64),
            None => Some(index),
        }
    }

    /// Where the entry that is now at `index` was; `None` for a new one.
    pub fn origin(&self, index: usize) -> Option<usize> {
        *self.from.get(index)?
    }

    /// How many entries are in both lists.
    pub fn kept(&self) -> usize {
        self.to.iter().flatten().count()
    }
}

/// A dump's note of how its records were numbered, from which `build` tells what has been added
/// or removed since: a row of numbers for each record, whose meaning is the format's own.
///
/// It is not a part of the file, so any two are equal.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Numbering(pub Vec<Vec<i64>>);

impl Numbering {
    /// Whether there is no note, as in JSON that was written by hand.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl PartialEq for Numbering {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl TryFrom<String> for Numbering {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let row = |row: &str| row.split_whitespace().map(str::parse).collect();
        let rows: Result<_, _> = text.split_terminator(';').map(row).collect();
        rows.map(Self)
            .map_err(|_| "this is the dump's own note; leave it as it was dumped, or delete it")
    }
}

impl From<Numbering> for String {
    fn from(numbering: Numbering) -> Self {
        let row = |row: &Vec<i64>| {
            let numbers: Vec<_> = row.iter().map(i64::to_string).collect();
            numbers.join(" ") + ";"
        };
        numbering.0.iter().map(row).collect()
    }
}
