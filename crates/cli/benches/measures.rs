//! What it costs to measure and to rank by `time` and `total carry dist`, on every story floor.
//!
//! Run it with `cargo bench -p levelwright-cli --bench measures`. It times the retail game when
//! `LEVELWRIGHT_TEST_DATA` is set, which takes about 20 minutes, and else the demo.

#![allow(clippy::print_stdout)]

#[expect(dead_code, reason = "each benchmark uses a part of it")]
mod measure;

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use crate::measure::{levelwright, median};

const SEEDS: u32 = 1_000_000;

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
    let mut rows = Vec::new();
    println!(
        "| Seeds a second | Measure `time` | Rank by it | Measure `total carry dist` | Rank by it |"
    );
    println!("| --- | ---: | ---: | ---: | ---: |");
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
        let mut rates = Vec::new();
        for measure in ["time", "total carry dist"] {
            rates.push(rate(&game, ["stats", &floor, "--measure", measure])?);
            rates.push(rate(&game, ["search", &floor, "--best", measure])?);
        }
        print_row(&floor, &rates);
        rows.push(rates);
    }
    let mean = |column: usize| {
        let logarithms = rows.iter().map(|rates| rates[column].ln());
        (logarithms.sum::<f64>() / rows.len() as f64).exp()
    };
    print_row("Geometric mean", &[0, 1, 2, 3].map(mean));
    Ok(())
}

fn print_row(heading: &str, rates: &[f64]) {
    let cells = Vec::from_iter(rates.iter().map(|it| format!("{it:.0}")));
    println!("| {heading} | {} |", cells.join(" | "));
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

/// Seeds a second on one thread, by the time of the whole command.
fn rate(game: &str, question: [&str; 4]) -> Result<f64> {
    let sample = SEEDS.to_string();
    let flags = ["--sample", &sample, "--threads", "1", "--game", game];
    let command = [&["cave"][..], &question, &flags].concat();
    Ok(f64::from(SEEDS) / median(1, || run(&command))?.as_secs_f64())
}
