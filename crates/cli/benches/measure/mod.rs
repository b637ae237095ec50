//! Time and memory of whole commands.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

const BINARY: &str = env!("CARGO_BIN_EXE_levelwright");

pub fn median<T>(runs: usize, mut run: impl FnMut() -> Result<T>) -> Result<Duration> {
    let time = |_| {
        let start = Instant::now();
        run().map(|_| start.elapsed())
    };
    let mut times = (0..runs).map(time).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2])
}

/// Runs the binary in `folder`, and gives what it printed.
pub fn levelwright(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let mut command = Command::new(BINARY);
    let output = command.args(arguments).current_dir(folder).output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{messages}");
    Ok(output.stdout)
}

/// A command's median time over five runs, and its peak memory, in words.
pub fn cost(folder: &Path, arguments: &[&str]) -> Result<String> {
    let time = median(5, || levelwright(folder, arguments))?;
    Ok(match peak_kibibytes(folder, arguments) {
        Some(peak) => format!("{time:.0?} and {} MB", peak * 1024 / 1_000_000),
        None => format!("{time:.0?} (memory needs GNU time)"),
    })
}

/// The peak memory of a command that succeeds.
pub fn peak_kibibytes(folder: &Path, arguments: &[&str]) -> Option<u64> {
    let mut command = Command::new("time");
    command.args(["-f", "%M", BINARY]).args(arguments);
    let output = command.current_dir(folder).stdout(Stdio::null()).output();
    let output = output.ok().filter(|output| output.status.success())?;
    let messages = String::from_utf8_lossy(&output.stderr);
    messages.lines().last()?.parse().ok()
}
