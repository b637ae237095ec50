//! A sweep's query, with perhaps a measure and some objects to follow.

use std::sync::Arc;

use levelwright_cavegen::Floor;

use super::job::Job;
use crate::api::caves::query::Reader;
use crate::api::caves::session::Loaded;
use crate::api::caves::{Notice, Result};
use crate::caves::{Caves, Fingerprint, Measure, Query, Subject, Sublevel};

pub(super) struct Asked<'a> {
    pub caves: &'a Caves,
    pub query: Query,
    pub measure: Option<Measure>,
    pub subject: Option<Subject>,
    /// Every floor that they name.
    sublevels: Vec<Sublevel>,
}

impl<'a> Asked<'a> {
    /// The measure and the subject are of the query's floor. If it has several, they must name one.
    pub fn read(
        job: &mut Job<'a>,
        query: &str,
        measure: Option<&str>,
        subject: Option<&str>,
    ) -> Result<Self> {
        let reader = Reader::new(job.session, job.options, job.open.as_deref())?;
        let query = reader.query(query)?;
        let floors = query.floors();
        let measure = measure.map(|it| reader.measure(it, floors)).transpose()?;
        let subject = subject.map(|it| reader.subject(it, floors)).transpose()?;
        let sublevels = reader.sublevels();
        let notes = (query.notes().iter())
            .chain(measure.iter().flat_map(Measure::notes))
            .chain(subject.iter().flat_map(Subject::notes));
        let limits = (floors.iter()).filter_map(|it| Notice::of_limits(it.name(), it));
        job.events.notify(Notice::of_loading(&sublevels));
        job.events.notify(notes.map(Notice::warning).chain(limits));
        Ok(Self {
            caves: job.session.caves()?,
            query,
            measure,
            subject,
            sublevels,
        })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of_query(self.caves, &self.sublevels)
    }

    /// One of its floors, with the art to draw it.
    pub fn illustrate(&self, floor: &Floor, job: &mut Job) -> Result<Arc<Loaded>> {
        let sublevel = self.sublevels.iter().find(|it| it.id == floor.name());
        let sublevel = sublevel.expect("the reader keeps every floor that it gives out");
        let loaded = job.session.prepare(sublevel, job.options)?;
        job.events.notify(Notice::of_art(loaded.map(self.caves)));
        Ok(loaded)
    }
}
