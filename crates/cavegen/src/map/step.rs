//! The steps that a [`Dealer`] notes, and how the tree takes them again.

use fearless_simd::Simd;

use super::dealer::Dealer;
use crate::queue::Lanes;
use crate::rng::{Jump, Odds};
use crate::spec::{Direction, UnitKind};

/// Something that the builder had the dealer do, with all that it takes to do it again.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step<'f> {
    Skip(Jump),
    Shuffle(UnitKind),
    /// `draws` only tells how many it spends.
    Demote {
        name: u16,
        draws: u32,
    },
    Regroup(Doors),
    /// `starts` has a bit for each lane whose room has a start.
    FirstRoom {
        starts: u32,
    },
    Pick {
        count: u16,
    },
    Wins(Odds),
    /// `fitting` has a bit for each lane.
    Offer {
        kind: UnitKind,
        fitting: u32,
        draws: &'f Lanes,
    },
    /// `fitting` has a bit for each door.
    FirstDoor {
        count: u8,
        fitting: u64,
    },
    DrawMarks {
        count: u16,
    },
    IsMarked {
        position: u16,
        odds: Odds,
    },
    Link {
        heading: Direction,
        exit: Direction,
    },
    ListStraights {
        are_long: bool,
    },
    PickStraight,
}

/// How many doors are open, as far as the order of the corridors depends on it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Doors {
    Scarce,
    Some,
    Plenty,
}

/// How many of a set of bits are below one.
#[inline(always)]
fn rank(set: u64, bit: usize) -> usize {
    (set & ((1 << bit) - 1)).count_ones() as usize
}

impl<'f> Step<'f> {
    /// Has the dealer do it again, and gives the child that the answer leads to.
    #[inline(always)]
    pub fn take<S: Simd>(self, simd: S, dealer: &mut Dealer<'f>) -> usize {
        match self {
            Self::Skip(jump) => dealer.jump(jump),
            Self::Shuffle(kind) => dealer.shuffle(kind),
            Self::Demote { name, .. } => dealer.demote(name),
            Self::Regroup(doors) => dealer.regroup(simd, doors),
            Self::DrawMarks { count } => dealer.draw_marks(count),
            Self::ListStraights { are_long } => dealer.list_straights(simd, are_long),
            Self::FirstRoom { starts } => {
                return rank(starts.into(), dealer.first_room(simd).unwrap_or(0));
            }
            Self::Pick { count } => return dealer.pick(count),
            Self::Wins(odds) => return dealer.wins(odds).into(),
            Self::Offer {
                kind,
                fitting,
                draws,
            } => {
                return rank(fitting.into(), dealer.offer(simd, kind, fitting, draws));
            }
            Self::FirstDoor { count, fitting } => {
                return rank(fitting, dealer.first_door(count, fitting));
            }
            Self::IsMarked { position, odds } => return dealer.is_marked(position, odds).into(),
            Self::Link { heading, exit } => {
                return rank(
                    dealer.deck.bend(heading, exit).bits,
                    dealer.link(simd, heading, exit),
                );
            }
            Self::PickStraight => return dealer.pick_straight(),
        }
        0
    }

    /// How many children it has, and to which of them an answer leads.
    pub fn branch(self, dealer: &Dealer, answer: usize) -> (usize, usize) {
        let among = |set: u64| (set.count_ones() as usize, rank(set, answer));
        match self {
            Self::FirstRoom { starts } => among(starts.into()),
            Self::Pick { count } => (count.into(), answer),
            Self::Wins(_) | Self::IsMarked { .. } => (2, answer),
            Self::Offer { fitting, .. } => among(fitting.into()),
            Self::FirstDoor { fitting, .. } => among(fitting),
            Self::Link { heading, exit } => among(dealer.deck.bend(heading, exit).bits),
            Self::PickStraight => (dealer.deck.pile(UnitKind::Corridor).pieces.len(), answer),
            _ => (1, 0),
        }
    }

    /// The draws that it spends, unless it makes a choice.
    pub fn draws(self, dealer: &Dealer) -> Option<Jump> {
        let count = match self {
            Self::Skip(jump) => return Some(jump),
            Self::Shuffle(kind) => dealer.deck.pile(kind).pieces.len(),
            Self::Demote { draws, .. } => draws as usize,
            Self::Regroup(Doors::Some) => dealer.deck.corridor_groups.keys(),
            Self::Regroup(_) | Self::ListStraights { .. } => 0,
            Self::DrawMarks { count } => count.into(),
            Self::Pick { count: ..=1 } => 1,
            Self::Wins(odds) if odds.is_certain() => 1,
            Self::IsMarked { odds, .. } if odds.is_certain() => 0,
            Self::PickStraight if !dealer.deck.has_rival_straights() => 1,
            _ => return None,
        };
        Some(Jump::looked_up(count))
    }

    /// Whether, as a step that makes no choice, it leaves nothing for a later one to read either.
    pub fn is_idle(self, dealer: &Dealer) -> bool {
        match self {
            Self::Shuffle(_) | Self::Demote { .. } | Self::Regroup(_) | Self::DrawMarks { .. } => {
                false
            }
            Self::ListStraights { .. } => !dealer.deck.has_rival_straights(),
            _ => true,
        }
    }
}
