//! A row of values for each seed that matches a query, or for each of its objects.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use levelwright_cavesearch::Rows;
use serde::{Serialize, Serializer};

use super::asked::Asked;
use super::events::{Events, Tally};
use super::job::Job;
use super::{SearchReport, SweepEvent, SweepReport};
use crate::api::caves::session::Loaded;
use crate::api::caves::{Absent, Error, Next, Result, SavedGame, Sited};
use crate::caves::{Caves, Generator, Seed, Seeds};

const USUAL_SAMPLE: u32 = 10_000;
const MOST_MEASURES: usize = 32;
const OBJECT_COLUMNS: [&str; 13] = [
    "sublevel",
    "kind",
    "name",
    "carrying",
    "x",
    "y",
    "z",
    "facing",
    "unit",
    "unit_name",
    "carry_dist",
    "gated",
    "wet",
];

/// Asks for a table of the seeds that match a query. It usually tries a sample of 10,000.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// A floor, and what must be true of it.
    pub query: String,
    /// What to give a column each.
    pub measures: Vec<String>,
    /// Whether to give a row to each object on the query's floors, and not just to each seed.
    pub objects: bool,
}

impl Table {
    /// Some rows as CSV.
    pub fn csv(rows: &[Vec<Cell>]) -> Vec<u8> {
        let mut csv = csv::Writer::from_writer(Vec::new());
        for row in rows {
            csv.write_record(row.iter().map(Cell::spelled))
                .expect("every row has a cell for each column");
        }
        csv.into_inner().expect("writing to memory cannot fail")
    }

    /// Some rows as JSON, one to a line.
    pub fn json_lines(columns: &[String], rows: &[Vec<Cell>]) -> Vec<u8> {
        let mut lines = Vec::new();
        for row in rows {
            let mut json = serde_json::Serializer::new(&mut lines);
            json.collect_map(columns.iter().zip(row))
                .expect("every key is a string");
            lines.push(b'\n');
        }
        lines
    }
}

/// One value of a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Cell {
    /// There is no value.
    Empty,
    /// The row's seed.
    Seed(Seed),
    /// A measure's value.
    Number(f64),
    /// The same if it is whole, or a place in a list.
    Whole(i64),
    /// One of the game's own numbers.
    Real(f32),
    /// A yes or a no.
    Truth(bool),
    /// A name, which may come from a user's file.
    Text(String),
}

impl Cell {
    fn spelled(&self) -> String {
        match self {
            Self::Empty => String::new(),
            Self::Seed(seed) => seed.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Whole(number) => number.to_string(),
            Self::Real(number) => number.to_string(),
            Self::Truth(truth) => truth.to_string(),
            // A spreadsheet would run it as a formula.
            Self::Text(text) if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => {
                format!("'{text}")
            }
            Self::Text(text) => text.clone(),
        }
    }

    fn of_value(value: f64) -> Self {
        match value as i64 {
            whole if whole as f64 == value => Self::Whole(whole),
            _ => Self::Number(value),
        }
    }
}

impl Table {
    fn headings(&self) -> impl Iterator<Item = &str> {
        self.measures.iter().map(|it| it.trim())
    }

    pub(super) fn read<'a>(&self, job: &mut Job<'a>) -> Result<Asked<'a>> {
        if self.measures.len() > MOST_MEASURES {
            return Err(Error::Measures {
                most: MOST_MEASURES,
            });
        }
        Asked::read(job, &self.query, &Vec::from_iter(self.headings()), None)
    }

    pub(super) fn run(self, mut job: Job) -> Result<SweepReport> {
        let asked = self.read(&mut job)?;
        let floors = (asked.query.floors().iter()).filter(|_| self.objects);
        let floors: Vec<_> = (floors.map(|it| asked.prepare(it, &job))).collect::<Result<_>>()?;
        let (supply, _) = job.choose_seeds(Seeds::Sample(USUAL_SAMPLE))?;
        let of_objects = OBJECT_COLUMNS.into_iter().filter(|_| self.objects);
        let columns = ["seed"]
            .into_iter()
            .chain(self.headings())
            .chain(of_objects);
        let names = Vec::from_iter(columns.map(str::to_owned));
        let mut seen = HashSet::new();
        if let Some(twin) = names.iter().find(|&it| !seen.insert(it)) {
            return Err(Error::SameColumn(twin.clone()));
        }
        job.events.send(SweepEvent::Columns { names });
        let saved = |it: &Arc<Loaded>| job.play.saved.resolve(asked.caves, &it.sublevel);
        let mut tally = Tabulator {
            caves: asked.caves,
            floors: (floors.iter())
                .map(|it| Ok((&**it, saved(it)?)))
                .collect::<Result<_>>()?,
            generator: None,
            report: SearchReport::default(),
        };
        let question = levelwright_cavesearch::Table::new(&asked.query, &asked.measures);
        job.ask_afresh(supply, &question, &mut tally)?;
        Ok(tally.report())
    }
}

struct Tabulator<'a> {
    caves: &'a Caves,
    /// Those whose objects are listed.
    floors: Vec<(&'a Loaded, SavedGame)>,
    generator: Option<Generator<'a>>,
    report: SearchReport,
}

impl Tabulator<'_> {
    fn rows_of_objects(&mut self, seed: Seed, start: &[Cell]) -> Vec<Vec<Cell>> {
        let mut rows = Vec::new();
        for &(loaded, ref saved) in &self.floors {
            let generator = (self.generator).get_or_insert_with(|| Generator::new(&loaded.floor));
            generator.set_floor(&loaded.floor);
            let mut layout = generator.generate(seed);
            let withheld = saved.withheld(self.caves, &loaded.sublevel, &layout);
            Absent::take(&mut layout, &withheld);
            let routes = loaded.routes(self.caves);
            for Sited {
                object,
                y,
                unit,
                route,
            } in Sited::all(&layout, Some(routes), true)
            {
                let text = |it: &str| Cell::Text(it.to_owned());
                let cells = [
                    Some(text(&loaded.sublevel.id)),
                    Some(text(object.kind.name())),
                    Some(text(&object.name)),
                    object.carrying.as_deref().map(text),
                    Some(Cell::Real(object.x)),
                    y.map(|y| Cell::Real(y + 0.0)),
                    Some(Cell::Real(object.z)),
                    Some(Cell::Real(object.facing)),
                    unit.map(|it| Cell::Whole(it as i64)),
                    unit.map(|it| text(&layout.units[it].name)),
                    route.as_ref().map(|it| Cell::Real(it.length)),
                    route.as_ref().map(|it| Cell::Truth(it.gated)),
                    route.as_ref().map(|it| Cell::Truth(it.wet)),
                ];
                let cells = cells.map(|it| it.unwrap_or(Cell::Empty));
                rows.push([start, &cells].concat());
            }
        }
        rows
    }
}

impl Tally for Tabulator<'_> {
    type Answer = Rows;

    fn add(&mut self, part: Rows, events: &mut Events) -> ControlFlow<()> {
        self.report.tested += part.tested;
        // A seed's objects make many rows, and a bare seed is too small for an event.
        let most = if self.floors.is_empty() { 1024 } else { 16 };
        for seeds in part.rows.chunks(most) {
            let mut rows = Vec::new();
            for (seed, values) in seeds {
                let values = values
                    .iter()
                    .map(|it| it.map_or(Cell::Empty, Cell::of_value));
                let row = Vec::from_iter([Cell::Seed(*seed)].into_iter().chain(values));
                if self.floors.is_empty() {
                    rows.push(row);
                } else {
                    rows.extend(self.rows_of_objects(*seed, &row));
                }
            }
            self.report.listed += seeds.len() as u64;
            if events.send(SweepEvent::Rows { rows }) == Next::Stop {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    fn report(&self) -> SweepReport {
        SweepReport::Search(self.report.clone())
    }
}
