//! Parses and exports an SSX Tricky course of Garibaldi's size, and one of ten times that.
//!
//! Run it with `cargo bench -p levelwright-cli --bench course`. It needs `LEVELWRIGHT_TEST_DATA`.

#![allow(clippy::print_stdout)]

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use levelwright::{LevelOptions, Project};
use levelwright_ssx::Pbd;

const COURSE: &str = "ssx-tricky/large/large.big/data/models/large.pbd";
/// Makes this program export once and print its peak memory, which only a fresh process can show.
const MEMORY_OF: &str = "--memory-of";

fn main() -> Result<()> {
    if let Some(course) = env::args()
        .skip_while(|argument| argument != MEMORY_OF)
        .nth(1)
    {
        return print_peak_memory(&course);
    }
    let data = env::var_os("LEVELWRIGHT_TEST_DATA").context("LEVELWRIGHT_TEST_DATA is unset")?;
    let project = Project::open(Path::new(&data).join(COURSE))?;
    let large = project.source().read(project.scope())?;
    for (name, bytes) in [
        ("large.pbd", large.clone()),
        ("ten times its patches and instances", tenfold(&large)),
    ] {
        let folder = tempfile::tempdir()?;
        let course = folder.path().join("large.pbd");
        fs::write(&course, &bytes)?;
        let parse = median(31, || Ok(black_box(Pbd::parse(black_box(&bytes))?)))?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_levelwright"));
        command
            .arg("export")
            .arg(&course)
            .arg("-o")
            .arg(folder.path().join("large.glb"));
        let export = median(5, || output(&mut command))?;
        let memory = output(
            Command::new(env::current_exe()?)
                .arg(MEMORY_OF)
                .arg(&course),
        )?;
        println!(
            "{name}: parse with meshes {parse:.1?}; export {export:.0?}, peak memory {}",
            memory.trim()
        );
    }
    Ok(())
}

fn median<T>(runs: usize, mut run: impl FnMut() -> Result<T>) -> Result<Duration> {
    let time = |_| {
        let start = Instant::now();
        run().map(|_| start.elapsed())
    };
    let mut times = (0..runs).map(time).collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(times[runs / 2])
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}

fn print_peak_memory(course: &str) -> Result<()> {
    let project = Project::open(course)?;
    black_box(
        project
            .scene(&project.level(None)?, &LevelOptions::default())?
            .to_glb()?,
    );
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    match peak.and_then(|kibibytes| kibibytes.parse::<u64>().ok()) {
        Some(kibibytes) => println!("{} MB", kibibytes * 1024 / 1_000_000),
        None => println!("is measured on Linux only"),
    }
    Ok(())
}

/// The course with ten copies of its patches and of its instances, in new tables at its end.
fn tenfold(course: &[u8]) -> Vec<u8> {
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| course[at + byte]));
    let mut larger = course.to_vec();
    for (count, offset, size) in [(0x08, 0x44, 448), (0x0C, 0x48, 256)] {
        let end = larger.len() as u32;
        larger.extend(course[word(offset) as usize..][..word(count) as usize * size].repeat(10));
        larger[count..count + 4].copy_from_slice(&(10 * word(count)).to_le_bytes());
        larger[offset..offset + 4].copy_from_slice(&end.to_le_bytes());
    }
    larger
}
