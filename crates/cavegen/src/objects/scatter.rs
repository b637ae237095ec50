//! Where the members of an easy group stand: the second half of `makeSetEnemyTypeA`.

use std::f32::consts::TAU;

use crate::math::{distance, is_within, sin_cos};
use crate::rng::Rng;

const PERSONAL_SPACE: f32 = 35.0;

/// Spreads `members` at random round a spot, then pushes apart those that stand too close.
pub(crate) fn scatter(members: &mut [[f32; 3]], spot: [f32; 3], radius: f32, mut rng: Rng) {
    for member in members.iter_mut() {
        let reach = radius * rng.fraction();
        let (sin, cos) = sin_cos(TAU * rng.fraction());
        *member = [
            reach.mul_add(sin, spot[0]),
            spot[1],
            reach.mul_add(cos, spot[2]),
        ];
    }
    for _ in 0..5 {
        let mut has_moved = false;
        for first in 0..members.len() {
            for second in (0..members.len()).filter(|&second| second != first) {
                if is_within(members[first], members[second], PERSONAL_SPACE) {
                    push_apart(members, first, second);
                    has_moved = true;
                }
            }
        }
        if !has_moved {
            break;
        }
    }
}

fn push_apart(members: &mut [[f32; 3]], first: usize, second: usize) {
    let gap = distance(members[first], members[second]);
    let scale = if gap > 0.0 { 1.0 / gap } else { 1.0 };
    for axis in [0, 2] {
        let push =
            (members[first][axis] - members[second][axis]) * scale * (0.5 * (PERSONAL_SPACE - gap));
        members[first][axis] += push;
        members[second][axis] -= push;
    }
}
