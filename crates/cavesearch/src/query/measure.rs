//! Numbers and positions of a layout, for ranking and tallying.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use levelwright_cavegen::{Category, Floor};

use super::names::Objects;
use super::parser::{Parsed, Parser};
use super::place::spelling_of;
use super::quantity::Summand;
use super::{Catalog, Note, Query, QueryError, WholeCave};
use crate::ask::Order;
use crate::rules::{Rule, Rules};

/// What a measure and a subject share: how they were spelled, and what they depend on.
#[derive(Clone, Debug)]
struct Phrase {
    /// The name of the floor or the cave that it starts with.
    place: String,
    words: String,
    floors: Vec<Arc<Floor>>,
    notes: Vec<Note>,
    rules: Rules,
}

/// What a phrase is about if it does not say.
#[derive(Clone, Copy)]
struct Context<'a> {
    floors: &'a [Arc<Floor>],
    /// The cave that those make up, if it was named as one.
    cave: Option<&'a WholeCave>,
}

impl<'a> Context<'a> {
    fn of_floor(floor: Option<&'a Arc<Floor>>) -> Self {
        Self {
            floors: floor.map_or(&[], std::slice::from_ref),
            cave: None,
        }
    }

    fn of_query(query: &'a Query) -> Self {
        Self {
            floors: &query.floors,
            cave: query.cave.as_ref(),
        }
    }
}

impl Phrase {
    fn parse<T>(
        text: &str,
        context: Context,
        catalog: &dyn Catalog,
        read: impl FnOnce(&mut Parser) -> Parsed<T>,
    ) -> Parsed<(Self, T)> {
        let mut parser = Parser::new(text, catalog)?;
        if let Some(cave) = context.cave {
            parser.enter_cave(cave.clone());
        } else if let Some(first) = context.floors.first() {
            parser.enter_floor(first.clone());
            parser.rivals = context.floors;
        }
        if !(parser.is_at_factor() && parser.floor.is_some()) {
            parser.place()?;
        }
        let cave = parser.cave.as_ref().map(|it| it.name.as_str());
        let place = cave.unwrap_or(parser.floor().name()).to_owned();
        parser.canonical.clear();
        let value = read(&mut parser)?;
        parser.expect_end("nothing more")?;
        let phrase = Self {
            place,
            words: parser.spelling(),
            rules: parser.take_rules(),
            floors: parser.floors,
            notes: parser.notes,
        };
        Ok((phrase, value))
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.place, self.words)
    }
}

/// A number that each seed has, such as `hall`, `time` or `total carry dist + 0.5 * hole carry dist`.
#[derive(Clone, Debug)]
pub struct Measure {
    phrase: Phrase,
    pub(super) summands: Vec<Summand>,
}

impl Measure {
    /// Reads a measure. It is of `floor` unless it starts with a sublevel or a cave.
    pub fn parse(
        text: &str,
        floor: Option<&Arc<Floor>>,
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        Self::read(text, Context::of_floor(floor), catalog)
    }

    /// Reads a measure of a query's floor or cave. If the query has several floors, it must name one.
    pub fn parse_for(text: &str, query: &Query, catalog: &dyn Catalog) -> Result<Self, QueryError> {
        Self::read(text, Context::of_query(query), catalog)
    }

    fn read(text: &str, context: Context, catalog: &dyn Catalog) -> Parsed<Self> {
        let (mut phrase, mut summands) = Phrase::parse(text, context, catalog, |it| it.sum())?;
        // The query's floor need not be one that is measured.
        let named = std::mem::take(&mut phrase.floors);
        for summand in &mut summands {
            let (floor, used) = (&named[summand.floor], &mut phrase.floors);
            let known = used.iter().position(|it| Arc::ptr_eq(it, floor));
            summand.floor = known.unwrap_or(used.len());
            used.extend(known.is_none().then(|| floor.clone()));
        }
        Ok(Self { phrase, summands })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.phrase.rules
    }

    /// The first floor that it measures.
    pub fn floor(&self) -> &Arc<Floor> {
        &self.phrase.floors[0]
    }

    /// Every floor that it measures.
    pub fn floors(&self) -> &[Arc<Floor>] {
        &self.phrase.floors
    }

    /// Remarks on names that are real but not of their floor.
    pub fn notes(&self) -> &[Note] {
        &self.phrase.notes
    }

    /// Which values are usually better: the lowest of a distance, a time or a size of the map, and
    /// else the highest. A sum that adds one of those and takes away another has no usual order.
    pub fn usual_order(&self) -> Option<Order> {
        let costs = self.summands.iter().filter(|it| it.quantity.is_cost());
        let has = |sign: f64| costs.clone().any(|it| it.factor * sign > 0.0);
        match (has(1.0), has(-1.0)) {
            (true, true) => None,
            (true, false) => Some(Order::Lowest),
            (false, _) => Some(Order::Highest),
        }
    }

    /// Whether it depends on collision and on the treasures' sizes.
    pub fn uses_routes(&self) -> bool {
        self.rules().has(Rule::Routes)
    }

    /// Clauses that hold exactly when it reads one of these values.
    pub(super) fn within(&self, Range { start, end }: Range<i64>) -> String {
        let measure = format!("{} {}", spelling_of(&self.phrase.place), self.phrase.words);
        let is_whole = |it: &Summand| it.quantity.is_whole() && it.factor.fract() == 0.0;
        match &self.summands[..] {
            // A comparison passes on any of several distances, but the least is the one that is read.
            [only] if only.factor > 0.0 && only.quantity.is_several() => {
                format!("{measure} < {end} & not {measure} < {start}")
            }
            [only] if only.factor < 0.0 && only.quantity.is_several() => {
                format!("{measure} >= {start} & not {measure} >= {end}")
            }
            all if end - start == 1 && all.iter().all(is_whole) => format!("{measure} = {start}"),
            _ => format!("{measure} >= {start} & {measure} < {end}"),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.phrase.fmt(f)
    }
}

/// Some objects of a floor, such as `hole` or `bey_goma`.
#[derive(Clone, Debug)]
pub struct Subject {
    phrase: Phrase,
    floor: Arc<Floor>,
    objects: Objects,
}

impl Subject {
    /// Reads an object's name. It is of `floor` unless it starts with a sublevel.
    pub fn parse(
        text: &str,
        floor: Option<&Arc<Floor>>,
        catalog: &dyn Catalog,
    ) -> Result<Self, QueryError> {
        Self::read(text, Context::of_floor(floor), catalog)
    }

    /// Reads a name for a query's floors. If there are several, it must start with a sublevel.
    pub fn parse_for(text: &str, query: &Query, catalog: &dyn Catalog) -> Result<Self, QueryError> {
        Self::read(text, Context::of_query(query), catalog)
    }

    fn read(text: &str, context: Context, catalog: &dyn Catalog) -> Parsed<Self> {
        let (phrase, (objects, floor)) = Phrase::parse(text, context, catalog, |parser| {
            parser.require_floor()?;
            let thing = parser.thing()?;
            Ok((parser.named(&thing)?, parser.floor().clone()))
        })?;
        Ok(Self {
            phrase,
            floor,
            objects,
        })
    }

    /// What it depends on.
    pub fn rules(&self) -> &Rules {
        &self.phrase.rules
    }

    /// The floor that it is on.
    pub fn floor(&self) -> &Arc<Floor> {
        &self.floor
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
        self.phrase.fmt(f)
    }
}
