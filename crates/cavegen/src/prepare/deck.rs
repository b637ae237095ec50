//! The pieces that a map is built from, sorted and grouped as the builder asks for them.

use std::collections::VecDeque;

use super::Piece;
use crate::map::Sides;
use crate::{Direction, UnitKind};

#[derive(Debug)]
pub(crate) struct Deck {
    /// The piece numbers of each [`UnitKind`], before any shuffle.
    pub queues: [Vec<u16>; 3],
    /// Each kind's pieces by door count, fewest first.
    pub door_groups: [Vec<DoorGroup>; 3],
    /// The most doors that any piece has.
    pub most_doors: usize,
    /// How many pieces are one-cell corridors with two doors.
    pub link_piece_count: usize,
    /// Those pieces, by the directions of their doors, in either order.
    link_pieces: [[Vec<u16>; 4]; 4],
    /// The upright turn of each one-cell straight corridor.
    pub short_straights: Vec<u16>,
    /// The upright turn of each two-cell straight corridor.
    pub long_straights: Vec<u16>,
    /// Whether small pieces can close any door, so that closing never adds a room.
    pub closes_without_rooms: bool,
}

/// The pieces of one kind that have the same number of doors.
#[derive(Debug)]
pub(crate) struct DoorGroup {
    pub doors: usize,
    pub pieces: Vec<u16>,
}

impl Deck {
    pub fn new(pieces: &[Piece], keep: impl Fn(&Piece) -> bool) -> Self {
        let piece = |id: u16| &pieces[usize::from(id)];
        let kept = (0..pieces.len() as u16).filter(|&id| keep(piece(id)));
        let sorted = sort_as_the_game_does(kept.collect(), |id| {
            (piece(id).width * piece(id).depth, piece(id).doors.len())
        });
        let select = |from: &[u16], test: &dyn Fn(&Piece) -> bool| -> Vec<u16> {
            from.iter().copied().filter(|&id| test(piece(id))).collect()
        };
        let most_doors = sorted
            .iter()
            .map(|&id| piece(id).doors.len())
            .max()
            .unwrap_or(0);
        let queues = [UnitKind::DeadEnd, UnitKind::Room, UnitKind::Corridor]
            .map(|kind| select(&sorted, &|piece| piece.kind == kind));
        let door_groups = queues.each_ref().map(|queue| {
            (1..=most_doors)
                .map(|doors| DoorGroup {
                    doors,
                    pieces: select(queue, &|piece| piece.doors.len() == doors),
                })
                .filter(|group| !group.pieces.is_empty())
                .collect()
        });
        let corridors = &queues[UnitKind::Corridor as usize];
        let links = select(corridors, &|piece| {
            piece.is_one_cell() && piece.doors.len() == 2
        });
        let link_pieces = Direction::ALL.map(|first| {
            Direction::ALL.map(|second| {
                select(&links, &|piece| {
                    let directions = [piece.doors[0].direction, piece.doors[1].direction];
                    directions == [first, second] || directions == [second, first]
                })
            })
        });
        let small = select(&sorted, &|piece| piece.is_one_cell() && !piece.is_room());
        let closes_without_rooms = Sides::door_patterns().all(|sides| {
            small
                .iter()
                .any(|&id| piece(id).footprint.is_one_cell_with_doors(sides))
        });
        Self {
            door_groups,
            most_doors,
            link_piece_count: links.len(),
            link_pieces,
            short_straights: select(corridors, &|piece| piece.is_upright_straight(1)),
            long_straights: select(corridors, &|piece| piece.is_upright_straight(2)),
            closes_without_rooms,
            queues,
        }
    }

    /// The one-cell corridors whose two doors face these ways.
    #[inline]
    pub fn link_pieces(&self, first: Direction, second: Direction) -> &[u16] {
        &self.link_pieces[first as usize][second as usize]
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
        let sizes = [2, 1, 2, 1];
        assert_eq!(
            sort_as_the_game_does(vec![0, 1, 2], |item| sizes[usize::from(item)]),
            [1, 2, 0]
        );
    }
}
