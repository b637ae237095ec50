//! The pieces that a map is built from, sorted and grouped as the builder asks for them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Piece;
use super::closing::{ByFront, Closers};
use crate::grid::{Footprint, Sides, Stencil};
use crate::queue::{Groups, Lanes, Order};
use crate::rng::Jump;
use crate::spec::{Direction, MOST_DOORS, SpawnType, UnitKind};

#[derive(Debug)]
pub(crate) struct Deck {
    /// By [`UnitKind`].
    pub piles: [Pile; 3],
    /// The most doors that any piece has.
    pub most_doors: usize,
    /// How many pieces are one-cell corridors with two doors. They take the first corridor lanes.
    pub link_piece_count: usize,
    /// Spends the draws of a shuffle of those.
    pub link_draws: Jump,
    /// Those pieces, by the way that they are entered and the way that they are left.
    bends: [[Bend; 4]; 4],
    /// For the way that a link is wanted to lead, the way that it can: that one, or else straight on.
    pub exits: ByFront<[Option<Direction>; 4]>,
    pub closers: ByFront<Option<Closers>>,
    /// The corridors by their number of doors.
    pub corridor_groups: Groups,
    /// The lane of the upright turn of each one-cell straight corridor, and of each two-cell one.
    straights: [Vec<usize>; 2],
    /// Whether small pieces can close any door, so that closing never adds a room.
    pub closes_without_rooms: bool,
}

/// The one-cell corridors that have the same two doors.
#[derive(Debug)]
pub(crate) struct Bend {
    pub lanes: Vec<usize>,
    /// A bit for each, in a [short](Pile::is_short) pile.
    pub bits: u64,
    /// What must not border their cell.
    clashes: Sides,
}

/// The pieces of one kind, each with a lane in that kind's queue.
#[derive(Debug)]
pub(crate) struct Pile {
    /// The piece in each lane.
    pub pieces: Vec<Arc<Piece>>,
    /// The order before any shuffle.
    pub order: Order,
    /// 1 for each lane whose piece has no start spot.
    pub lacks_start: Lanes,
    /// Every piece.
    pub all: Selection,
    /// The pieces by door count, fewest first.
    pub groups: Vec<Selection>,
    by_name: Vec<Vec<usize>>,
}

/// Some of a pile's pieces, which are offered together.
#[derive(Debug)]
pub(crate) struct Selection {
    /// For an open door facing each way, what rules out each lane's piece at a glance.
    pub ruled_out_by: [Lanes; 4],
    /// The draws that offering each lane's piece takes; none for other lanes.
    pub draws: Lanes,
    /// Spends the draws of all of them.
    pub all_draws: Jump,
    /// For an open door facing each way, what rules out all of the pieces, around the cell in front.
    pub core: [Stencil; 4],
    /// For each [`Sides`], whether any of the pieces might cover a cell with them.
    might_cover: [bool; 256],
}

impl Deck {
    pub fn new(pieces: &[Arc<Piece>], keep: impl Fn(&Piece) -> bool) -> Self {
        let piece = |id: u16| &*pieces[usize::from(id)];
        let kept = (0..pieces.len() as u16).filter(|&id| keep(piece(id)));
        let sorted = sort_as_the_game_does(kept.collect(), |id| {
            (
                piece(id).size.x() * piece(id).size.z(),
                piece(id).doors.len(),
            )
        });
        let piles = [UnitKind::DeadEnd, UnitKind::Room, UnitKind::Corridor].map(|kind| {
            Pile::new(
                pieces,
                sorted
                    .iter()
                    .copied()
                    .filter(|&id| piece(id).kind == kind)
                    .collect(),
            )
        });
        let corridors = &piles[UnitKind::Corridor as usize].pieces;
        let corridor_lanes = |test: &dyn Fn(&Piece) -> bool| -> Vec<usize> {
            (0..corridors.len())
                .filter(|&lane| test(&corridors[lane]))
                .collect()
        };
        let bends = Direction::ALL.map(|heading| {
            Direction::ALL.map(|exit| {
                let doors = Sides::door(heading.opposite()).with(Sides::door(exit));
                let lanes = corridor_lanes(&|piece| {
                    piece.is_link() && piece.footprint.is_one_cell_with_doors(doors)
                });
                Bend {
                    bits: lanes.iter().fold(0, |bits, lane| bits | 1 << (lane % 64)),
                    lanes,
                    clashes: doors.clashing_with_doors(),
                }
            })
        });
        let most_doors = sorted
            .iter()
            .map(|&id| piece(id).doors.len())
            .max()
            .unwrap_or(0);
        let door_counts = corridors.iter().step_by(4).map(|piece| piece.door_count);
        let closes_without_rooms = Sides::door_patterns().all(|doors| {
            sorted.iter().any(|&id| {
                !piece(id).is_room() && piece(id).footprint.is_one_cell_with_doors(doors)
            })
        });
        let link_piece_count = corridor_lanes(&Piece::is_link).len();
        let exits = ByFront::new(|heading, sides| {
            let fits = |&exit: &Direction| {
                let bend: &Bend = &bends[heading as usize][exit as usize];
                !bend.lanes.is_empty() && !sides.has_any(bend.clashes)
            };
            Direction::ALL.map(|wanted| [wanted, heading].into_iter().find(fits))
        });
        Self {
            exits,
            closers: ByFront::new(|heading, sides| Closers::find(&piles, heading, sides)),
            most_doors,
            link_piece_count,
            link_draws: Jump::over(link_piece_count as u32),
            bends,
            corridor_groups: Groups::new(door_counts.collect(), most_doors),
            straights: [1, 2].map(|length| corridor_lanes(&|it| it.is_upright_straight(length))),
            closes_without_rooms,
            piles,
        }
    }

    #[inline]
    pub fn pile(&self, kind: UnitKind) -> &Pile {
        &self.piles[kind as usize]
    }

    #[inline]
    pub fn straights(&self, are_long: bool) -> &[usize] {
        &self.straights[usize::from(are_long)]
    }

    /// Whether a rewrite can have more than one straight to pick from.
    pub fn has_rival_straights(&self) -> bool {
        self.straights.iter().any(|lanes| lanes.len() > 1)
    }

    #[inline]
    pub fn bend(&self, heading: Direction, exit: Direction) -> &Bend {
        &self.bends[heading as usize][exit as usize]
    }
}

impl Pile {
    fn new(all_pieces: &[Arc<Piece>], order: Vec<u16>) -> Self {
        let piece = |id: &u16| &*all_pieces[usize::from(*id)];
        let mut pieces = order.clone();
        pieces.sort_by_key(|id| (!piece(id).is_link(), *id));
        let in_lanes: Vec<&Piece> = pieces.iter().map(piece).collect();
        let mut lane_of = vec![0; all_pieces.len()];
        let mut by_name = vec![Vec::new(); all_pieces.len() / 4];
        for (lane, id) in pieces.iter().enumerate() {
            lane_of[usize::from(*id)] = lane;
            by_name[usize::from(piece(id).name)].push(lane);
        }
        let is_present = |doors: &usize| in_lanes.iter().any(|piece| piece.doors.len() == *doors);
        let door_counts = (1..=MOST_DOORS).filter(is_present);
        let groups = door_counts
            .map(|doors| Selection::new(&in_lanes, |piece| piece.doors.len() == doors))
            .collect();
        let order: Vec<usize> = order.iter().map(|&id| lane_of[usize::from(id)]).collect();
        Self {
            order: Order::new(&order),
            lacks_start: Lanes::new(
                in_lanes
                    .iter()
                    .map(|piece| piece.spots(SpawnType::Start).is_empty().into()),
                1,
            ),
            all: Selection::new(&in_lanes, |_| true),
            groups,
            by_name,
            pieces: (pieces.iter())
                .map(|&id| Arc::clone(&all_pieces[usize::from(id)]))
                .collect(),
        }
    }

    /// Whether a word has a bit for each lane.
    pub fn is_short(&self) -> bool {
        self.pieces.len() <= u32::BITS as usize
    }

    #[inline]
    pub fn lanes_named(&self, name: u16) -> &[usize] {
        &self.by_name[usize::from(name)]
    }
}

impl Selection {
    fn new(pieces: &[&Piece], includes: impl Fn(&Piece) -> bool) -> Self {
        let by_lane = |value: &dyn Fn(&Piece) -> u8, otherwise: u8| {
            let values = pieces.iter().map(|piece| {
                if includes(piece) {
                    value(piece)
                } else {
                    otherwise
                }
            });
            Lanes::new(values, otherwise)
        };
        let selected: Vec<&Piece> = pieces
            .iter()
            .copied()
            .filter(|piece| includes(piece))
            .collect();
        let mut clashes: Vec<Sides> = selected
            .iter()
            .flat_map(|piece| piece.ruled_out_by)
            .collect();
        clashes.sort_by_key(|sides| sides.bits());
        clashes.dedup();
        Self {
            core: Direction::ALL.map(|facing| {
                Footprint::common_clashes(selected.iter().flat_map(|piece| {
                    let approaches = piece.approaches[facing as usize].iter();
                    approaches.map(|approach| (&piece.footprint, approach.cell))
                }))
            }),
            ruled_out_by: std::array::from_fn(|facing| {
                by_lane(
                    &|piece| piece.ruled_out_by[facing].bits(),
                    Sides::FILLED.bits(),
                )
            }),
            draws: by_lane(&|piece| piece.doors.len() as u8, 0),
            all_draws: Jump::over(
                selected
                    .iter()
                    .map(|piece| u32::from(piece.door_count))
                    .sum(),
            ),
            might_cover: std::array::from_fn(|cell| {
                clashes.iter().any(|clash| clash.bits() & cell as u8 == 0)
            }),
        }
    }

    #[inline]
    pub fn might_cover(&self, cell: Sides) -> bool {
        self.might_cover[usize::from(cell.bits())]
    }
}

/// `memMapListSorting`, which is not stable: an item with a smaller one anywhere behind it goes to
/// the very end.
fn sort_as_the_game_does<K: Ord>(items: Vec<u16>, key: impl Fn(u16) -> K) -> Vec<u16> {
    let mut ascending: Vec<K> = items.iter().map(|&item| key(item)).collect();
    ascending.sort();
    let mut waiting = VecDeque::from(items);
    let mut sorted = Vec::with_capacity(waiting.len());
    while let Some(item) = waiting.pop_front() {
        if key(item) > ascending[sorted.len()] {
            waiting.push_back(item);
        } else {
            sorted.push(item);
        }
    }
    sorted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_passed_over_lands_behind_its_equals() {
        let sizes = [2, 1, 2];
        assert_eq!(
            sort_as_the_game_does(vec![0, 1, 2], |item| sizes[usize::from(item)]),
            [1, 2, 0]
        );
    }
}
