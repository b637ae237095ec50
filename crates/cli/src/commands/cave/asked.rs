//! Reading what the user asked: a query, and perhaps a measure and some objects to follow.

use anyhow::Result;
use levelwright::caves::{
    Caves, Fingerprint, LoadOptions, Measure, Queries, Query, QueryError, Subject, Sublevel,
};

use super::suggest_lifting_limits;
use crate::messages::{self, Pointed};

pub struct Asked<'a> {
    pub caves: &'a Caves,
    pub query: Query,
    pub measure: Option<Measure>,
    pub subject: Option<Subject>,
    /// Every floor that they name.
    pub sublevels: Vec<Sublevel>,
}

impl<'a> Asked<'a> {
    /// The measure and the subject are of the query's first floor unless they name another.
    pub fn read(
        caves: &'a Caves,
        options: LoadOptions,
        query: &str,
        measure: Option<&str>,
        subject: Option<&str>,
    ) -> Result<Self> {
        let queries = Queries::new(caves, options);
        let query = pointing(query, |text| queries.query(text))?;
        let floor = query.floors().first();
        let measure = measure
            .map(|text| pointing(text, |text| queries.measure(text, floor)))
            .transpose()?;
        let subject = subject
            .map(|text| pointing(text, |text| queries.subject(text, floor)))
            .transpose()?;
        let sublevels = queries.sublevels();
        sublevels
            .iter()
            .flat_map(|sublevel| &sublevel.warnings)
            .for_each(messages::warning);
        (query.notes().iter())
            .chain(measure.iter().flat_map(Measure::notes))
            .chain(subject.iter().flat_map(Subject::notes))
            .for_each(messages::warning);
        for floor in query.floors() {
            suggest_lifting_limits(floor.name(), floor.floor());
        }
        Ok(Self {
            caves,
            query,
            measure,
            subject,
            sublevels,
        })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_query(self.caves, &self.sublevels)
    }
}

fn pointing<T>(
    text: &str,
    parse: impl FnOnce(&str) -> Result<T, QueryError>,
) -> Result<T, Pointed> {
    parse(text).map_err(|error| Pointed {
        message: error.to_string(),
        text: text.to_owned(),
        span: error.span,
    })
}
