//! What a sweep tells its caller on the way, and what the caller may answer.

use std::ops::ControlFlow;

use serde::Serialize;

use super::{Cell, Match, SweepReport};
use crate::api::caves::Notice;
use crate::caves::{Answer, Origin};

/// News of a running sweep.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum SweepEvent {
    /// Something to tell the user.
    Notice(Notice),
    /// The floors are loaded, and the first seeds are about to be tried.
    Started {
        /// How many there are, unless they are still arriving.
        total: Option<u64>,
    },
    /// More seeds have been tried. Any matches among them follow.
    Progress {
        /// How many in all.
        tested: u64,
        /// Whether the latest come from a checkpoint, and so took no time.
        is_saved: bool,
    },
    /// The next seeds that a search or a ranking has found.
    Matches {
        /// At least one.
        matches: Vec<Match>,
    },
    /// The headings of a table, before its rows.
    #[serde(skip)]
    Columns {
        /// The first is `seed`.
        names: Vec<String>,
    },
    /// The next rows of a table.
    #[serde(skip)]
    Rows {
        /// Each has a cell for each column.
        rows: Vec<Vec<Cell>>,
    },
    /// What has been found out so far.
    Report(SweepReport),
}

/// What a sweep is to do after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on.
    Continue,
    /// Go on, but follow this [`SweepEvent::Progress`] with a [`SweepEvent::Report`].
    Report,
    /// Try no more seeds.
    Stop,
}

/// Gathers one kind of answer, part by part in the order of the seeds.
pub(super) trait Tally {
    type Answer: Answer;

    /// Takes in the next part, and breaks if no more are wanted.
    fn add(&mut self, part: Self::Answer, events: &mut Events) -> ControlFlow<()>;

    /// The report on the parts so far.
    fn report(&self) -> SweepReport;
}

/// Adds a part to the sum of those before it, if there were any.
pub(super) fn absorb<A: Answer>(total: &mut Option<A>, part: A) {
    match total {
        Some(total) => total.absorb(part),
        None => *total = Some(part),
    }
}

/// The way to the caller.
pub(super) struct Events<'a> {
    listen: &'a mut dyn FnMut(SweepEvent) -> Next,
    tested: u64,
    is_stopped: bool,
}

impl<'a> Events<'a> {
    pub fn new(listen: &'a mut dyn FnMut(SweepEvent) -> Next) -> Self {
        Self {
            listen,
            tested: 0,
            is_stopped: false,
        }
    }

    pub fn send(&mut self, event: SweepEvent) -> Next {
        let next = (self.listen)(event);
        self.is_stopped |= next == Next::Stop;
        next
    }

    pub fn notify(&mut self, notices: impl IntoIterator<Item = Notice>) {
        for notice in notices {
            self.send(SweepEvent::Notice(notice));
        }
    }

    /// Breaks once the caller has answered any event with [`Next::Stop`].
    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Gives `tally` the next part, and the caller the news.
    pub fn feed<T: Tally>(
        &mut self,
        tally: &mut T,
        part: T::Answer,
        origin: Origin,
    ) -> ControlFlow<()> {
        self.tested += part.tested();
        let next = self.send(SweepEvent::Progress {
            tested: self.tested,
            is_saved: origin == Origin::Saved,
        });
        tally.add(part, self)?;
        if next == Next::Report {
            self.send(SweepEvent::Report(tally.report()));
        }
        self.flow()
    }
}
