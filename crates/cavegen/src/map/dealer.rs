//! Every random choice that goes into a map.
//!
//! The builder sees to the geometry. It never touches the generator or the queues, but asks the
//! dealer, so a map follows from the dealer's answers alone. The [`MapTree`](super::MapTree) rests on
//! that: it has each [`Step`] noted once, and for later seeds only asks the same questions again.

use fearless_simd::Simd;

use super::room_history::RoomHistory;
use super::step::{Doors, Step};
use crate::prepare::{Deck, Selection};
use crate::queue::{Found, Lanes, Queue, Ranking, Search};
use crate::rng::{Jump, Odds, Rng};
use crate::spec::Direction;
use crate::spec::MOST_DOORS;
use crate::spec::UnitKind::{self, Corridor, Room};
use crate::vectors::aside;

#[derive(Debug)]
pub(super) struct Dealer<'f> {
    pub deck: &'f Deck,
    pub is_noting: bool,
    /// Each step with its answer.
    pub notes: Vec<(Step<'f>, usize)>,
    pub rng: Rng,
    /// The draws that share out the enemy quotas, which are made between the first shuffles and the
    /// first room.
    pub quota_draws: Rng,
    pub rooms: RoomHistory,
    queues: [Queue; 3],
    mark_draws: Rng,
    /// The lanes that a replacement is picked from, front first, with their depths.
    straights: Vec<(usize, usize)>,
}

impl<'f> Dealer<'f> {
    pub fn new(deck: &'f Deck) -> Self {
        Self {
            deck,
            is_noting: false,
            notes: Vec::new(),
            rng: Rng::default(),
            quota_draws: Rng::default(),
            rooms: RoomHistory::default(),
            queues: [(); 3].map(|()| Queue::new()),
            mark_draws: Rng::default(),
            straights: Vec::new(),
        }
    }

    /// The step is only made if it is wanted.
    #[inline(always)]
    fn note(&mut self, step: impl FnOnce() -> Step<'f>, answer: usize) -> usize {
        if self.is_noting {
            std::hint::cold_path();
            self.write_down(step(), answer);
        }
        answer
    }

    #[inline(never)]
    fn write_down(&mut self, step: Step<'f>, answer: usize) {
        self.notes.push((step, answer));
    }

    /// Makes the first shuffles, which are the same for every map and so are not noted.
    #[inline(always)]
    pub fn open(&mut self, filler_slots: usize) {
        for (queue, pile) in self.queues.iter_mut().zip(&self.deck.piles) {
            queue.reset(&pile.order);
            queue.back_shuffle(&mut self.rng);
        }
        self.quota_draws = self.rng.defer(filler_slots);
        self.rooms.clear();
    }

    #[inline(always)]
    pub fn jump(&mut self, jump: Jump) {
        self.rng.jump(jump);
        self.note(|| Step::Skip(jump), 0);
    }

    #[inline(always)]
    pub fn pick(&mut self, count: u16) -> usize {
        let index = self.rng.pick(count.into());
        self.note(|| Step::Pick { count }, index)
    }

    #[inline(always)]
    pub fn wins(&mut self, odds: Odds) -> bool {
        let wins = self.rng.wins(odds);
        self.note(|| Step::Wins(odds), wins.into()) == 1
    }

    /// Reorders the queue of dead ends or of corridors, as one has been placed.
    #[inline(always)]
    pub fn shuffle(&mut self, kind: UnitKind) {
        self.queues[kind as usize].back_shuffle(&mut self.rng);
        self.note(|| Step::Shuffle(kind), 0);
    }

    /// [`shuffle`](Self::shuffle) with draws that the caller spends.
    #[inline(always)]
    pub fn shuffle_with(&mut self, kind: UnitKind, mut draws: Rng) {
        self.queues[kind as usize].back_shuffle(&mut draws);
    }

    /// Reorders the queue of rooms, as one has been placed.
    #[inline(always)]
    pub fn demote(&mut self, name: u16) {
        self.rooms.record(name);
        self.rooms.demote_placed_rooms(&mut self.rng);
        let draws = 4 * self.rooms.different_names() as u32;
        self.note(|| Step::Demote { name, draws }, 0);
    }

    /// `setUnitDoorSorting`: junctions go first when open doors are scarce, and last when there are
    /// plenty.
    #[inline(always)]
    pub fn regroup<S: Simd>(&mut self, simd: S, doors: Doors) {
        let groups = &self.deck.corridor_groups;
        let ranking = match doors {
            Doors::Scarce => Ranking::Descending,
            Doors::Some => Ranking::Shuffled(self.rng.defer(groups.keys())),
            Doors::Plenty => Ranking::Ascending,
        };
        self.queues[Corridor as usize].regroup(simd, groups, ranking);
        self.note(|| Step::Regroup(doors), 0);
    }

    /// `getFirstMapUnit`: the lane of the foremost room that has a start.
    #[inline(always)]
    pub fn first_room<S: Simd>(&mut self, simd: S) -> Option<usize> {
        let rooms = self.deck.pile(Room);
        let search = Search {
            flags: &rooms.lacks_start,
            forbidden: 1,
            draws: &rooms.all.draws,
            behind: rooms.pieces.len(),
        };
        let found = self.queues[Room as usize].find(simd, search)?;
        let step = || {
            let lanes = (0..rooms.pieces.len()).filter(|&it| rooms.lacks_start.at(it) == 0);
            let starts = lanes.map(|lane| 1 << lane).sum();
            Step::FirstRoom { starts }
        };
        Some(self.note(step, found.lane.into()))
    }

    /// The next piece worth trying. It spends no draw: once one fits, [`take`](Self::take) does.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, kind: UnitKind, search: Search) -> Option<Found> {
        self.queue(simd, kind).find(simd, search)
    }

    /// Spends the draws of the pieces that were offered before the one that fits. `fitting` gives
    /// the lanes of all that fit.
    #[inline(always)]
    pub fn take(
        &mut self,
        kind: UnitKind,
        selection: &'f Selection,
        found: Found,
        fitting: impl FnOnce() -> u32,
    ) {
        self.rng.skip(found.draws_ahead as usize);
        self.note_offer(kind, fitting, &selection.draws, found);
    }

    #[inline(always)]
    fn note_offer(
        &mut self,
        kind: UnitKind,
        fitting: impl FnOnce() -> u32,
        draws: &'f Lanes,
        found: Found,
    ) -> usize {
        let step = || Step::Offer {
            kind,
            fitting: fitting(),
            draws,
        };
        self.note(step, found.lane.into())
    }

    /// [`find`](Self::find) and [`take`](Self::take), when it is known which lanes fit.
    #[inline(always)]
    pub fn offer<S: Simd>(
        &mut self,
        simd: S,
        kind: UnitKind,
        fitting: u32,
        draws: &'f Lanes,
    ) -> usize {
        let found = self.queue(simd, kind).foremost_of(simd, fitting, draws);
        self.rng.skip(found.draws_ahead as usize);
        self.note_offer(kind, || fitting, draws, found)
    }

    #[inline(always)]
    fn queue<S: Simd>(&mut self, simd: S, kind: UnitKind) -> &mut Queue {
        let queue = &mut self.queues[kind as usize];
        if kind == Room {
            self.rooms.apply(simd, queue, self.deck.pile(Room));
        }
        queue
    }

    /// Shuffles a piece's doors, and gives the first of those that fit.
    #[inline(never)]
    pub fn first_door(&mut self, count: u8, fitting: u64) -> usize {
        let mut doors: [u8; MOST_DOORS] = std::array::from_fn(|door| door as u8);
        self.rng.swap_shuffle(&mut doors[..count.into()]);
        let first = doors.into_iter().find(|&door| fitting >> door & 1 == 1);
        self.note(
            || Step::FirstDoor { count, fitting },
            first.unwrap_or(0).into(),
        )
    }

    /// Spends one draw for each open door, for [`is_marked`](Self::is_marked) to read.
    #[inline(always)]
    pub fn draw_marks(&mut self, count: u16) {
        self.mark_draws = self.rng.defer(count.into());
        self.note(|| Step::DrawMarks { count }, 0);
    }

    #[inline(always)]
    pub fn is_marked(&mut self, position: u16, odds: Odds) -> bool {
        let mut rng = self.mark_draws;
        rng.skip(position.into());
        self.note(|| Step::IsMarked { position, odds }, rng.wins(odds).into()) == 1
    }

    /// The lane of a one-cell corridor that is entered on a heading and left by an exit.
    ///
    /// The game shuffles a copy of all such corridors, and takes the first of the right shape. That
    /// only matters between pieces of the same shape.
    #[inline(always)]
    pub fn link<S: Simd>(&mut self, simd: S, heading: Direction, exit: Direction) -> usize {
        let deck = self.deck;
        match &deck.bend(heading, exit).lanes[..] {
            &[only] => {
                self.jump(deck.link_draws);
                only
            }
            rivals => {
                let queue = &mut self.queues[Corridor as usize];
                let (copied, rng) = (deck.link_piece_count, self.rng);
                let lane = aside(
                    simd,
                    #[inline(always)]
                    move || queue.first_after_swaps(simd, rivals, copied, rng),
                );
                self.rng.jump(deck.link_draws);
                self.note(|| Step::Link { heading, exit }, lane)
            }
        }
    }

    /// Lists the short or the long straights in their present order, to [pick](Self::pick_straight) from.
    #[inline(always)]
    pub fn list_straights<S: Simd>(&mut self, simd: S, are_long: bool) {
        self.straights.clear();
        let lanes = self.deck.straights(are_long);
        for &lane in lanes {
            let depth = if lanes.len() > 1 {
                self.queues[Corridor as usize].depth(simd, lane)
            } else {
                0
            };
            let place = self.straights.partition_point(|&(_, other)| other > depth);
            self.straights.insert(place, (lane, depth));
        }
        self.note(|| Step::ListStraights { are_long }, 0);
    }

    #[inline(always)]
    pub fn pick_straight(&mut self) -> usize {
        let (lane, _) = self.straights[self.rng.pick(self.straights.len())];
        self.note(|| Step::PickStraight, lane)
    }
}
