//! The towns of the .hack games.
