//! What measuring `time` costs beside `total carry dist`, on every story floor.
//!
//! Run it with `cargo bench -p levelwright-cli --bench measures`. It times the retail game when
//! `LEVELWRIGHT_TEST_DATA` is set, and else the demo.

#![allow(clippy::print_stdout)]

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use crate::measure::{levelwright, median};

const SEEDS: u32 = 50_000;
const RUNS: usize = 3;

/// A line of `cave list --json`.
#[derive(Deserialize)]
struct Cave {
    mode: String,
    sublevels: Vec<String>,
}

fn main() -> Result<()> {
    let game = match std::env::var("LEVELWRIGHT_TEST_DATA") {
        Ok(data) => format!("{data}/pikmin2-retail"),
        Err(_) => "demo:".to_owned(),
    };
    let mut ratios = Vec::new();
    println!(
        "| Floor | `time`, seeds a second | `total carry dist` | Cost |\n| --- | ---: | ---: | ---: |"
    );
    for floor in story_floors(&game)? {
        // With no treasure there is no route to total, so there is nothing to compare with.
        let has_treasure = format!("{floor} treasure > 0");
        if run(&[
            "cave",
            "search",
            &has_treasure,
            "--count",
            "99",
            "--game",
            &game,
        ])
        .is_err()
        {
            continue;
        }
        let [time, total] = ["time", "total carry dist"].map(|it| rate(&game, &floor, it));
        let (time, total) = (time?, total?);
        println!(
            "| {floor} | {time:.0} | {total:.0} | {:.2}× |",
            total / time
        );
        ratios.push(total / time);
    }
    let mean = ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64;
    let most = ratios.iter().copied().fold(0.0, f64::max);
    println!(
        "\nGeometric mean of {} floors: {:.2}×; at most {most:.2}×",
        ratios.len(),
        mean.exp()
    );
    Ok(())
}

fn run(arguments: &[&str]) -> Result<Vec<u8>> {
    levelwright(Path::new("."), arguments)
}

fn story_floors(game: &str) -> Result<Vec<String>> {
    let list = run(&["cave", "list", "--json", "--game", game])?;
    let caves = serde_json::Deserializer::from_slice(&list).into_iter();
    let caves: Vec<Cave> = caves.collect::<Result<_, _>>()?;
    let story = caves.into_iter().filter(|it| it.mode == "story");
    Ok(story.flat_map(|it| it.sublevels).collect())
}

/// Seeds a second on one thread, not counting the time that one seed takes.
fn rate(game: &str, floor: &str, measure: &str) -> Result<f64> {
    let seconds = |seeds: u32| -> Result<f64> {
        let sample = seeds.to_string();
        let flags = ["--sample", &sample, "--threads", "1", "--game", game];
        let stats = [&["cave", "stats", floor, "--measure", measure][..], &flags].concat();
        Ok(median(RUNS, || run(&stats))?.as_secs_f64())
    };
    Ok(f64::from(SEEDS) / (seconds(SEEDS + 1)? - seconds(1)?))
}
