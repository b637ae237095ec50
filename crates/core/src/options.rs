//! The options that a game declares for its levels, and the values that a user gives them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use levelwright_base::{Advice, Remedy, UnknownName};

use crate::{Error, Result};

/// A choice that changes how a game assembles its levels. Fronts make their controls from these.
#[derive(Debug, Clone, Copy)]
pub struct GameOption {
    /// Its name in [`LevelOptions`] and in [`Level::options`](crate::Level::options), such as `seed`.
    pub name: &'static str,
    /// The levels that it is for, such as `.hack towns`.
    pub topic: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// What it takes.
    pub kind: OptionKind,
    /// The name of an option that decides the same thing.
    pub conflicts_with: Option<&'static str>,
    /// Whether it also changes which levels there are.
    pub changes_listing: bool,
}

/// What a [`GameOption`] takes.
#[derive(Debug, Clone, Copy)]
pub enum OptionKind {
    /// Nothing: it is on if it is given.
    Switch,
    /// One of these words, in any case.
    Choice(&'static [&'static str]),
    /// Text, such as a number.
    Text {
        /// What stands for the text in a usage line, such as `N`.
        placeholder: &'static str,
        /// Says what is wrong with a text, if anything is.
        check: fn(&str) -> Result<(), String>,
    },
    /// A file's content.
    File {
        /// The most bytes that it can have.
        max_len: u64,
        /// What to say of a folder, or of a file that is too long.
        expected: &'static str,
    },
}

impl GameOption {
    /// An option that conflicts with none, and leaves the list of levels as it is.
    pub const fn new(
        name: &'static str,
        topic: &'static str,
        help: &'static str,
        kind: OptionKind,
    ) -> Self {
        Self {
            name,
            topic,
            help,
            kind,
            conflicts_with: None,
            changes_listing: false,
        }
    }

    /// Advice that is followed by giving this option.
    pub fn to(&self, text: impl Into<String>) -> Advice {
        Remedy::GiveOption { name: self.name }.to(text)
    }
}

impl OptionKind {
    /// Text that parses as a `T`.
    pub const fn parsed<T: FromStr<Err: Display>>(placeholder: &'static str) -> Self {
        Self::Text {
            placeholder,
            check: |text| text.parse::<T>().map(drop).map_err(|it| it.to_string()),
        }
    }
}

/// Values for games' [options](GameOption), by name. Each game heeds its own.
///
/// ```
/// let options = levelwright_core::LevelOptions::default()
///     .with("seed", "2AE715C1")
///     .with("detail", 4)
///     .with_switch("crisis");
/// assert_eq!(options.names().collect::<Vec<_>>(), ["crisis", "detail", "seed"]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct LevelOptions(BTreeMap<String, Value>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Value {
    Text(String),
    File(OptionFile),
}

/// A file that the user gave to an option.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OptionFile {
    /// What messages call it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl LevelOptions {
    /// Gives an option a value, as a user would type it.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.0
            .insert(name.to_owned(), Value::Text(value.to_string()));
        self
    }

    /// Turns a switch on.
    #[must_use]
    pub fn with_switch(self, name: &str) -> Self {
        self.with(name, "")
    }

    /// Gives an option a file's content.
    #[must_use]
    pub fn with_file(mut self, name: &str, file: OptionFile) -> Self {
        self.0.insert(name.to_owned(), Value::File(file));
        self
    }

    /// The options that are given.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether an option is given, and so whether a switch is on.
    pub fn has(&self, option: &GameOption) -> bool {
        self.0.contains_key(option.name)
    }

    /// The text given to an option.
    pub fn text(&self, option: &GameOption) -> Option<&str> {
        match self.0.get(option.name)? {
            Value::Text(text) => Some(text),
            Value::File(_) => None,
        }
    }

    /// The text given to an option, as a `T`.
    pub fn parsed<T: FromStr<Err: Display>>(&self, option: &GameOption) -> Result<Option<T>> {
        let parsed = self.text(option).map(str::parse::<T>).transpose();
        parsed.map_err(|error| Error::refused(error.to_string()))
    }

    /// The file given to an option.
    pub fn file(&self, option: &GameOption) -> Option<&OptionFile> {
        match self.0.get(option.name)? {
            Value::Text(_) => None,
            Value::File(file) => Some(file),
        }
    }

    /// Refuses a value that would be passed over: one for no `declared` option, or of the wrong kind.
    pub fn check_against(&self, declared: &[&GameOption]) -> Result<()> {
        for (name, value) in &self.0 {
            let names = declared.iter().map(|option| option.name);
            let option = declared.iter().find(|option| option.name == name);
            let option = option.ok_or_else(|| UnknownName::new("option", name, names))?;
            let fault = match (option.kind, value) {
                (OptionKind::File { .. }, Value::Text(_)) => "takes a file's content",
                (OptionKind::File { .. }, Value::File(_)) => continue,
                (_, Value::File(_)) => "takes no file",
                (OptionKind::Switch, Value::Text(text)) if !["", "on"].contains(&text.as_str()) => {
                    "is a switch, which is `on` or left out"
                }
                (_, Value::Text(_)) => continue,
            };
            return Err(Error::refused(format!("the option `{name}` {fault}")));
        }
        Ok(())
    }
}
