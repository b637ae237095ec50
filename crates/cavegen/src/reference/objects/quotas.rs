//! How many enemies of each type the floor aims for. This is drawn before the map is built.

use crate::reference::Cave;
use crate::spec::SpawnType::{Easy, Hard, Seam, Special};

pub struct Quotas {
    pub easy: i32,
    pub hard: i32,
    pub seam: i32,
    pub special: i32,
}

impl Cave<'_> {
    /// `setEnemyTypeWeight`: each type gets its entries' minimums. Each enemy by which these fall short
    /// of the floor's number goes to a type by weight, and costs a draw even if none has any.
    pub(in crate::reference) fn draw_quotas(&mut self) -> Quotas {
        let (mut quotas, mut weights) = ([0; 4], Vec::new());
        for (index, spawn_type) in [Easy, Hard, Seam, Special].into_iter().enumerate() {
            let entries = self.entries_of(spawn_type);
            quotas[index] = entries.iter().map(|amount| amount.minimum()).sum();
            weights.push((index, entries.iter().map(|amount| amount.weight()).sum()));
        }
        for _ in quotas.iter().sum::<i32>()..self.spec.max_enemies {
            if let Some(index) = self.random.roll(&weights) {
                quotas[index] += 1;
            }
        }
        let [easy, hard, seam, special] = quotas;
        Quotas {
            easy,
            hard,
            seam,
            special,
        }
    }
}
