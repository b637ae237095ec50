//! A limit on work that could otherwise cost far more than it saves.

/// The steps that are left. One is about 50 ns, or a tenth of a small floor's layout.
#[derive(Clone, Copy, Debug)]
pub struct Effort(pub usize);

impl Effort {
    /// `None` once there are too few, which is the time to give up.
    #[must_use]
    pub fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.checked_sub(steps)?;
        Some(())
    }
}
