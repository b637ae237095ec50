//! When the tree is worth walking. A floor with endless maps must not pay for it.

/// Seeds that are built before the tree starts, so that a few layouts pay nothing for it.
const PRELUDE: u32 = 64;
/// A walk gives the whole map, which is more work than to build only the rooms. So the tree starts only
/// if one seed in so many has needed its whole map.
const SEEDS_A_WHOLE_MAP: u32 = 8;
const LONGEST_PRELUDE: u32 = 4096;
/// The tree is judged after every so many walks.
const WINDOW: u32 = 512;

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Patience {
    Prelude {
        seeds: u32,
        whole_maps: u32,
    },
    /// The counts are of this window.
    Walking {
        walks: u32,
        misses: u32,
    },
    #[default]
    GivenUp,
}

impl Patience {
    pub const FRESH: Self = Self::Prelude {
        seeds: 0,
        whole_maps: 0,
    };
    const NEW_WINDOW: Self = Self::Walking {
        walks: 0,
        misses: 0,
    };

    /// Goes on to the next seed. `fullness` tells, from 0 to 1, how full the tree is.
    #[inline]
    pub fn next_seed(&mut self, fullness: impl FnOnce() -> f32) {
        *self = match *self {
            Self::Walking {
                walks: WINDOW,
                misses,
            } => Self::judge(misses, fullness()),
            Self::Walking { .. } | Self::GivenUp => return,
            Self::Prelude {
                seeds: LONGEST_PRELUDE,
                ..
            } => Self::GivenUp,
            Self::Prelude {
                seeds: seeds @ PRELUDE..,
                whole_maps,
            } if whole_maps * SEEDS_A_WHOLE_MAP >= seeds => Self::NEW_WINDOW,
            Self::Prelude { seeds, whole_maps } => Self::Prelude {
                seeds: seeds + 1,
                whole_maps,
            },
        };
    }

    /// Enough walks must succeed, and the fuller the tree, the more.
    #[cold]
    fn judge(misses: u32, fullness: f32) -> Self {
        let hits = 1.0 - misses as f32 / WINDOW as f32;
        match hits >= 0.1_f32.max(0.7 * fullness.sqrt()) {
            true => Self::NEW_WINDOW,
            false => Self::GivenUp,
        }
    }

    #[inline]
    pub fn is_walking(self) -> bool {
        matches!(self, Self::Walking { .. })
    }

    #[inline]
    pub fn count_whole_map(&mut self) {
        if let Self::Prelude { whole_maps, .. } = self {
            *whole_maps += 1;
        }
    }

    #[inline]
    pub fn count_walk(&mut self, has_missed: bool) {
        if let Self::Walking { walks, misses } = self {
            *walks += 1;
            *misses += u32::from(has_missed);
        }
    }
}
