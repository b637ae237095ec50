//! A round that leads a corridor from one open door towards another: `getLoopRandMapUnit`.

use fearless_simd::Simd;

use super::MapBuilder;
use crate::grid::OpenDoor;
use crate::spec::Direction::{self, East, North, South, West};
use crate::spec::UnitKind::Corridor;

impl MapBuilder<'_> {
    /// Adds one cell of corridor at the first door that can head for another.
    #[inline(always)]
    pub(super) fn link<S: Simd>(&mut self, simd: S) -> bool {
        let mut from = 0;
        while let Some((position, target)) = self.open.next_seeker(simd, from) {
            let base = self.base(position);
            let (heading, wanted) = (base.door.direction(), wanted_direction(base.door, target));
            let deck = self.dealer.deck;
            if let Some(exit) = deck.exits.at(heading, base.sides)[wanted as usize]
                && !(self.dealer.is_noting && self.is_marked(position))
            {
                let lane = self.dealer.link(simd, heading, exit);
                self.place_one_cell(Corridor, &deck.pile(Corridor).pieces[lane], base);
                return true;
            }
            from = position + 1;
        }
        self.dealer.jump(self.dealer.deck.link_draws);
        false
    }

    /// `createLoopMapNodeCheck`: keeps some doors for dead ends.
    ///
    /// Most marks change nothing. While the dealer takes notes, each is read only when it does, so
    /// that the others make no branches in the tree.
    #[inline(always)]
    pub(super) fn mark_doors(&mut self) {
        let (dealer, odds) = (&mut self.dealer, self.floor.dead_end_odds);
        if !dealer.is_noting {
            let mut rng = dealer.rng;
            self.open.mark(|| rng.wins(odds));
            dealer.rng = rng;
        } else if let Some(count) = self.open.put_off_marks() {
            dealer.draw_marks(count);
        } else {
            self.open.mark(|| dealer.wins(odds));
        }
    }

    /// Reads a mark that was put off.
    #[cold]
    fn is_marked(&mut self, position: u16) -> bool {
        let odds = self.floor.dead_end_odds;
        (self.open).read_mark(position, |place| self.dealer.is_marked(place, odds))
    }
}

/// [`steer`] for every case: by the door's direction, the target's, and the target's x and z from -2
/// to 2. Farther makes no difference.
static STEERING: [[[Direction; 32]; 4]; 4] = {
    let mut table = [[[North; 32]; 4]; 4];
    let mut case = 0;
    while case < 400 {
        let (door, target, x, z) = (case / 100, case / 25 % 4, case / 5 % 5, case % 5);
        table[door][target][case % 25] = steer(
            Direction::ALL[door],
            Direction::ALL[target],
            x as i32 - 2,
            z as i32 - 2,
        );
        case += 1;
    }
    table
};

/// For the low byte of an offset, which of the five cases it is.
static CASES: [u8; 256] = {
    let mut cases = [0; 256];
    (cases[255], cases[0], cases[1]) = (1, 2, 3);
    let mut offset = 2;
    while offset < 128 {
        cases[offset] = 4;
        offset += 1;
    }
    cases
};

#[inline(always)]
fn wanted_direction(door: OpenDoor, target: OpenDoor) -> Direction {
    let case = |from: u16, to: u16| usize::from(CASES[usize::from(to.wrapping_sub(from) as u8)]);
    let cases = 5 * case(door.x, target.x) + case(door.z, target.z);
    STEERING[door.direction() as usize][target.direction() as usize][cases % 32]
}

/// `getLinkDoorDirection`: the way that the next cell of corridor should lead, from a door facing
/// `straight` to one at (`x`, `z`) facing `target`.
const fn steer(straight: Direction, target: Direction, x: i32, z: i32) -> Direction {
    let (is_level, side, low, high) = match straight {
        North => (z > -2, x, West, East),
        East => (x == 0, z, North, South),
        South => (z == 0, x, West, East),
        West => (x > -2, z, North, South),
    };
    let towards = if side < 0 { low } else { high };
    let target = target as u8;
    match side.abs() {
        0 if is_level && matches!(straight, North) => high,
        0 if is_level || target == low as u8 || target == straight as u8 => low,
        1 if is_level || target == towards as u8 || target == straight.opposite() as u8 => towards,
        0 | 1 => straight,
        _ => towards,
    }
}
