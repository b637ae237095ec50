//! Dotted paths into a document, and the edits made through them.

use std::fmt;

use levelwright_base::UnknownName;
use serde::{Deserialize, Serialize, de};
use serde_json::Value;

use crate::json::{Gap, Node, Part, Tree};
use crate::{Error, Moves, Result, json};

/// A dotted path into what `dump` prints, such as `boxes.0.y2`. The empty path is the whole.
///
/// ```
/// let field = levelwright_core::Field::from("boxes[0].y2");
/// assert_eq!(field.steps(), ["boxes", "0", "y2"]);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(from = "String", into = "String")]
pub struct Field(String);

impl Field {
    /// The step that names the place after a list's last entry.
    pub const END: &'static str = "+";

    /// The names and positions along the path, for matching with a slice pattern.
    pub fn steps(&self) -> Vec<&str> {
        self.0.split('.').filter(|step| !step.is_empty()).collect()
    }

    /// The path of what holds it, and its last step. The whole has neither.
    pub fn split_last(&self) -> Option<(Self, &str)> {
        let (holder, last) = self.0.rsplit_once('.').unwrap_or(("", &self.0));
        (!last.is_empty()).then(|| (Self(holder.to_owned()), last))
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
                Value::Object(record) => record
                    .get(step)
                    .ok_or_else(|| unknown(step, record.keys()))?,
                _ => return Err(no_parts(step)),
            })
        })
    }

    /// The part of a tree that the path leads to.
    pub fn cut(&self, tree: &Tree) -> Result<Tree> {
        Ok(self.node(tree)?.to_tree())
    }

    /// How many entries the list that the path leads to has. One that is left out has none.
    pub fn count(&self, tree: &Tree) -> usize {
        let list = self.node(tree).ok().filter(|it| it.is_list());
        list.map_or(0, |list| list.parts().count())
    }

    fn node<'a>(&self, tree: &'a Tree) -> Result<Node<'a>> {
        let mut steps = self.steps().into_iter();
        steps.try_fold(tree.root(), |node, step| Ok(part(node, step)?.value))
    }
}

fn part<'a>(holder: Node<'a>, step: &str) -> Result<Part<'a>> {
    if holder.is_record() {
        return holder
            .field(step)
            .ok_or_else(|| unknown(step, holder.names()));
    }
    if !holder.is_list() {
        return Err(no_parts(step));
    }
    let position = Field::position(step, holder.parts().count())?;
    holder.parts().nth(position).ok_or_else(|| no_parts(step))
}

fn unknown(step: &str, names: impl Iterator<Item = impl AsRef<str>>) -> Error {
    UnknownName::new("field", step, names).into()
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
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Gives the field a value. A last step of `+`, or one past the last entry, adds to a list.
    Set(#[cfg_attr(feature = "ts", ts(type = "unknown"))] Value),
    /// Puts an entry into a list, before the one that the field names.
    Insert(#[cfg_attr(feature = "ts", ts(type = "unknown"))] Value),
    /// Adds a copy of an entry to the end of its list.
    Copy,
    /// Takes an entry out of its list.
    Remove,
    /// Leaves the field out, so that it has its default.
    Reset,
    /// Moves an entry to before the one at this place of its list, or to the end for `+`.
    MoveBefore(String),
}

/// One change to one field.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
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
        *document = self.changed(Tree::of(document)?)?;
        Ok(())
    }

    /// Like [`Self::apply`] in less memory, as the old document goes before the new one is made.
    #[doc(hidden)]
    pub fn applied<T: Serialize + de::DeserializeOwned>(&self, document: T) -> Result<T> {
        let tree = Tree::of(&document)?;
        drop(document);
        self.changed(tree)
    }

    fn changed<T: de::DeserializeOwned>(&self, mut tree: Tree) -> Result<T> {
        self.apply_to_tree(&mut tree)?;
        tree.to_document().map_err(|error| match self.action {
            Action::Remove | Action::Reset => self.cannot_be_left_out(),
            _ => error,
        })
    }

    fn cannot_be_left_out(&self) -> Error {
        Error::refused("it cannot be left out and has no default; give it a value instead")
    }

    fn apply_to_tree(&self, tree: &mut Tree) -> Result<()> {
        let mut steps = self.field.steps();
        let last = steps.pop().ok_or_else(|| Error::refused("name a field"))?;
        if let Action::MoveBefore(next) = &self.action {
            return self.move_in(tree, steps.join(".").into(), last, next);
        }
        let mut holders = vec![tree.root()];
        let mut holder = tree.root();
        for (depth, &step) in steps.iter().enumerate() {
            // A document may leave out a list that is empty.
            let may_be_new = last == Field::END && depth + 1 == steps.len();
            if may_be_new && holder.is_record() && holder.field(step).is_none() {
                let empty = Tree::from(&Value::Array(Vec::new()));
                tree.splice(Gap::before(&holders, None), Some((Some(step), &empty)));
                return self.apply_to_tree(tree);
            }
            holder = part(holder, step)?.value;
            holders.push(holder);
        }
        let (gap, value) = if holder.is_list() {
            self.in_list(&holders, holder, last)?
        } else if holder.is_record() {
            self.in_record(&holders, holder, last)?
        } else {
            return Err(no_parts(last));
        };
        let name = holder.is_record().then_some(last);
        tree.splice(gap, value.as_ref().map(|value| (name, value)));
        Ok(())
    }

    fn move_in(&self, tree: &mut Tree, list: Field, step: &str, next: &str) -> Result<()> {
        let len = list.count(tree);
        let to = Moves::destination(Field::position(step, len)?, next, len)?;
        let entry = self.field.cut(tree)?.to_value();
        Self::new(self.field.clone(), Action::Remove).apply_to_tree(tree)?;
        Self::new(format!("{list}.{to}"), Action::Insert(entry)).apply_to_tree(tree)
    }

    /// Where in a list the edit falls, and what it puts there.
    fn in_list(
        &self,
        holders: &[Node<'_>],
        list: Node<'_>,
        step: &str,
    ) -> Result<(Gap, Option<Tree>)> {
        let end = Gap::before(holders, None);
        if let Action::Set(value) | Action::Insert(value) = &self.action
            && (step == Field::END || step.parse() == Ok(list.parts().count()))
        {
            return Ok((end, Some(value.into())));
        }
        let entry = part(list, step)?;
        match &self.action {
            Action::Set(value) => Ok((Gap::over(holders, entry), Some(value.into()))),
            Action::Insert(value) => Ok((Gap::before(holders, Some(entry)), Some(value.into()))),
            Action::Copy => Ok((end, Some(entry.value.to_tree()))),
            Action::Remove | Action::MoveBefore(_) => Ok((Gap::over(holders, entry), None)),
            Action::Reset => Err(Error::refused(
                "an entry of a list has no default; remove it instead",
            )),
        }
    }

    /// Where in a record the edit falls, and what it puts there.
    fn in_record(
        &self,
        holders: &[Node<'_>],
        record: Node<'_>,
        step: &str,
    ) -> Result<(Gap, Option<Tree>)> {
        match &self.action {
            // The field may be an optional one that is left out; the document's type decides.
            Action::Set(value) => {
                let gap = match record.field(step) {
                    Some(field) => Gap::over(holders, field),
                    None => Gap::before(holders, None),
                };
                Ok((gap, Some(value.into())))
            }
            Action::Remove | Action::Reset => Ok((Gap::over(holders, part(record, step)?), None)),
            Action::Insert(_) | Action::Copy | Action::MoveBefore(_) => Err(Error::refused(
                "this is not an entry of a list; end the field with a position, such as `.0`",
            )),
        }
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
            Action::MoveBefore(next) if next == Field::END => write!(f, "move {field} to the end"),
            Action::MoveBefore(next) => write!(f, "move {field} before {next}"),
        }
    }
}
