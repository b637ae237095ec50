use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};

use super::*;

/// Lists the seeds that it is asked about.
#[derive(Default)]
struct Echo {
    asked: AtomicU64,
    panics_on: Option<Seed>,
    workers: AtomicU64,
    /// Which worker, from 0, cannot be made.
    fails_to_start: Option<u64>,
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
        let number = self.workers.fetch_add(1, Ordering::Relaxed);
        assert!(self.fails_to_start != Some(number), "no room for {number}");
        |seeds, answer| {
            assert!(
                self.panics_on.is_none_or(|seed| !seeds.contains(&seed)),
                "bad seed"
            );
            self.asked.fetch_add(seeds.len() as u64, Ordering::Relaxed);
            answer.extend(seeds);
        }
    }
}

/// With no threads of its own, it runs on the test's.
fn on(threads: usize, sweep: Sweep) -> Sweep {
    match threads {
        0 => sweep.on_this_thread(),
        _ => sweep.threads(NonZeroUsize::new(threads)),
    }
}

#[test]
fn every_seed_is_answered_once_and_in_order_on_any_number_of_threads() {
    let expected: Vec<Seed> = (7..300_010).map(Seed::new).collect();
    let text: String = expected.iter().map(|seed| format!("{seed}\n")).collect();
    for threads in [0, 1, 2, 7] {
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
fn batches_that_are_sent_as_places_to_several_workers_merge_into_the_whole() {
    let (echo, seeds) = (Echo::default(), Seeds::Sample(5000));
    let (mut rest, mut total) = (Batch::from(seeds.clone()), echo.blank());
    let mut workers = [echo.answerer(), echo.answerer()];
    for (turn, batch) in std::iter::from_fn(|| rest.take(1500)).enumerate() {
        total.absorb(workers[turn % 2](&Batch::new(
            seeds.clone(),
            batch.places(),
        )));
    }
    assert_eq!(total, Sweep::new(seeds.clone()).ask(&echo).unwrap());
    assert_eq!(Batch::new(seeds, 4990..6000).count(), 10);
}

#[test]
fn the_plain_driver_works_on_the_calling_thread() {
    let floor = Floor::new(Default::default()).unwrap();
    let thread = |_: &Layout| Some(std::thread::current().id());
    let first = on(0, Sweep::new(Seeds::ALL)).look(&floor, thread, ControlFlow::Break);
    assert_eq!(
        first.unwrap(),
        ControlFlow::Break(std::thread::current().id())
    );
}

#[test]
fn a_workers_panic_ends_the_sweep_with_no_gap_before_it() {
    for threads in [0, 1, 3] {
        let echo = Echo {
            panics_on: Some(Seed::new(5000)),
            ..Echo::default()
        };
        let mut seen = Vec::new();
        let ending = on(threads, Sweep::new(Seeds::ALL)).ask_in_parts(&echo, |part| {
            seen.extend(part);
            ControlFlow::<()>::Continue(())
        });
        assert!(matches!(ending, Err(SweepError::Panic(message)) if message == "bad seed"));
        assert!((1..=5000).contains(&seen.len()));
        assert!(
            seen.iter()
                .zip(0..)
                .all(|(seed, place)| seed.get() == place)
        );
    }
}

#[test]
fn a_worker_that_cannot_be_made_stops_those_that_wait_for_input() {
    for (threads, number) in [(0, 0), (3, 2)] {
        let echo = Echo {
            fails_to_start: Some(number),
            ..Echo::default()
        };
        let (reader, _still_open) = io::pipe().unwrap();
        let ending = on(threads, Sweep::streaming(SeedList::new(reader)).unwrap()).ask(&echo);
        let expected = format!("no room for {number}");
        assert!(matches!(ending, Err(SweepError::Panic(message)) if message == expected));
    }
}

#[test]
fn a_thread_that_cannot_start_stops_those_that_have() {
    let mut threads = threaded::threads(NonZeroUsize::new(2));
    threads.push(std::thread::Builder::new().stack_size(usize::MAX / 4));
    let (echo, feed) = (Echo::default(), Box::new(Batch::from(Seeds::ALL)));
    let ending = threaded::run(feed, threads, || echo.answerer(), ControlFlow::Break);
    assert!(matches!(ending, Err(SweepError::Thread(_))));
}

#[test]
fn a_readers_panic_is_not_taken_for_the_end_of_the_list() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("broken")
        }
    }
    let ending = (Sweep::streaming(SeedList::new(Broken)).unwrap()).ask(&Echo::default());
    assert!(matches!(ending, Err(SweepError::Panic(message)) if message == "broken"));
}
