//! Counts the instructions that a seed takes, and fails if they differ from those recorded.
//!
//! Run it with `cargo bench -p levelwright-cavesearch --bench instructions`. It needs Valgrind, and the
//! counts are for x86-64 with AVX2. Unlike a time, a count is the same on a busy machine.

#![allow(clippy::print_stdout)]

#[path = "../../cavegen/src/tests/invented.rs"]
mod invented;

use std::ops::RangeInclusive;
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use levelwright_base::Advice;
// `invented` takes its types from the crate root, as it does in the generator's own tests.
use levelwright_cavegen::*;
use levelwright_cavesearch::{
    Batch, Best, Catalog, Colour, Glossary, Goal, Growth, Measure, Order, Query, Question, Routes,
    Seeds, Squad, Strategy, Table,
};

/// Each question, and the instructions that a seed took when it was last recorded. One that starts with
/// `best` is a ranking, and one with commas a table. `few1` has few maps, and `many1` endless ones.
const RECORDED: [(&str, u64); 17] = [
    ("best few1 exit straight dist ship", 1_850),
    ("best few1 time", 3_413),
    ("best many1 time", 46_726),
    ("few1 enemy, few1 time, many1 time", 86_526),
    ("few1 room + hole & many1 hall > 20", 1_469),
    ("few1 room + hole", 1_402),
    ("few1 enemy < 8", 3_433),
    ("few1 any + ship -> any + treasure", 2_207),
    ("few1 treasure carry dist < 300", 2_311),
    ("best few1 total carry dist", 3_845),
    ("many1 room < 4", 3_514),
    ("many1 hall > 20", 18_683),
    ("many1 room + hole", 20_007),
    ("many1 treasure straight dist ship < 200", 6_980),
    ("many1 treasure carry dist < 900", 49_389),
    ("many1 hole gated", 27_188),
    ("best many1 total carry dist", 32_664),
];
/// How far over that a question may go, and how far under before the gain must be recorded.
const TOLERANCE: RangeInclusive<f64> = 0.85..=1.05;
/// The first seeds pay for starting up and for filling the caches, and are not counted.
const WARM_UP: u32 = 4096;
const SEEDS: u32 = 4096;

/// `few1` and `many1`, which differ only in how many rooms they ask for.
struct Floors([Arc<Floor>; 2], [Arc<Routes>; 2]);

impl Floors {
    fn new() -> Result<Self> {
        let floor = |name: &str, rooms| -> Result<_> {
            let spec = FloorSpec {
                rooms,
                mode: Mode::Story,
                is_final: false,
                presets: None,
                ..invented::floor(8)
            };
            Ok(Arc::new(Floor::new(spec)?.named(name)))
        };
        let floors = [floor("few1", 1)?, floor("many1", 4)?];
        let routes = floors
            .each_ref()
            .map(|it| Arc::new(Routes::without_terrain(it)));
        Ok(Self(floors, routes))
    }
}

impl Catalog for Floors {
    fn floor(&self, name: &str) -> Result<Arc<Floor>, Advice> {
        Ok(self.0[usize::from(name != "few1")].clone())
    }

    fn routes(&self, floor: &Floor) -> Arc<Routes> {
        self.1[usize::from(floor.name() != "few1")].clone()
    }

    fn glossary(&self) -> Glossary {
        Glossary::default()
    }

    fn strategy(&self, _: &Floor) -> Result<Strategy, Advice> {
        let squad = Squad::new([(Colour::Red, Growth::Flower, 40)]);
        Ok(Strategy {
            run: "counted".into(),
            goal: Goal::Treasures,
            squad: squad.ok_or("the squad is empty")?,
            walk_speed: 150.0,
            per_poko: 0.0,
            per_treasure: 5.0,
            missing_treasure: 200.0,
            out_of_water: 5.0,
            through_water: 20.0,
            leave: Vec::new(),
            need: Vec::new(),
            visit: Default::default(),
            enemies: (invented::ENEMIES.iter().map(|it| (it.to_lowercase(), 4.0))).collect(),
        })
    }
}

fn main() -> Result<()> {
    if let [_, seeds, question] = &Vec::from_iter(std::env::args())[..] {
        return ask(question, seeds.parse()?);
    }
    println!("| Question | Instructions a seed | Recorded |\n| --- | ---: | ---: |");
    let mut changed = Vec::new();
    for (question, recorded) in RECORDED {
        let all = count(question, WARM_UP + SEEDS)? - count(question, WARM_UP)?;
        let each = all / u64::from(SEEDS);
        println!("| `{question}` | {each} | {recorded} |");
        changed.extend((!TOLERANCE.contains(&(each as f64 / recorded as f64))).then_some(question));
    }
    ensure!(
        changed.is_empty(),
        "{changed:?} changed: if that is meant, record the new counts in {}",
        file!()
    );
    Ok(())
}

fn ask(question: &str, seeds: u32) -> Result<()> {
    let (batch, floors) = (Batch::from(Seeds::Sample(seeds)), Floors::new()?);
    if let Some(text) = question.strip_prefix("best ") {
        let query = Query::parse(text.split(' ').next().unwrap_or(text), &floors)?;
        let measure = Measure::parse_for(text, &query, &floors)?;
        std::hint::black_box(Best::new(&query, &measure, Order::Lowest, 10).answerer()(
            &batch,
        ));
    } else if question.contains(',') {
        let query = Query::parse("few1 & many1", &floors)?;
        let measures = question
            .split(", ")
            .map(|it| Measure::parse_for(it, &query, &floors));
        let measures: Vec<_> = measures.collect::<Result<_, _>>()?;
        std::hint::black_box(Table::new(&query, &measures).answerer()(&batch));
    } else {
        std::hint::black_box(Query::parse(question, &floors)?.answerer()(&batch));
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
