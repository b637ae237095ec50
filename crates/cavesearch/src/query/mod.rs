//! The query language, which `docs/queries.md` describes.
//!
//! The `lexer`, `parser` and `phrase` turn text into `clause`s whose `names` are tables. The `plan`
//! puts tries at those clauses in order, and a `probe` makes each on a floor that is generated no
//! further than the try needs.

mod catalog;
mod clause;
mod error;
mod lexer;
mod measure;
mod names;
mod parser;
mod path;
mod phrase;
mod plan;
mod probe;
mod vocabulary;

pub use catalog::{Catalog, Glossary, NamedFloor, Term};
pub use error::QueryError;
pub use measure::{Measure, Meter, Subject};
pub use vocabulary::{Word, WordKind};

use std::fmt;
use std::sync::OnceLock;

use levelwright_cavegen::Seed;

use clause::{Answers, Clause, Logic, Verdict};
use parser::Parser;
use plan::Attempt;
use probe::Probe;

/// A question that each seed answers with yes or no. It displays in one canonical spelling.
#[derive(Clone, Debug)]
pub struct Query {
    floors: Vec<NamedFloor>,
    clauses: Vec<Clause>,
    logic: Logic,
    plan: OnceLock<Vec<Attempt>>,
    canonical: String,
    notes: Vec<String>,
}

impl Query {
    /// Reads a query, and loads the floors that it names.
    pub fn parse(text: &str, catalog: &dyn Catalog) -> Result<Self, QueryError> {
        let mut parser = Parser::new(text, catalog, None)?;
        let logic = parser.any_of(0)?;
        parser.expect_end("`&`, `or` or nothing more")?;
        let canonical = parser.spelling();
        let Parser {
            floors,
            clauses,
            notes,
            ..
        } = parser;
        Ok(Self {
            floors,
            clauses,
            logic,
            plan: OnceLock::new(),
            canonical,
            notes,
        })
    }

    /// The floors that it names, in order of first mention. There is at least one.
    pub fn floors(&self) -> &[NamedFloor] {
        &self.floors
    }

    /// Remarks on names that are real but not of their floor, which are often slips.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Scratch space for testing seeds on one thread.
    pub fn matcher(&self) -> Matcher<'_> {
        Matcher {
            query: self,
            plan: self
                .plan
                .get_or_init(|| plan::plan(&self.floors, &self.clauses, &self.logic)),
            at_outset: self.logic.verdict(Answers::default()),
            probes: Probe::for_each(&self.floors, &self.clauses),
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.canonical)
    }
}

/// Tests seed after seed against a [`Query`], without allocating.
#[derive(Debug)]
pub struct Matcher<'q> {
    query: &'q Query,
    plan: &'q [Attempt],
    at_outset: Verdict,
    probes: Vec<Probe<'q>>,
}

impl Matcher<'_> {
    /// Whether a seed matches. Each floor is generated only until the answer is fixed.
    pub fn matches(&mut self, seed: Seed) -> bool {
        for probe in &mut self.probes {
            probe.reset(seed);
        }
        let (mut answers, mut verdict) = (Answers::default(), self.at_outset);
        for attempt in self.plan {
            let Verdict::Awaiting(awaited) = verdict else {
                break;
            };
            if awaited >> attempt.clause & 1 == 0 {
                continue;
            }
            let clause = &self.query.clauses[attempt.clause];
            let probe = &mut self.probes[clause.floor];
            probe.advance(attempt.need);
            if let Some(answer) = probe.answer(&clause.test) {
                answers = answers.with(attempt.clause, answer);
                verdict = self.query.logic.verdict(answers);
            }
        }
        verdict == Verdict::Decided(true)
    }

    /// Calls `found` with the index of each seed that matches, in order.
    pub fn for_each_match(&mut self, seeds: &[Seed], mut found: impl FnMut(usize)) {
        for (index, &seed) in seeds.iter().enumerate() {
            if self.matches(seed) {
                found(index);
            }
        }
    }
}
