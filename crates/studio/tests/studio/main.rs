//! The server, through real requests to a studio of the test's own.

mod caves;
mod checking;
mod client;
mod safety;
mod saving;
mod types;
