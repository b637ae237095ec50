//! Queries, sweeps, statistics and audits over Pikmin 2 cave seeds.

mod query;
mod routes;

pub use query::{
    Catalog, Glossary, Matcher, Measure, Meter, NamedFloor, Query, QueryError, Subject, Term,
};
pub use routes::{Route, Routes};
