//! Searches, odds and audits. Each reports as it goes, and stops when the page stops listening.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use levelwright::caves::{
    Answer, Audit, Caves, Coverage, Finding, Percent, Query, Question, Seed, Seeds, Shard, Stats,
    Sweep, Trouble, add_to_audit,
};
use levelwright::maps::MapOptions;
use serde::Deserialize;
use serde_json::{Value, json};

use super::query::Reader;
use super::{enemy_title, treasure_title};
use crate::shared::Shared;
use crate::stream::Sink;
use levelwright::api::{self, FloorName};

/// The time between reports, and so the longest that a sweep outlives its page.
const PACE: Duration = Duration::from_millis(125);
/// The most matches of one search. The page asks for more by starting where it ended.
const MOST_MATCHES: usize = 200;

/// Says when the next report is due.
struct Clock {
    started: Instant,
    reported: Instant,
}

impl Clock {
    fn start() -> Self {
        let started = Instant::now();
        Self {
            started,
            reported: started,
        }
    }

    fn is_due(&mut self) -> bool {
        let is_due = self.reported.elapsed() >= PACE;
        if is_due {
            self.reported = Instant::now();
        }
        is_due
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }
}

#[derive(Deserialize)]
pub struct Search {
    #[serde(flatten)]
    floor: FloorName,
    query: String,
    from: Seed,
    /// Whether to follow the game's random number generator, rather than count up.
    #[serde(default)]
    along_rng: bool,
    /// The most seeds to try.
    count: u32,
    /// The most matches to find.
    limit: usize,
}

impl Search {
    fn seeds(&self) -> Seeds {
        let (first, count) = (self.from, self.count.min(Seed::COUNT));
        if self.along_rng {
            Seeds::Sequence { first, count }
        } else {
            Seeds::Range { first, count }
        }
    }

    /// How many seeds are tried before this one.
    fn place_of(&self, seed: Seed) -> u32 {
        if self.along_rng {
            self.from.distance_to(seed)
        } else {
            seed.get().wrapping_sub(self.from.get()) % Seed::COUNT
        }
    }

    /// How far the search has come, and the seed that it would go on from.
    fn progress(&self, tested: u32, clock: &Clock) -> Value {
        let next = if self.along_rng {
            self.from.step(tested.into())
        } else {
            Seed::new(self.from.get().wrapping_add(tested))
        };
        json!({ "tested": tested, "next": next, "seconds": clock.seconds() })
    }

    /// The floor that thumbnails show: the open one, if the query is about it at all.
    fn pictured(&self, query: &Query) -> FloorName {
        let names = || query.floors().iter().map(|floor| floor.name());
        let open = self.floor.sublevel.as_str();
        let sublevel = names().find(|&name| name == open).or(names().next());
        FloorName {
            sublevel: sublevel.unwrap_or(open).to_owned(),
            ..self.floor.clone()
        }
    }
}

/// Every line says how far it has come, and some also have a `match`.
pub async fn search(State(workspace): State<Shared>, Json(search): Json<Search>) -> Response {
    workspace.stream(move |snapshot, sink| {
        let query = Reader::new(snapshot, &search.floor)?.query(&search.query)?;
        let pictured = snapshot.prepared(&search.pictured(&query))?;
        let (mut clock, mut tested, mut found) = (Clock::start(), 0, 0);
        let ending = Sweep::new(search.seeds()).ask_in_parts(&query, |part| {
            // Taken before any thumbnail is drawn, which is slower than trying thousands of seeds.
            let rate = f64::from(tested + part.tested as u32) / clock.seconds();
            for seed in part.seeds {
                let layout = pictured.floor.floor().generate(seed);
                let picture = (pictured.map).draw(&layout, &MapOptions::default().thumbnail());
                let mut line = search.progress(search.place_of(seed) + 1, &clock);
                line["rate"] = json!(rate);
                line["match"] = json!({
                    "sublevel": pictured.sublevel.id,
                    "seed": seed,
                    "svg": picture.svg(),
                    "warnings": part.warnings.of(seed),
                });
                sink.send(&line)?;
                found += 1;
                if found >= search.limit.min(MOST_MATCHES) {
                    return ControlFlow::Break(());
                }
            }
            tested += part.tested as u32;
            if clock.is_due() {
                sink.send(&search.progress(tested, &clock))?;
            }
            ControlFlow::Continue(())
        })?;
        if ending.is_continue() {
            let _ = sink.send(&search.progress(tested, &clock));
        }
        Ok(())
    })
}

#[derive(Deserialize)]
pub struct Sample {
    #[serde(flatten)]
    floor: FloorName,
    count: u32,
    #[serde(default)]
    query: String,
    measure: Option<String>,
}

impl Sample {
    /// Asks the command line's fixed sample, and sends the `report` of the answer as it grows.
    fn ask<Q: Question>(
        &self,
        question: &Q,
        sink: &Sink,
        report: impl Fn(&Q::Answer) -> Value,
    ) -> api::Result<()> {
        let (mut clock, mut total) = (Clock::start(), question.blank());
        let send = |total: &Q::Answer, clock: &Clock| {
            let mut line = report(total);
            line["tested"] = json!(total.tested());
            line["seconds"] = json!(clock.seconds());
            sink.send(&line)
        };
        let seeds = Seeds::Sample(self.count.min(Seed::COUNT));
        let _ = Sweep::new(seeds).ask_in_parts(question, |part| {
            total.absorb(part);
            if clock.is_due() {
                send(&total, &clock)?;
            }
            ControlFlow::Continue(())
        })?;
        let _ = send(&total, &clock);
        Ok(())
    }
}

pub async fn odds(State(workspace): State<Shared>, Json(sample): Json<Sample>) -> Response {
    workspace.stream(move |snapshot, sink| {
        let reader = Reader::new(snapshot, &sample.floor)?;
        let query = reader.query(&sample.query)?;
        let measure = sample.measure.as_deref();
        let measure = (measure.map(|text| reader.measure(text, query.floors()))).transpose()?;
        let spelling = query.to_string();
        sample.ask(&Stats::new(&query, measure.as_ref()), sink, |counts| {
            let tried = Seeds::Sample(counts.tested as u32);
            let odds = counts.odds_of(&spelling, Coverage::of(Some(&tried), Shard::WHOLE));
            let interval = odds.interval.map(|ends| ends.map(percent));
            json!({
                "query": spelling,
                "is_bare": Query::is_bare(&spelling),
                "odds": odds,
                "percent": percent(odds.rate),
                "interval": interval,
                "spread": counts.values.spread(),
                "measure": measure.as_ref().map(|measure| json!({
                    "text": measure.to_string(),
                    "sublevel": measure.floor().name(),
                })),
            })
        })
    })
}

pub async fn audit(State(workspace): State<Shared>, Json(sample): Json<Sample>) -> Response {
    workspace.stream(move |snapshot, sink| {
        let (caves, mut audit) = (snapshot.caves()?, Audit::default());
        let unread = add_to_audit(&mut audit, caves, &snapshot.sublevel(&sample.floor)?)?;
        sample.ask(&audit, sink, |log| {
            let report = log.reports(&[]).pop();
            let findings = report.iter().flat_map(|report| &report.findings);
            json!({
                "findings": findings.map(|it| finding(caves, it)).collect::<Vec<_>>(),
                "widest": report.as_ref().and_then(|report| report.widest),
                "without_collision": unread,
            })
        })
    })
}

/// A finding, with the words to show for it.
fn finding(caves: &Caves, finding: &Finding) -> Value {
    let name = finding.name.as_str();
    let causes = finding.causes.iter();
    let causes = causes
        .map(|it| json!({ "cause": it.cause.to_string(), "count": it.count, "seed": it.seed }));
    let mut facts = json!(finding);
    facts["title"] = json!(match finding.kind {
        Trouble::MissingTreasure | Trouble::NoRoute | Trouble::WaterRoute => {
            treasure_title(caves, name)
        }
        _ => enemy_title(name),
    });
    facts["percent"] = json!(percent(finding.rate));
    facts["causes"] = causes.collect();
    facts
}

fn percent(share: f64) -> String {
    Percent(share).to_string()
}
