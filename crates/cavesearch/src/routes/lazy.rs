//! A network for questions that may never need one.

use levelwright_cavegen::steps::{Phase, Stepper};

use super::{Atlas, Network, Routes};

/// It is made when it is first wanted, and turned to each layout when it is first wanted for that.
#[derive(Debug)]
pub(crate) struct LazyNetwork<'f> {
    network: Option<Network<'f>>,
    /// The atlas, until there is a network to hold it.
    atlas: Atlas,
    /// If it has been turned to this layout, whether the gates had been placed by then.
    has_gates: Option<bool>,
}

impl<'f> LazyNetwork<'f> {
    pub fn new(atlas: Atlas) -> Self {
        Self {
            network: None,
            atlas,
            has_gates: None,
        }
    }

    #[inline]
    pub fn of(&mut self, routes: &'f Routes, stepper: &Stepper) -> &mut Network<'f> {
        let network = self.network.get_or_insert_with(|| {
            let mut network = Network::new(routes);
            network.atlas = std::mem::take(&mut self.atlas);
            network
        });
        let has_gates = stepper.has_done(Phase::Gates);
        let is_same = std::ptr::eq(network.graph.routes, routes);
        if self.has_gates.replace(has_gates) != Some(has_gates) || !is_same {
            network.turn_to(routes, stepper);
        }
        network
    }

    /// The next layout is another.
    #[inline]
    pub fn reset(&mut self) {
        self.has_gates = None;
    }

    pub fn atlas(&mut self) -> &mut Atlas {
        (self.network.as_mut()).map_or(&mut self.atlas, |network| &mut network.atlas)
    }
}
