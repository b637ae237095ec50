//! Keeps a shortcut from being tried on every seed where it seldom tells.

#[derive(Clone, Copy, Debug)]
pub(super) struct Credit(i32);

impl Credit {
    /// A try that tells saves about as much as four cost. A seed that is not tried earns 1.
    const COST: i32 = 16;
    const GAIN: i32 = 4 * Self::COST;
    const FULL: i32 = 256 * Self::COST;

    #[inline]
    pub fn allows_a_try(&mut self) -> bool {
        self.0 += i32::from(self.0 < 0);
        self.0 >= 0
    }

    #[inline]
    pub fn settle(&mut self, has_told: bool) {
        self.0 = Self::FULL.min(self.0 - Self::COST + Self::GAIN * i32::from(has_told));
    }
}

impl Default for Credit {
    fn default() -> Self {
        Self(Self::FULL)
    }
}

/// One for each such shortcut.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Credits {
    pub flight: Credit,
    pub outlook: Credit,
}
