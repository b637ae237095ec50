//! What a round that links or closes a door comes to, by what borders the cell in front of it.

use super::Pile;
use crate::grid::Sides;
use crate::queue::Lanes;
use crate::rng::Jump;
use crate::spec::{Direction, UnitKind};

/// The first pieces that can close a door, where all of them are of one cell and in a short queue.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closers {
    pub kind: UnitKind,
    /// Their index among the pile's groups.
    group: u8,
    /// A bit for each of their lanes.
    pub lanes: u32,
    /// Spends the draws of the groups that are offered before them.
    pub wasted: Jump,
}

impl Closers {
    pub fn find(piles: &[Pile; 3], heading: Direction, sides: Sides) -> Option<Self> {
        let mut wasted = sides.can_be_faced(heading).then_some(Jump::NONE)?;
        for kind in [UnitKind::DeadEnd, UnitKind::Corridor] {
            let pile = Some(&piles[kind as usize]).filter(|it| it.is_short())?;
            for (group, selection) in (0..).zip(&pile.groups) {
                let flags = &selection.ruled_out_by[heading as usize];
                let passing = (0..pile.pieces.len()).filter(|&it| flags.at(it) & sides.bits() == 0);
                let lanes = passing.clone().fold(0, |lanes, it| lanes | 1 << it);
                if lanes != 0 {
                    let are_small = passing.into_iter().all(|it| pile.pieces[it].is_one_cell());
                    return are_small.then_some(Self {
                        kind,
                        group,
                        lanes,
                        wasted,
                    });
                }
                wasted = wasted.then(selection.all_draws);
            }
        }
        None
    }

    #[inline(always)]
    pub fn draws(self, pile: &Pile) -> &Lanes {
        &pile.groups[usize::from(self.group)].draws
    }
}

/// A value for each direction of an open door and each [`Sides`] of the cell that it faces.
#[derive(Debug)]
pub(crate) struct ByFront<T>(Box<[[T; 256]; 4]>);

impl<T> ByFront<T> {
    pub fn new(value_of: impl Fn(Direction, Sides) -> T) -> Self {
        Self(Box::new(Direction::ALL.map(|heading| {
            std::array::from_fn(|bits| value_of(heading, Sides(bits as u8)))
        })))
    }

    #[inline(always)]
    pub fn at(&self, heading: Direction, sides: Sides) -> &T {
        &self.0[heading as usize][usize::from(sides.bits())]
    }
}
