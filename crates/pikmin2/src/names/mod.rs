//! The names of enemies and treasures.

mod messages;
mod species;
mod treasures;

pub use species::Species;
pub use treasures::{Treasure, Treasures};

fn label(name: &str, english: Option<&str>) -> String {
    match english {
        Some(english) if !english.eq_ignore_ascii_case(name) => format!("{name} ({english})"),
        _ => name.to_owned(),
    }
}
