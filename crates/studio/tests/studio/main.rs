//! The server, through real requests to a studio of the test's own.

mod client;
mod safety;
mod saving;
