//! Counts the instructions that a seed takes, and fails if any question has gone over its budget.
//!
//! Run it with `cargo bench -p levelwright-cavesearch --bench instructions`. It needs Valgrind, and the
//! budgets are for x86-64 with AVX2. Unlike a time, a count is the same on a busy machine.

#![allow(clippy::print_stdout)]

#[path = "../../cavegen/src/tests/invented.rs"]
mod invented;

use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use levelwright_base::Advice;
// `invented` takes its types from the crate root, as it does in the generator's own tests.
use levelwright_cavegen::*;
use levelwright_cavesearch::{
    Batch, Best, Catalog, Glossary, Measure, Order, Query, Question, Seeds,
};

/// Each question, and the instructions that a seed took when it was last recorded. One that starts with
/// `best` is a ranking. `few1` has few maps, and `many1` endless ones.
const RECORDED: [(&str, u64); 12] = [
    ("few1 room + hole", 1_404),
    ("few1 enemy < 8", 3_435),
    ("few1 any + ship -> any + treasure", 3_852),
    ("few1 treasure carry dist < 300", 3_921),
    ("best few1 total carry dist", 3_847),
    ("many1 room < 4", 3_515),
    ("many1 hall > 20", 18_685),
    ("many1 room + hole", 20_012),
    ("many1 treasure straight dist ship < 200", 6_982),
    ("many1 treasure carry dist < 900", 49_391),
    ("many1 hole gated", 27_192),
    ("best many1 total carry dist", 32_671),
];
/// How far over that a question may go.
const TOLERANCE: f64 = 1.05;
/// The first seeds pay for starting up and for filling the caches, and are not counted.
const WARM_UP: u32 = 4096;
const SEEDS: u32 = 4096;

/// Two floors that are invented from one number.
struct Floors;

impl Catalog for Floors {
    fn floor(&self, name: &str) -> Result<Arc<Floor>, Advice> {
        let spec = FloorSpec {
            rooms: if name == "few1" { 1 } else { 4 },
            mode: Mode::Story,
            is_final: false,
            presets: None,
            ..invented::floor(8)
        };
        let floor = Floor::new(spec).map_err(|it| Advice::from(it.to_string()))?;
        Ok(Arc::new(floor.named(name)))
    }

    fn glossary(&self) -> Glossary {
        Glossary::default()
    }
}

fn main() -> Result<()> {
    if let [_, seeds, question] = &Vec::from_iter(std::env::args())[..] {
        return ask(question, seeds.parse()?);
    }
    println!("| Question | Instructions a seed | Recorded |\n| --- | ---: | ---: |");
    let mut over = Vec::new();
    for (question, recorded) in RECORDED {
        let all = count(question, WARM_UP + SEEDS)? - count(question, WARM_UP)?;
        let each = all / u64::from(SEEDS);
        println!("| `{question}` | {each} | {recorded} |");
        over.extend((each as f64 > TOLERANCE * recorded as f64).then_some(question));
    }
    ensure!(
        over.is_empty(),
        "{over:?} got slower: mend that, or record the new counts in {}",
        file!()
    );
    Ok(())
}

fn ask(question: &str, seeds: u32) -> Result<()> {
    let batch = Batch::from(Seeds::Sample(seeds));
    if let Some(text) = question.strip_prefix("best ") {
        let query = Query::parse(text.split(' ').next().unwrap_or(text), &Floors)?;
        let measure = Measure::parse_for(text, &query, &Floors)?;
        std::hint::black_box(Best::new(&query, &measure, Order::Lowest, 10).answerer()(
            &batch,
        ));
    } else {
        std::hint::black_box(Query::parse(question, &Floors)?.answerer()(&batch));
    }
    Ok(())
}

/// The instructions of a whole run of this program that asks one question.
fn count(question: &str, seeds: u32) -> Result<u64> {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(std::env::current_exe()?)
        .args([&seeds.to_string(), question])
        .output()
        .context("cannot run valgrind")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{log}");
    let total = log.lines().find_map(|line| line.split_once("Collected :"));
    Ok(total.context("callgrind gave no count")?.1.trim().parse()?)
}
