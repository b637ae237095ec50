//! `setEnemyTypeWeight`: each type of enemy gets its minimums, and the slots left over go by weight.

use super::Roster;
use crate::rng::Rng;

/// Its arrays are in the order of [`ENEMY_TYPES`](super::ENEMY_TYPES).
#[derive(Debug)]
pub(crate) struct Quotas {
    /// What each type gets whatever is drawn.
    sure: [i32; 4],
    /// The slots whose type is in doubt.
    slots: i32,
    /// The highest running sum of the weights so far. A slot goes to the first that exceeds its roll.
    peaks: [i32; 4],
    total_weight: i32,
}

impl Quotas {
    pub fn new(rosters: &[Roster; 4], slots: usize) -> Self {
        let (mut total_weight, mut peak) = (0, i32::MIN);
        let weights = rosters.each_ref().map(Roster::total_weight);
        let peaks = weights.map(|weight| {
            total_weight += weight;
            peak = peak.max(total_weight);
            peak
        });
        let mut quotas = Self {
            sure: rosters.each_ref().map(Roster::total_minimum),
            slots: slots as i32,
            peaks,
            total_weight,
        };
        let weighted: Vec<usize> = (0..4).filter(|&it| weights[it] != 0).collect();
        match weighted[..] {
            [] => quotas.slots = 0,
            [only] if total_weight > 0 => quotas.sure[only] += std::mem::take(&mut quotas.slots),
            _ => {}
        }
        quotas
    }

    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> [i32; 4] {
        let mut passed = [0; 4];
        for _ in 0..self.slots {
            let roll = rng.pick_weight(self.total_weight);
            for (passed, peak) in passed.iter_mut().zip(self.peaks) {
                *passed += i32::from(peak <= roll);
            }
        }
        let reached = [self.slots, passed[0], passed[1], passed[2]];
        std::array::from_fn(|it| self.sure[it] + reached[it] - passed[it])
    }
}
