//! Joins a game's caves to the query language.

use std::cell::RefCell;
use std::sync::Arc;

use levelwright_base::Advice;
use levelwright_cavegen::Floor;
use levelwright_cavesearch::{Catalog, Glossary, Measure, Query, QueryError, Subject, Term};
use levelwright_core::Result;
use levelwright_pikmin2::{Caves, LoadOptions, Species, Sublevel};

/// Reads queries about a game's caves, and keeps the floors that they name.
#[derive(Debug)]
pub struct Queries<'a> {
    caves: &'a Caves,
    options: LoadOptions,
    loaded: RefCell<Vec<(Sublevel, Arc<Floor>)>>,
}

impl<'a> Queries<'a> {
    /// Every floor is loaded with `options`.
    pub fn new(caves: &'a Caves, options: LoadOptions) -> Self {
        Self {
            caves,
            options,
            loaded: RefCell::default(),
        }
    }

    /// Reads a query such as `scx7 minihoudai < 2`.
    pub fn query(&self, text: &str) -> Result<Query, QueryError> {
        Query::parse(text, self)
    }

    /// Reads a measure such as `hole carry dist`, which is of `floor` unless it names another.
    pub fn measure(&self, text: &str, floor: Option<&Arc<Floor>>) -> Result<Measure, QueryError> {
        Measure::parse(text, floor, self)
    }

    /// Reads the name of some objects, which are on `floor` unless it names another.
    pub fn subject(&self, text: &str, floor: Option<&Arc<Floor>>) -> Result<Subject, QueryError> {
        Subject::parse(text, floor, self)
    }

    /// Reads a measure of the matches of `query`. If that has several floors, it must name one.
    pub fn measure_for(&self, text: &str, query: &Query) -> Result<Measure, QueryError> {
        Measure::parse_among(text, query.floors(), self)
    }

    /// Likewise reads the name of some objects.
    pub fn subject_for(&self, text: &str, query: &Query) -> Result<Subject, QueryError> {
        Subject::parse_among(text, query.floors(), self)
    }

    /// The sublevels loaded so far, with their warnings. Each has the name of its floor as its `id`.
    pub fn sublevels(&self) -> Vec<Sublevel> {
        self.loaded
            .borrow()
            .iter()
            .map(|(sublevel, _)| sublevel.clone())
            .collect()
    }

    /// The floor that a sublevel such as `scx7` stands for.
    pub fn floor(&self, name: &str) -> Result<Arc<Floor>> {
        let sublevel = self.caves.sublevel(name, self.options)?;
        let mut loaded = self.loaded.borrow_mut();
        if let Some((_, floor)) = loaded.iter().find(|(known, _)| known.id == sublevel.id) {
            return Ok(floor.clone());
        }
        let floor = Arc::new(sublevel.floor()?);
        loaded.push((sublevel, floor.clone()));
        Ok(floor)
    }
}

impl Catalog for Queries<'_> {
    fn floor(&self, name: &str) -> Result<Arc<Floor>, Advice> {
        Queries::floor(self, name).map_err(|error| Advice {
            text: error.to_string(),
            remedy: error.remedy().cloned(),
        })
    }

    fn glossary(&self) -> Glossary {
        let species = Species::all()
            .iter()
            .map(|it| Term::new(it.name, Some(it.english.to_owned()), 0));
        let treasures = self
            .caves
            .treasures()
            .all()
            .iter()
            .map(|it| Term::new(&it.name, it.english.clone(), it.value));
        Glossary {
            enemies: species.collect(),
            treasures: treasures.collect(),
            treasure_fault: self.caves.treasures().damage(),
            units: self.caves.unit_names(),
        }
    }
}
