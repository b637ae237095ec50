//! A group of easy enemies: how many it has, and where each of them stands.

use std::f32::consts::TAU;

use super::Site;
use crate::placement::Category;
use crate::reference::Cave;
use crate::reference::arithmetic::{Position, angle_of, distance, sine_and_cosine};

/// Members that are nearer to each other than this are pushed apart, so many times over.
const SPACING: f32 = 35.0;
const SWEEPS: usize = 5;

impl Cave<'_> {
    /// A size within the spot's range, and no more than `most`. If that leaves no choice there is no
    /// draw, and the group can be smaller than the spot's least.
    pub(super) fn draw_group_size(&mut self, site: Site, most: i32) -> i32 {
        let spot = self.spot(site);
        let (least, most) = (spot.min_group, spot.max_group.min(most));
        if most <= least {
            most
        } else {
            least + self.random.below(most - least + 1)
        }
    }

    /// `makeSetEnemyTypeA`: each member draws a distance from the spot and then an angle, and ends up
    /// facing away from the spot.
    pub(super) fn put_group(&mut self, entry: usize, site: Site, size: i32) {
        let [x, y, z] = self.position(site);
        let mut members = Vec::new();
        for _ in 0..size {
            let radius = self.spot(site).radius * self.random.fraction();
            let (sine, cosine) = sine_and_cosine(TAU * self.random.fraction());
            members.push([radius.mul_add(sine, x), y, radius.mul_add(cosine, z)]);
        }
        for _ in 0..SWEEPS {
            for first in 0..members.len() {
                for second in 0..members.len() {
                    if let Ok([first, second]) = members.get_disjoint_mut([first, second]) {
                        push_apart(first, second);
                    }
                }
            }
        }
        for member in members {
            let facing = angle_of(member[0] - x, member[2] - z);
            self.put_at(Category::EasyEnemy, entry, site, member, facing);
        }
    }
}

/// Each of two members gives way by half of what they lack.
fn push_apart(first: &mut Position, second: &mut Position) {
    let gap = distance(*first, *second);
    if gap < SPACING {
        for (first, second) in first.iter_mut().zip(second) {
            let mut push = *first - *second;
            if gap > 0.0 {
                push *= 1.0 / gap;
            }
            push *= 0.5 * (SPACING - gap);
            *first += push;
            *second -= push;
        }
    }
}
