//! What kind of piece it is, in one byte.

use crate::spec::UnitKind;

/// What passes over a whole map ask of each unit, as bits, so that they need not look at its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits(u8);

impl Traits {
    /// A unit that has been removed has none.
    pub const NONE: Self = Self(0);
    pub const DEAD_END: Self = Self::of(UnitKind::DeadEnd);
    pub const ROOM: Self = Self::of(UnitKind::Room);
    pub const CORRIDOR: Self = Self::of(UnitKind::Corridor);
    /// A dead end or corridor whose name starts with `item`, which lets it hold things.
    pub const HOLDS_ITEMS: Self = Self(8);
    /// A one-cell straight corridor, two of which can merge.
    pub const SHORT_STRAIGHT: Self = Self(16);
    /// Not a room, and with two doors that each have one link, to the other.
    pub const PASSAGE: Self = Self(32);

    pub const fn of(kind: UnitKind) -> Self {
        Self(1 << kind as u8)
    }

    pub const fn with_if(self, other: Self, condition: bool) -> Self {
        Self(self.0 | (other.0 * condition as u8))
    }

    /// A table of a value for each [`UnitKind`], to be indexed by [`kind_bits`](Self::kind_bits).
    #[inline(always)]
    pub fn by_kind([dead_end, room, corridor]: [i32; 3]) -> [i32; 8] {
        [0, dead_end, room, 0, corridor, 0, 0, 0]
    }

    #[inline(always)]
    pub fn kind_bits(self) -> usize {
        usize::from(self.0 % 8)
    }

    #[inline(always)]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub fn is_alcove(self) -> bool {
        const ALCOVE: u8 = Traits::DEAD_END.0 | Traits::HOLDS_ITEMS.0;
        self.0 & ALCOVE == ALCOVE
    }
}
