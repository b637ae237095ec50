use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;

/// Lists the seeds that it is asked about.
#[derive(Default)]
struct Echo {
    asked: AtomicU64,
    panics_on: Option<Seed>,
}

impl Answer for Vec<Seed> {
    fn tested(&self) -> u64 {
        self.len() as u64
    }

    fn absorb(&mut self, later: Self) {
        self.extend(later);
    }
}

impl Question for Echo {
    type Answer = Vec<Seed>;

    fn blank(&self) -> Vec<Seed> {
        Vec::new()
    }

    fn worker(&self) -> impl FnMut(&[Seed], &mut Vec<Seed>) {
        |seeds, answer| {
            assert!(self.panics_on.is_none_or(|seed| !seeds.contains(&seed)));
            self.asked.fetch_add(seeds.len() as u64, Ordering::Relaxed);
            answer.extend(seeds);
        }
    }
}

fn on(threads: usize, sweep: Sweep) -> Sweep {
    sweep.threads(NonZeroUsize::new(threads))
}

#[test]
fn every_seed_is_answered_once_and_in_order_on_any_number_of_threads() {
    let expected: Vec<Seed> = (7..300_010).map(Seed::new).collect();
    let text: String = expected.iter().map(|seed| format!("{seed}\n")).collect();
    for threads in [1, 2, 7] {
        let range = Sweep::new(Seeds::Range {
            first: Seed::new(7),
            count: 300_003,
        });
        let stream = Sweep::streaming(SeedList::new(io::Cursor::new(text.clone()))).unwrap();
        for sweep in [range, stream] {
            assert!(on(threads, sweep).ask(&Echo::default()).unwrap() == expected);
        }
    }
}

#[test]
fn a_shard_resumes_where_it_stopped() {
    let sweep = Sweep::of_shard("0..C".parse().unwrap(), "2/3".parse().unwrap(), 1);
    assert_eq!(
        sweep.ask(&Echo::default()).unwrap(),
        [5, 6, 7].map(Seed::new)
    );
}

#[test]
fn workers_wait_for_a_slow_reader_and_stop_when_it_does() {
    let echo = Echo::default();
    let ending = on(3, Sweep::new(Seeds::ALL)).ask_in_parts(&echo, |part| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        ControlFlow::Break(part[0])
    });
    assert_eq!(ending.unwrap(), ControlFlow::Break(Seed::new(0)));
    assert!(echo.asked.into_inner() < 1 << 21);
}

#[test]
fn a_stream_is_answered_and_can_be_stopped_while_its_input_stays_open() {
    let (reader, mut writer) = io::pipe().unwrap();
    writer.write_all(b"0x2A\n").unwrap();
    let sweep = on(2, Sweep::streaming(SeedList::new(reader)).unwrap());
    let ending = sweep.ask_in_parts(&Echo::default(), ControlFlow::Break);
    assert_eq!(ending.unwrap(), ControlFlow::Break(vec![Seed::new(42)]));
}

#[test]
fn seeds_before_a_bad_line_are_answered() {
    let sweep = on(
        2,
        Sweep::streaming(SeedList::new(&b"1\n2\nthree\n4\n"[..])).unwrap(),
    );
    let mut seen = Vec::new();
    let ending = sweep.ask_in_parts(&Echo::default(), |part| {
        seen.extend(part);
        ControlFlow::<()>::Continue(())
    });
    assert!(ending.unwrap_err().to_string().contains("line 3"));
    assert_eq!(seen, [1, 2].map(Seed::new));
}

#[test]
#[should_panic = "a scoped thread panicked"]
fn a_workers_panic_reaches_the_caller() {
    let echo = Echo {
        panics_on: Some(Seed::new(5000)),
        ..Echo::default()
    };
    let _ = on(3, Sweep::new(Seeds::ALL)).ask(&echo);
}
