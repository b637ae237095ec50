//! Numbers and positions of a layout, for ranking and tallying.

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use levelwright_cavegen::steps::Unread;
use levelwright_cavegen::{Category, Floor, Seed};

use super::clause::{Need, Quantity};
use super::names::Objects;
use super::parser::{Parsed, Parser, spelling_of};
use super::probe::Probe;
use super::{Catalog, Note, QueryError};
use crate::routes::Routes;
use crate::rules::Rules;

/// What a measure and a subject share: one floor, and how they were spelled.
#[derive(Clone, Debug)]
struct Phrase {
    floor: Arc<Floor>,
    canonical: String,
    notes: Vec<Note>,
    rules: Rules,
}

impl Phrase {
    /// Reads a phrase about the floor that it names, or else the only one of `floors`.
    fn parse<T>(
        text: &str,
        floors: &[Arc<Floor>],
        catalog: &dyn Catalog,
        read: impl FnOnce(&mut Parser) -> Parsed<T>,
    ) -> Parsed<(Self, T)> {
        let mut parser = Parser::new(text, catalog, floors.first())?;
        if !parser.sublevel()? && floors.len() > 1 {
            let spell = |floor: &Arc<Floor>| format!("{} {}", spelling_of(floor), text.trim());
            let message = "the query is about several floors, so say which one this is of";
            let error = parser.error(0..text.len(), message);
            return Err(error.suggesting(floors.iter().map(spell).collect()));
        }
        parser.canonical = vec![parser.floor().name().to_owned()];
        let value = read(&mut parser)?;
        parser.expect_end("nothing more")?;
        let floor = parser.floor().clone();
        Ok((
            Self {
                canonical: parser.spelling(),
                notes: parser.notes,
                rules: parser.rules.with_floor(&floor),
                floor,
            },
            value,
        ))
    }
}

/// A number that each layout has, such as `hall`, `hole carry dist` or `treasure value`.
#[derive(Clone, Debug)]
pub struct Measure {
    phrase: Phrase,
    quantity: Quantity,
    routes: Arc<Routes>,
}

impl Measure {
    /// Reads a measure. It is of `floor` unless it starts with a sublevel.
    pub fn parse(
        text: &str,
        floor: Option<&Arc<Floor>>,
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        Self::parse_among(text, floor.cloned().as_slice(), catalog)
    }

    /// Reads a measure for a query's floors. If there are several, it must start with a sublevel.
    pub fn parse_among(
        text: &str,
        floors: &[Arc<Floor>],
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        let (phrase, quantity) = Phrase::parse(text, floors, catalog, |parser| parser.quantity())?;
        let routes = Arc::new(Routes::new(&phrase.floor));
        Ok(Self {
            phrase,
            quantity,
            routes,
        })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.phrase.rules
    }

    /// The floor that it measures.
    pub fn floor(&self) -> &Arc<Floor> {
        &self.phrase.floor
    }

    /// Remarks on names that are real but not of this floor.
    pub fn notes(&self) -> &[Note] {
        &self.phrase.notes
    }

    /// Whether it is a distance or a size of the map, of which less is usually better.
    pub fn is_length(&self) -> bool {
        !matches!(
            self.quantity,
            Quantity::Objects(_) | Quantity::Units(_) | Quantity::Rooms | Quantity::Value(..)
        )
    }

    /// Clauses that hold exactly when it reads one of these values.
    pub(super) fn within(&self, Range { start, end }: Range<i64>) -> String {
        let floor = self.floor();
        let measure = (self.phrase.canonical).replacen(floor.name(), &spelling_of(floor), 1);
        match self.quantity {
            // A comparison passes on any of several distances, but the least is the one that is read.
            Quantity::CarryDistance(_) | Quantity::StraightDistance(..) => {
                format!("{measure} < {end} & not {measure} < {start}")
            }
            Quantity::TotalCarryDistance(..) => format!("{measure} >= {start} & {measure} < {end}"),
            _ if end - start == 1 => format!("{measure} = {start}"),
            _ => format!("{measure} >= {start} & {measure} < {end}"),
        }
    }

    /// Scratch space for measuring seeds on one thread.
    pub fn meter(&self) -> Meter<'_> {
        let unread = Unread::besides(&self.quantity.categories(), self.floor());
        Meter {
            quantity: &self.quantity,
            need: self.quantity.need(),
            probe: Probe::new(self.floor(), &self.routes, unread),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase.canonical)
    }
}

/// Takes a [`Measure`] of seed after seed.
#[derive(Debug)]
pub struct Meter<'m> {
    quantity: &'m Quantity,
    need: Need,
    probe: Probe<'m>,
}

impl Meter<'_> {
    /// A seed's number; of several distances, the least. `None` if an object is missing or has no way
    /// home.
    pub fn read(&mut self, seed: Seed) -> Option<f64> {
        self.probe.reset(seed);
        self.probe.advance(self.need);
        let mut least: Option<f64> = None;
        let _ = self.probe.numbers(self.quantity, f64::INFINITY, |number| {
            least = Some(least.map_or(number, |least| least.min(number)));
            ControlFlow::Continue(())
        });
        least
    }
}

/// Some objects of a floor, such as `hole` or `bey_goma`.
#[derive(Clone, Debug)]
pub struct Subject {
    phrase: Phrase,
    objects: Objects,
}

impl Subject {
    /// Reads an object's name. It is of `floor` unless it starts with a sublevel.
    pub fn parse(
        text: &str,
        floor: Option<&Arc<Floor>>,
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        Self::parse_among(text, floor.cloned().as_slice(), catalog)
    }

    /// Reads a name for a query's floors. If there are several, it must start with a sublevel.
    pub fn parse_among(
        text: &str,
        floors: &[Arc<Floor>],
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        let (phrase, objects) = Phrase::parse(text, floors, catalog, |parser| {
            let thing = parser.thing()?;
            parser.named(&thing)
        })?;
        Ok(Self { phrase, objects })
    }

    /// The floor that it is on.
    pub fn floor(&self) -> &Arc<Floor> {
        &self.phrase.floor
    }

    /// Remarks on names that are real but not of this floor.
    pub fn notes(&self) -> &[Note] {
        &self.phrase.notes
    }

    /// Whether the objects of a category and entry number are meant.
    pub fn includes(&self, category: Category, entry: usize) -> bool {
        self.objects
            .entries
            .iter()
            .any(|own| (own.category, own.index) == (category, entry))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase.canonical)
    }
}
