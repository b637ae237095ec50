//! A sweep that is shared among workers which have no memory in common, as a web page's are.
//!
//! One [`Leader`] and any number of [`Helper`]s start from the same request and the same files. The
//! front cuts the seeds into stretches, gives each helper its own in order, and brings every answer
//! to the leader in order. The leader's lines are then those of [`stream_sweep`](super::stream_sweep).

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::caves::relay::Relay;
use super::caves::{Next, SweepKind, SweepRequest};
use super::{Error, Result, Snapshot, SweepLine, sweep_lines};

/// A sweep that waits for its next message, unless it is over.
struct Paused(Option<Pin<Box<dyn Future<Output = Result<()>>>>>);

impl Paused {
    /// Runs it up to its first batch.
    fn start(sweep: impl Future<Output = Result<()>> + 'static) -> Result<Self> {
        let mut paused = Self(Some(Box::pin(sweep)));
        paused.resume().map(|()| paused)
    }

    fn resume(&mut self) -> Result<()> {
        let context = &mut Context::from_waker(Waker::noop());
        let Some(Poll::Ready(result)) = self.0.as_mut().map(|it| it.as_mut().poll(context)) else {
            return Ok(());
        };
        self.0 = None;
        result
    }
}

/// Gathers a sweep's answers, and reports on them.
pub struct Leader {
    sweep: Paused,
    relay: Arc<Relay>,
    lines: Rc<RefCell<Vec<SweepLine>>>,
}

impl Leader {
    /// Loads the floors. Its first lines say how many seeds there are. `clock` counts seconds.
    pub fn start(
        snapshot: Arc<Snapshot>,
        mut request: SweepRequest,
        clock: fn() -> f64,
    ) -> Result<Self> {
        let relay = request.relay.insert(Relay::for_leader().into()).clone();
        let lines = Rc::new(RefCell::new(Vec::new()));
        let outbox = lines.clone();
        let send = move |line| {
            outbox.borrow_mut().push(line);
            ControlFlow::Continue(())
        };
        let sweep = async move { sweep_lines::stream(&snapshot, request, &clock, &send).await };
        Ok(Self {
            sweep: Paused::start(sweep)?,
            relay,
            lines,
        })
    }

    /// Takes in a helper's answer for the next seeds.
    pub fn absorb(&mut self, answer: String) -> Result<()> {
        self.relay.answer.put(answer);
        self.sweep.resume()
    }

    /// The lines that have not been taken yet.
    pub fn take_lines(&mut self) -> Vec<SweepLine> {
        self.lines.take()
    }

    /// Whether it has made its last report, and wants no more answers.
    pub fn is_over(&self) -> bool {
        self.sweep.0.is_none()
    }
}

/// Tries a sweep's seeds.
pub struct Helper {
    sweep: Paused,
    relay: Arc<Relay>,
}

impl Helper {
    /// Loads the floors.
    pub fn start(snapshot: Arc<Snapshot>, mut request: SweepRequest) -> Result<Self> {
        // Only the leader draws, so only it needs the floors' art.
        match &mut request.ask {
            SweepKind::Search(search) => search.maps = None,
            SweepKind::Best(best) => best.maps = None,
            _ => {}
        }
        let relay = request.relay.insert(Relay::for_helper().into()).clone();
        let sweep = Paused::start(async move {
            let sweep = (snapshot.caves).sweep(request, |_| Ok::<_, Error>(Next::Continue));
            sweep.await.map(drop)
        })?;
        Ok(Self { sweep, relay })
    }

    /// The answer for the seeds at some places, counted from the sweep's first.
    pub fn answer(&mut self, places: Range<u64>) -> Result<String> {
        self.relay.places.put(places);
        self.sweep.resume()?;
        (self.relay.answer.take()).ok_or_else(|| Error::refused("this sweep has no seeds to share"))
    }
}
