//! Heights from collision, remembered.
//!
//! A waypoint's place in its unit depends on where the unit stands only in its last bits, so the
//! same few points are asked for seed after seed.

use levelwright_cavegen::Ground;

const SLOT_BITS: u32 = 13;

/// A collision's address, and the bits of an x and z.
type Key = (usize, [u32; 2]);

/// The collision that it is asked about must outlive it, as that is told apart by its address.
#[derive(Debug)]
pub(super) struct Floors(Vec<(Key, Option<f32>)>);

impl Floors {
    /// It remembers much only if it is to serve many maps.
    pub fn new() -> Self {
        Self(vec![Default::default()])
    }

    pub fn enlarge(&mut self) {
        self.0.resize(1 << SLOT_BITS, Default::default());
    }

    #[inline]
    pub fn at(&mut self, ground: &dyn Ground, point: [f32; 2]) -> Option<f32> {
        let key @ (address, [x, z]) = (std::ptr::from_ref(ground).addr(), point.map(f32::to_bits));
        let mixed = (u64::from(x) << 32 | u64::from(z)) ^ (address as u64).rotate_left(13);
        let hash = (mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS);
        let index = hash as usize & (self.0.len() - 1);
        let slot = &mut self.0[index];
        if slot.0 != key {
            *slot = (key, ground.floor_at(point[0], point[1]));
        }
        slot.1
    }
}
