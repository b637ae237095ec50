//! What a format says about its fields, for the forms that edit them.

mod guide;

use serde::Serialize;
use serde_json::Value;

pub use self::guide::{Guide, Surroundings};

/// One row of a format's [table](crate::Format::HINTS). A field takes the first row that fits it.
///
/// A pattern is a dotted path. A step may be `*` for any, `a|b` for either, or `kind=dummy` for an
/// entry whose `kind` is that. A first step of `**` stands for any depth.
///
/// A field with no row can be edited if its holder can. An entry of a list is added, copied or
/// removed only where its row says so.
///
/// ```
/// use levelwright_core::Hint;
///
/// const HINTS: &[Hint] = &[
///     Hint::of("clouds.*").entry(r#"{"position": [0, 500, 0], "cover": 50}"#),
///     Hint::of("clouds.*.position").xyz().unit("cm"),
///     Hint::of("clouds.*.cover").means("How much sky it hides").within(0.0, 100.0).unit("%"),
///     Hint::of("**.padding").hidden(),
/// ];
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Hint {
    pattern: &'static str,
    meaning: &'static str,
    unit: &'static str,
    min: Option<f64>,
    max: Option<f64>,
    place_in: Option<&'static str>,
    step: Option<f64>,
    axes: &'static [&'static str],
    choices: Option<fn() -> Vec<Choice>>,
    takes_others: bool,
    is_optional: bool,
    is_parameter: bool,
    is_read_only: bool,
    is_hidden: bool,
    blank: Option<&'static str>,
    borrows: &'static [&'static str],
    needs: Option<&'static str>,
    can_copy: bool,
    can_remove: bool,
}

impl Hint {
    /// A row that says nothing yet.
    pub const fn of(pattern: &'static str) -> Self {
        Self {
            pattern,
            meaning: "",
            unit: "",
            min: None,
            max: None,
            place_in: None,
            step: None,
            axes: &[],
            choices: None,
            takes_others: false,
            is_optional: false,
            is_parameter: false,
            is_read_only: false,
            is_hidden: false,
            blank: None,
            borrows: &[],
            needs: None,
            can_copy: false,
            can_remove: false,
        }
    }

    /// The fields that it is for.
    pub fn pattern(&self) -> &'static str {
        self.pattern
    }

    /// What the field is, in a few words.
    pub const fn means(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    /// What a number, or each of a vector's, is measured in.
    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The least that it can be.
    pub const fn at_least(mut self, min: f64) -> Self {
        self.min = Some(min);
        self
    }

    /// The least and the most that it can be.
    pub const fn within(mut self, min: f64, max: f64) -> Self {
        self.max = Some(max);
        self.at_least(min)
    }

    /// The place of an entry in another of the file's lists, whose length limits it.
    pub const fn place_in(mut self, list: &'static str) -> Self {
        self.place_in = Some(list);
        self.at_least(0.0)
    }

    /// A number from 0 to 1.
    pub const fn fraction(self) -> Self {
        self.within(0.0, 1.0).by(0.05)
    }

    /// How far an arrow key takes it, if not by 1.
    pub const fn by(mut self, step: f64) -> Self {
        self.step = Some(step);
        self
    }

    /// The names of a vector's numbers.
    pub const fn axes(self, axes: &'static [&'static str]) -> Self {
        Self { axes, ..self }
    }

    /// A vector in space.
    pub const fn xyz(self) -> Self {
        self.axes(&["x", "y", "z"])
    }

    /// The values to choose from.
    pub const fn choices(mut self, choices: fn() -> Vec<Choice>) -> Self {
        self.choices = Some(choices);
        self
    }

    /// The values that are known, where others may be typed too.
    pub const fn suggests(mut self, choices: fn() -> Vec<Choice>) -> Self {
        self.takes_others = true;
        self.choices(choices)
    }

    /// A number that is 0 for no and 1 for yes.
    pub const fn switch(self) -> Self {
        self.choices(|| Choice::numbered(&["No", "Yes"]))
    }

    /// Text that may be `null`.
    pub const fn optional(mut self) -> Self {
        self.is_optional = true;
        self
    }

    /// It is described by its row of the [parameters](crate::Format::parameters).
    pub const fn parameter(mut self) -> Self {
        self.is_parameter = true;
        self
    }

    /// It is shown but not edited, and nor is anything in it.
    pub const fn read_only(mut self) -> Self {
        self.is_read_only = true;
        self
    }

    /// It is there only so that the file can be built again.
    pub const fn hidden(mut self) -> Self {
        self.is_hidden = true;
        self
    }

    /// The JSON that a new entry starts as, or a field that is `null` when it is given a value.
    pub const fn blank(mut self, json: &'static str) -> Self {
        self.blank = Some(json);
        self
    }

    /// The fields that a new entry takes from the list's last, if there is one.
    pub const fn borrows(self, borrows: &'static [&'static str]) -> Self {
        Self { borrows, ..self }
    }

    /// A field that the file must have for the blank entry to be sound.
    pub const fn needs(mut self, field: &'static str) -> Self {
        self.needs = Some(field);
        self
    }

    /// An entry that can be copied.
    pub const fn copies(mut self) -> Self {
        self.can_copy = true;
        self
    }

    /// An entry that can be removed.
    pub const fn removes(mut self) -> Self {
        self.can_remove = true;
        self
    }

    /// An entry that can be added, copied and removed.
    pub const fn entry(self, blank: &'static str) -> Self {
        self.blank(blank).copies().removes()
    }
}

/// A value that a field can have.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "FieldChoice"))]
pub struct Choice {
    /// As a dump has it.
    #[cfg_attr(feature = "ts", ts(type = "unknown"))]
    pub value: Value,
    /// As a person reads it.
    pub label: String,
}

impl Choice {
    /// A value with its label.
    pub fn new(value: Value, label: &str) -> Self {
        let label = label.to_owned();
        Self { value, label }
    }

    /// Values that a dump has as these names.
    pub fn named(names: &[&str]) -> Vec<Self> {
        let choice = |&name: &&str| Self::new(name.into(), &name.replace('_', " "));
        names.iter().map(choice).collect()
    }

    /// Values that a dump has as the numbers from 0.
    pub fn numbered(labels: &[&str]) -> Vec<Self> {
        let choice = |(number, label): (usize, &&str)| Self::new(number.into(), label);
        labels.iter().enumerate().map(choice).collect()
    }
}
