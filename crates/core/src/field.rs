//! Dotted paths into a document, and the edits made through them.

use std::fmt;

use serde::{Deserialize, Serialize, de};
use serde_json::{Map, Value};

use crate::{Error, Result, UnknownName, json};

/// A dotted path into what `dump` prints, such as `boxes.0.y2`. The empty path is the whole.
///
/// ```
/// let field = levelwright_core::Field::from("boxes[0].y2");
/// assert_eq!(field.steps(), ["boxes", "0", "y2"]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Field(String);

impl Field {
    /// The step that names the place after a list's last entry.
    pub const END: &'static str = "+";

    /// The names and positions along the path, for matching with a slice pattern.
    pub fn steps(&self) -> Vec<&str> {
        self.0.split('.').filter(|step| !step.is_empty()).collect()
    }

    /// Reads one step as a position among `len` entries.
    pub fn position(step: &str, len: usize) -> Result<usize> {
        let position = step.parse().ok().filter(|&position| position < len);
        position.ok_or_else(|| match len {
            0 => Error::refused(format!("there is no entry `{step}`: the list is empty")),
            1 => Error::refused(format!("there is no entry `{step}`: the only one is 0")),
            _ => Error::refused(format!(
                "there is no entry `{step}`: entries are numbered 0 to {}",
                len - 1
            )),
        })
    }

    /// The value that the path leads to.
    pub fn get<'a>(&self, root: &'a Value) -> Result<&'a Value> {
        self.steps().iter().try_fold(root, |value, &step| {
            Ok(match value {
                Value::Array(list) => &list[Self::position(step, list.len())?],
                Value::Object(record) => record.get(step).ok_or_else(|| unknown(step, record))?,
                _ => return Err(no_parts(step)),
            })
        })
    }

    /// The value that holds the field, and the last step.
    fn holder<'a>(&self, root: &'a mut Value) -> Result<(&'a mut Value, &str)> {
        let mut steps = self.steps();
        let last = steps.pop().ok_or_else(|| Error::refused("name a field"))?;
        let holder = steps.iter().try_fold(root, |value, &step| match value {
            Value::Array(list) => Self::position(step, list.len()).map(|at| &mut list[at]),
            Value::Object(record) => {
                // A document may leave out a list that is empty.
                let is_new_list = last == Self::END && steps.last() == Some(&step);
                if !is_new_list && !record.contains_key(step) {
                    return Err(unknown(step, record));
                }
                Ok(record.entry(step).or_insert(Value::Array(Vec::new())))
            }
            _ => Err(no_parts(step)),
        })?;
        Ok((holder, last))
    }
}

fn unknown(step: &str, record: &Map<String, Value>) -> Error {
    UnknownName::new("field", step, record.keys()).into()
}

fn no_parts(step: &str) -> Error {
    Error::refused(format!("a single value has no part `{step}`"))
}

impl From<&str> for Field {
    fn from(path: &str) -> Self {
        let steps = path.trim().split(['.', '[', ']']);
        let steps: Vec<&str> = steps.filter(|step| !step.is_empty()).collect();
        Self(steps.join("."))
    }
}

impl From<String> for Field {
    fn from(path: String) -> Self {
        path.as_str().into()
    }
}

impl From<Field> for String {
    fn from(field: Field) -> Self {
        field.0
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What an [`Edit`] does to its field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Gives the field a value. A last step of `+`, or one past the last entry, adds to a list.
    Set(Value),
    /// Puts an entry into a list, before the one that the field names.
    Insert(Value),
    /// Adds a copy of an entry to the end of its list.
    Copy,
    /// Takes an entry out of its list.
    Remove,
    /// Leaves the field out, so that it has its default.
    Reset,
}

/// One change to one field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Edit {
    /// Where.
    pub field: Field,
    /// What.
    pub action: Action,
}

impl Edit {
    /// Any action on a field.
    pub fn new(field: impl Into<Field>, action: Action) -> Self {
        Self {
            field: field.into(),
            action,
        }
    }

    /// Gives a field a value.
    pub fn set(field: impl Into<Field>, value: impl Into<Value>) -> Self {
        Self::new(field, Action::Set(value.into()))
    }

    /// Makes the change in a typed document, or leaves the document as it was.
    pub fn apply<T: Serialize + de::DeserializeOwned>(&self, document: &mut T) -> Result<()> {
        let mut tree = json::to_value(document)?;
        self.apply_to_tree(&mut tree)?;
        *document = json::from_value(&tree).map_err(|error| match self.action {
            Action::Remove | Action::Reset => self.cannot_be_left_out(),
            _ => error,
        })?;
        Ok(())
    }

    fn cannot_be_left_out(&self) -> Error {
        Error::refused("it cannot be left out and has no default; give it a value instead")
    }

    fn apply_to_tree(&self, root: &mut Value) -> Result<()> {
        match self.field.holder(root)? {
            (Value::Array(list), step) => self.apply_to_list(list, step),
            (Value::Object(record), step) => self.apply_to_record(record, step),
            (_, step) => Err(no_parts(step)),
        }
    }

    fn apply_to_list(&self, list: &mut Vec<Value>, step: &str) -> Result<()> {
        if let Action::Set(value) | Action::Insert(value) = &self.action
            && (step == Field::END || step.parse() == Ok(list.len()))
        {
            list.push(value.clone());
            return Ok(());
        }
        let at = Field::position(step, list.len())?;
        match &self.action {
            Action::Set(value) => list[at] = value.clone(),
            Action::Insert(value) => list.insert(at, value.clone()),
            Action::Copy => list.push(list[at].clone()),
            Action::Remove => drop(list.remove(at)),
            Action::Reset => {
                return Err(Error::refused(
                    "an entry of a list has no default; remove it instead",
                ));
            }
        }
        Ok(())
    }

    fn apply_to_record(&self, record: &mut Map<String, Value>, step: &str) -> Result<()> {
        match &self.action {
            // The field may be an optional one that is left out; the document's type decides.
            Action::Set(value) => drop(record.insert(step.to_owned(), value.clone())),
            Action::Remove | Action::Reset => {
                record
                    .shift_remove(step)
                    .ok_or_else(|| unknown(step, record))?;
            }
            Action::Insert(_) | Action::Copy => {
                return Err(Error::refused(
                    "this is not an entry of a list; end the field with a position, such as `.0`",
                ));
            }
        }
        Ok(())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = &self.field;
        match &self.action {
            Action::Set(value) => write!(f, "{field} = {}", json::brief(value)),
            Action::Insert(value) => write!(f, "insert {field} = {}", json::brief(value)),
            Action::Copy => write!(f, "copy {field}"),
            Action::Remove => write!(f, "remove {field}"),
            Action::Reset => write!(f, "reset {field}"),
        }
    }
}
