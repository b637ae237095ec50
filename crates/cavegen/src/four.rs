//! Four small numbers in a word, so that one step adds or compares them all.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Four(pub u64);

impl Four {
    /// The greatest that can be compared.
    pub const MOST: u16 = 0x7FFF;

    #[inline(always)]
    pub fn new(numbers: [u16; 4]) -> Self {
        Self(bytemuck::cast(numbers))
    }

    #[inline(always)]
    pub fn each(number: u16) -> Self {
        Self(u64::from(number) * 0x0001_0001_0001_0001)
    }

    /// The word that has 1 at a place.
    #[inline(always)]
    pub fn unit(place: usize) -> u64 {
        let mut numbers = [0; 4];
        numbers[place] = 1;
        Self::new(numbers).0
    }

    #[inline(always)]
    pub fn array(self) -> [u16; 4] {
        bytemuck::cast(self.0)
    }

    /// Whether any is at least as great as the other's at its place.
    #[inline(always)]
    pub fn any_reaches(self, other: Self) -> bool {
        let tops = Self::each(Self::MOST + 1).0;
        ((self.0 | tops) - other.0) & tops != 0
    }
}

impl Add for Four {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}
