//! Times loading one floor of a Pikmin 2 game, and checking all of it.
//!
//! `LEVELWRIGHT_GAME=pikmin2.iso cargo bench -p levelwright-cli --bench cave_files`

#![expect(
    clippy::print_stdout,
    reason = "a benchmark reports on standard output"
)]

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const RUNS: usize = 7;

fn median_time(args: &[&str]) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_levelwright"));
        command
            .args(args)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().expect("the binary runs");
        assert!(matches!(status.code(), Some(0 | 1)), "{args:?} failed");
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2]
}

fn main() {
    let game =
        std::env::var("LEVELWRIGHT_GAME").expect("LEVELWRIGHT_GAME names a retail disc or folder");
    for args in [&["cave", "generate", "SCx7", "0"][..], &["check", &game]] {
        println!("{:>8.1?}  {}", median_time(args), args.join(" "));
    }
}
