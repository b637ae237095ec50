//! Queries to start from, each tried on the floor so that it matches some seeds and not all.

use levelwright_cavegen::Category;
use levelwright_cavesearch::{Catalog, WordKind};
use serde::{Deserialize, Serialize};

use super::{FloorName, Play, Result, Session, Word};
use crate::caves::Seed;

const MOST_SUGGESTIONS: usize = 6;
/// How many of a floor's names of one kind are tried.
const MOST_NAMES: usize = 8;
/// Each idea is tried on about this many rooms in all, so a large floor gets fewer seeds.
const ROOMS_TRIED: i32 = 1000;

/// Asks for queries to try on a floor.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SuggestionRequest {
    /// The floor.
    pub floor: FloorName,
}

/// A query that some of a floor's seeds match, and others do not.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Suggestion {
    /// What to type while the floor is open.
    pub query: String,
    /// What it finds.
    pub meaning: String,
}

/// What might make a suggestion, with its meaning.
enum Idea {
    Query(String, String),
    /// A measure, to be kept low.
    Low(String, String),
}

/// Ideas in groups that are alike, the most useful first.
fn ideas(words: &[Word]) -> Vec<Vec<Idea>> {
    let query = |text: &str, meaning: &str| Idea::Query(text.into(), meaning.into());
    let low = |text: &str, meaning: &str| Idea::Low(text.into(), meaning.into());
    let each = |kind, idea: &dyn Fn(&str, &str) -> Idea| -> Vec<Idea> {
        let names = words.iter().filter(|word| word.kind == kind);
        let ideas = names.map(|it| idea(&it.text, it.meaning.as_ref().unwrap_or(&it.text)));
        ideas.take(MOST_NAMES).collect()
    };
    vec![
        vec![
            low("hole carry dist", "A short walk from the ship to the hole"),
            low("geyser carry dist", "A short walk to the geyser"),
        ],
        vec![
            query("treasure not gated", "All treasure, past no gate"),
            query("exit not gated", "No gate on the way out"),
        ],
        vec![query("treasure not wet", "All treasure, through no water")],
        each(WordKind::Treasure, &|name, title| {
            Idea::Query(format!("{name} missing"), format!("{title} is missing"))
        }),
        vec![low("total carry dist", "Little carrying to do")],
        vec![
            query(
                "room + ship -> any + treasure",
                "Treasure next to the ship's room",
            ),
            query("room + exit", "The way out is in a room"),
        ],
        each(WordKind::Enemy, &|name, title| {
            Idea::Low(name.into(), format!("{title} is scarce"))
        }),
        vec![low("extent", "A small map")],
        vec![low("hall", "Few corridors")],
        vec![low("treasure straight dist ship", "Treasure near the ship")],
        vec![low("exit straight dist treasure", "Treasure near the exit")],
        vec![low("enemy straight dist ship", "An enemy near the ship")],
        vec![low("enemy", "Few enemies")],
    ]
}

/// A round number that about a quarter of the seeds' values are below, and at least one but not all.
fn low_bound(mut values: Vec<f64>, seeds: usize) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let whole = values.get(values.len() / 4)?.floor();
    let step = 10_f64.powf((whole.max(1.0).log10().floor() - 1.0).max(0.0));
    let bounds = [((whole / step).floor() + 1.0) * step, whole + 1.0, whole];
    let splits = |&bound: &f64| (1..seeds).contains(&values.partition_point(|&it| it < bound));
    bounds.into_iter().find(splits)
}

impl Session {
    /// Queries that tell a floor's first seeds apart. A floor whose layouts are all alike has none.
    pub fn suggest(&self, name: &FloorName) -> Result<Vec<Suggestion>> {
        let queries = self.queries(name.options, &Play::default())?;
        let floor = queries.floor(&name.sublevel)?;
        let count = (ROOMS_TRIED / floor.spec().rooms.max(1)).clamp(4, 200) as usize;
        let seeds = || (0..count as u32).map(Seed::new);
        let on_floor = |text: &str| format!("\"{}\" {text}", name.sublevel);
        let prove = |idea| match idea {
            Idea::Query(query, meaning) => {
                let read = queries.query(&on_floor(&query)).ok()?;
                let mut matcher = read.matcher();
                let mut answers = seeds().map(|seed| matcher.matches(seed));
                let first = answers.next()?;
                (answers.any(|it| it != first)).then_some(Suggestion { query, meaning })
            }
            Idea::Low(text, meaning) => {
                let measure = queries.measure(&on_floor(&text), None).ok()?;
                let mut meter = measure.meter();
                let values = seeds().filter_map(|seed| meter.read(seed)).collect();
                let query = format!("{text} < {}", low_bound(values, count)?);
                Some(Suggestion { query, meaning })
            }
        };
        let mut words = queries.glossary().vocabulary(&floor);
        // Nobody hunts for a seed by its plants.
        for plant in (floor.entries().iter()).filter(|it| it.category == Category::Plant) {
            let (_, name) = floor.spec().identify(plant.category, plant.index);
            words.retain(|word| word.text != name);
        }
        let groups = ideas(&words).into_iter();
        let proven = groups.filter_map(|group| group.into_iter().find_map(&prove));
        Ok(proven.take(MOST_SUGGESTIONS).collect())
    }
}
