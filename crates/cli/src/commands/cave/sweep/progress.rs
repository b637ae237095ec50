//! The progress bar. It is on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{
    HumanCount, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressState, ProgressStyle,
};
use levelwright::api::caves::SweepEvent;

use crate::commands::cave::remarks;

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(400);
const WITH_END: &str = "{percent:>3}% {wide_bar} {human_pos} seeds, {rate}/s, {eta} left{msg}";
const ENDLESS: &str = "{spinner} {human_pos} seeds, {rate}/s{msg}";

pub struct Progress {
    bar: ProgressBar,
    shows_at: Option<Instant>,
    found: u64,
}

impl Progress {
    /// It shows nothing before the sweep starts.
    pub fn new() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            shows_at: None,
            found: 0,
        }
    }

    /// Shows an event that every kind of sweep has, and passes over any other.
    pub fn follow(&mut self, event: SweepEvent) {
        match event {
            SweepEvent::Notice(notice) => self.bar.suspend(|| remarks::tell(notice)),
            SweepEvent::Started { total } => self.start(total),
            SweepEvent::Progress { tested, is_saved } => self.advance(tested, is_saved),
            _ => {}
        }
    }

    fn start(&mut self, total: Option<u64>) {
        let style = ProgressStyle::with_template(if total.is_some() { WITH_END } else { ENDLESS });
        let style = style.expect("the templates are constants").with_key(
            "rate",
            |state: &ProgressState, text: &mut dyn std::fmt::Write| {
                let _ = write!(text, "{}", HumanCount(state.per_sec() as u64));
            },
        );
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        self.bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        self.shows_at = Some(Instant::now() + DELAY);
    }

    fn advance(&mut self, tested: u64, is_saved: bool) {
        self.bar.set_position(tested);
        if is_saved {
            // An earlier run's seeds say nothing of this one's speed.
            self.bar.reset_eta();
        } else if self
            .shows_at
            .take_if(|time| *time <= Instant::now())
            .is_some()
        {
            self.bar
                .set_draw_target(ProgressDrawTarget::stderr_with_hz(5));
        }
    }

    /// Adds to the number of matches that it shows.
    pub fn found(&mut self, more: usize) {
        self.found += more as u64;
        self.bar
            .set_message(format!(", {} found", HumanCount(self.found)));
    }

    /// Takes the bar off the screen while results are printed there.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        if io::stdout().is_terminal() {
            self.bar.suspend(print)
        } else {
            print()
        }
    }
}
