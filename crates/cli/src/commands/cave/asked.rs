//! Reading what the user asked: a query, and perhaps a measure and some objects to follow.

use anyhow::Result;
use levelwright::caves::{
    Caves, Fingerprint, LoadOptions, Measure, Queries, Query, QueryError, Subject, Sublevel,
};

use super::{suggest_lifting_limits, warn_once};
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
    /// The measure and the subject are of the query's floor. If it has several, they must name one.
    pub fn read(
        caves: &'a Caves,
        options: LoadOptions,
        query: &str,
        measure: Option<&str>,
        subject: Option<&str>,
    ) -> Result<Self> {
        let queries = Queries::new(caves, options);
        let query = pointing(query, |text| queries.query(text))?;
        let measure = measure
            .map(|text| pointing(text, |text| queries.measure_for(text, &query)))
            .transpose()?;
        let subject = subject
            .map(|text| pointing(text, |text| queries.subject_for(text, &query)))
            .transpose()?;
        let sublevels = queries.sublevels();
        warn_once(&sublevels);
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
