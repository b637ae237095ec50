//! The game's random numbers, and each way that it chooses with them.
//!
//! One draw too many or too few changes everything after it, so each method says when it draws.

use crate::seed::Seed;

pub struct Random {
    state: u32,
}

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self { state: seed.get() }
    }

    pub fn state(&self) -> Seed {
        Seed::new(self.state)
    }

    /// One draw, from 0 up to but never 1: the C library's `rand`, over 32,768.
    pub fn fraction(&mut self) -> f32 {
        self.state = self.state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        ((self.state >> 16) & 0x7FFF) as f32 / 32_768.0
    }

    /// It draws even if the outcome is certain.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// `randInt`: a whole number below `bound`. It draws even if that is 0 or 1.
    pub fn below(&mut self, bound: i32) -> i32 {
        (bound as f32 * self.fraction()) as i32
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.below(count as i32) as usize
    }

    /// Any one of the items. With none there is no draw.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| items[self.index(items.len())])
    }

    /// Any one of the items that have the highest value. With none there is no draw.
    pub fn pick_best<T: Copy>(&mut self, items: &[(T, i32)]) -> Option<T> {
        let best = items.iter().map(|&(_, value)| value).max()?;
        let tied: Vec<_> = items.iter().filter(|&&(_, value)| value == best).collect();
        self.pick(&tied).map(|&(item, _)| item)
    }

    /// The first item whose running sum of weights exceeds a number drawn below their total. It draws
    /// even if there is no weight.
    pub fn roll<T: Copy>(&mut self, items: &[(T, i32)]) -> Option<T> {
        let roll = self.below(total_weight(items));
        let mut sum = 0i32;
        items.iter().find_map(|&(item, weight)| {
            sum = sum.wrapping_add(weight);
            (sum > roll).then_some(item)
        })
    }

    /// The same, but with no weight there is no draw.
    pub fn pick_by_weight<T: Copy>(&mut self, items: &[(T, i32)]) -> Option<T> {
        if total_weight(items) == 0 {
            return None;
        }
        self.roll(items)
    }

    /// Sends a random item to the back, once for each item.
    pub fn back_shuffle<T>(&mut self, items: &mut [T]) {
        for _ in 0..items.len() {
            let chosen = self.index(items.len());
            send_to_back(items, chosen);
        }
    }

    /// Exchanges each item in turn with a random one.
    pub fn swap_shuffle<T>(&mut self, items: &mut [T]) {
        for position in 0..items.len() {
            items.swap(position, self.index(items.len()));
        }
    }
}

pub fn send_to_back<T>(items: &mut [T], position: usize) {
    items[position..].rotate_left(1);
}

fn total_weight<T>(items: &[(T, i32)]) -> i32 {
    let weights = items.iter().map(|&(_, weight)| weight);
    weights.fold(0, i32::wrapping_add)
}
