//! What tries at clauses have come to in situations that come up again.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use levelwright_cavegen::steps::Situation;

/// More would not stay in the cache, and would cost more to look up than to work out.
const MOST_SCENES: usize = 1 << 13;

/// Even that a try could not tell is worth knowing.
#[derive(Debug)]
pub(super) struct Memo {
    /// Of tries that look no further than the exits: by the try's number, and then by situation.
    early: Vec<Vec<Option<Option<bool>>>>,
    /// Of later ones: by the try's number, and the stepper's [`scene`](levelwright_cavegen::steps::Stepper::scene).
    late: Vec<HashMap<u128, Option<bool>, FixedState>>,
    room: usize,
}

impl Memo {
    /// For one of so many floors that share the room there is.
    pub fn new(floors: usize) -> Self {
        Self {
            early: Vec::new(),
            late: Vec::new(),
            room: MOST_SCENES / floors,
        }
    }

    #[inline]
    pub fn recall(&self, attempt: usize, Situation(number): Situation) -> Option<Option<bool>> {
        *self.early.get(attempt)?.get(number as usize)?
    }

    #[cold]
    pub fn keep(&mut self, attempt: usize, Situation(number): Situation, answer: Option<bool>) {
        *slot(slot(&mut self.early, attempt), number as usize) = Some(answer);
    }

    /// Whether scenes are few enough to be worth looking up.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.room > 0
    }

    #[inline]
    pub fn recall_scene(&self, attempt: usize, scene: u128) -> Option<Option<bool>> {
        self.late.get(attempt)?.get(&scene).copied()
    }

    #[cold]
    pub fn keep_scene(&mut self, attempt: usize, scene: u128, answer: Option<bool>) {
        slot(&mut self.late, attempt).insert(scene, answer);
        self.room -= 1;
    }
}

/// It lengthens the list as far as that needs.
#[inline]
pub(super) fn slot<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if index >= list.len() {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
