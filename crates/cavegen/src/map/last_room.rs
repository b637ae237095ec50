//! The last room, which is placed by degrees, since a search that asks only about rooms ends with it.

use super::MapBuilder;
use crate::spec::UnitKind::Room;
use crate::vectors::with_vectors;

/// How far the placing of the last room has come, or is to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastRoom {
    /// When its turn comes, it is enough to know that there is one.
    ToBeCounted,
    /// Some room fits at the open door at this position, and nothing has been drawn for it.
    Counted(u16),
    /// It is the newest unit, and has not met the others' doors.
    Loose,
    /// Nothing is put off.
    Settled,
}

impl MapBuilder<'_> {
    /// How many rooms there are, chosen or not.
    #[inline]
    pub fn room_count(&self) -> usize {
        (self.floor.spec.rooms.max(0) - self.rooms_wanted) as usize
    }

    /// Counts a room if any fits at the open door at a position. Which comes first takes far longer to
    /// find out.
    #[inline(never)]
    pub(super) fn count_last_room(&mut self, position: u16) -> bool {
        let base = self.base(position);
        let fits = self.dealer.deck.pile(Room).pieces.iter().any(|room| {
            let mut approaches = room.approaches[base.door.direction() as usize].iter();
            approaches
                .any(|it| (self.grid).is_clear_of(&room.footprint.clashes, base.slot - it.slot))
        });
        if fits {
            (self.last_room, self.rooms_wanted) = (LastRoom::Counted(position), 0);
        }
        fits
    }

    /// Finds out which room it is that has only been counted, if there is one.
    #[inline]
    pub fn choose_last_room(&mut self) {
        if let LastRoom::Counted(position) = self.last_room {
            (self.last_room, self.rooms_wanted) = (LastRoom::Settled, 1);
            let rooms = &self.dealer.deck.pile(Room).all;
            with_vectors!(self.level, simd => self.place_foremost_room(simd, rooms, position));
        }
    }
}
