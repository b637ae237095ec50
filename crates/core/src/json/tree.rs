//! JSON packed into one run of bytes.
//!
//! A [`Value`] takes 72 bytes for each number, which is a hundred times the size of a file of
//! vertices. Here a value is a byte that says what it is, and then no more than it needs.

use std::ops::Range;

use indexmap::IndexSet;
use serde::{Serialize, Serializer};
use serde_json::{Number, Value};

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
/// Then the number, seven bits to a byte.
const POSITIVE: u8 = 3;
/// Then the number's complement, likewise.
const NEGATIVE: u8 = 4;
const FLOAT: u8 = 5;
/// Then the text's place in `names`.
const NAME: u8 = 6;
/// This and the rest go on with the length of their content.
const TEXT: u8 = 7;
/// Text that stands for [`Bytes`](crate::Bytes).
const HEX: u8 = 8;
const LIST: u8 = 9;
/// Its content is each field's place in `names`, then its value.
const RECORD: u8 = 10;
const LENGTH_BYTES: usize = 5;
/// Short texts repeat, as kinds and references do, so the first few thousand are stored once.
const SHORT_TEXT: usize = 48;
const MOST_NAMES: usize = 1 << 14;

/// A JSON value of any size, in about three times the memory of the file that it describes.
///
/// ```
/// let tree = levelwright_core::json::Tree::read(&b"{\"a\":[1,2]}"[..])?;
/// assert_eq!(tree.pretty(), "{\"a\": [1, 2]}\n");
/// assert_eq!(tree.to_value()["a"][1], 2);
/// # Ok::<(), levelwright_core::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Tree {
    tape: Vec<u8>,
    names: IndexSet<String>,
}

/// One value in a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    at: usize,
}

/// What a [`Node`] is.
pub(crate) enum Shape<'a> {
    Null,
    Switch(bool),
    Number(Number),
    Text(&'a str),
    List,
    Record,
}

/// An entry of a list, or a field of a record.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub name: Option<&'a str>,
    pub value: Node<'a>,
    start: usize,
}

/// A stretch of a list's or record's parts, which [`Tree::splice`] can replace.
pub(crate) struct Gap {
    /// Where the list or record starts, and each one around it.
    holders: Vec<usize>,
    range: Range<usize>,
}

impl Gap {
    /// The place of `part`. `holders` lead from the root to what holds it.
    pub fn over(holders: &[Node<'_>], part: Part<'_>) -> Self {
        Self::new(holders, part.start..part.value.end())
    }

    /// The place before `part`, or after the last part.
    pub fn before(holders: &[Node<'_>], part: Option<Part<'_>>) -> Self {
        let end = || holders.last().map_or(0, |holder| holder.end());
        let at = part.map_or_else(end, |part| part.start);
        Self::new(holders, at..at)
    }

    fn new(holders: &[Node<'_>], range: Range<usize>) -> Self {
        let holders = holders.iter().map(|holder| holder.at).collect();
        Self { holders, range }
    }
}

impl Tree {
    /// The same as a [`Value`], which is handier and far larger.
    pub fn to_value(&self) -> Value {
        self.root().to_value()
    }

    /// The text of a field of the outermost record.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.root().field(name)?.value.as_str()
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { tree: self, at: 0 }
    }

    /// Puts a value, with its name if it is a field, in place of whatever the gap holds.
    pub(crate) fn splice(&mut self, gap: Gap, part: Option<(Option<&str>, &Tree)>) {
        let end = self.tape.len();
        if let Some((name, value)) = part {
            name.into_iter().for_each(|name| self.push_name(name));
            self.push_node(value.root());
        }
        let new = self.tape.split_off(end);
        for &holder in &gap.holders {
            self.set_length(holder, self.length(holder) + new.len() - gap.range.len());
        }
        self.tape.splice(gap.range, new);
    }

    /// One with no value yet. Exactly one must be pushed.
    pub(super) fn unfilled() -> Self {
        Self {
            tape: Vec::new(),
            names: IndexSet::new(),
        }
    }

    pub(super) fn push_null(&mut self) {
        self.tape.push(NULL);
    }

    pub(super) fn push_switch(&mut self, switch: bool) {
        self.tape.push(if switch { TRUE } else { FALSE });
    }

    pub(super) fn push_unsigned(&mut self, whole: u64) {
        self.tape.push(POSITIVE);
        self.push_varint(whole);
    }

    pub(super) fn push_signed(&mut self, whole: i64) {
        let (kind, bits) = if whole < 0 {
            (NEGATIVE, !whole)
        } else {
            (POSITIVE, whole)
        };
        self.tape.push(kind);
        self.push_varint(bits.cast_unsigned());
    }

    pub(super) fn push_float(&mut self, float: f64) {
        self.tape.push(FLOAT);
        self.tape.extend(float.to_le_bytes());
    }

    pub(super) fn push_text(&mut self, text: &str) {
        if text.len() <= SHORT_TEXT && (self.names.len() < MOST_NAMES || self.names.contains(text))
        {
            self.tape.push(NAME);
            self.push_name(text);
        } else {
            self.push_run(TEXT, text);
        }
    }

    /// Adds text that stands for bytes.
    pub(super) fn push_hex(&mut self, digits: &str) {
        self.push_run(HEX, digits);
    }

    fn push_run(&mut self, kind: u8, text: &str) {
        let start = self.open(kind);
        self.tape.extend(text.as_bytes());
        self.close(start);
    }

    /// Starts a field of the open record.
    pub(super) fn push_name(&mut self, name: &str) {
        let known = self.names.get_index_of(name);
        let index = known.unwrap_or_else(|| self.names.insert_full(name.to_owned()).0);
        self.push_varint(index as u64);
    }

    /// Starts a list, and gives what [`Self::close`] takes.
    pub(super) fn open_list(&mut self) -> usize {
        self.open(LIST)
    }

    /// Starts a record, and gives what [`Self::close`] takes.
    pub(super) fn open_record(&mut self) -> usize {
        self.open(RECORD)
    }

    pub(super) fn close(&mut self, start: usize) {
        self.set_length(start, self.tape.len() - start - 1 - LENGTH_BYTES);
    }

    fn open(&mut self, kind: u8) -> usize {
        let start = self.tape.len();
        self.tape.push(kind);
        self.tape.extend([0; LENGTH_BYTES]);
        start
    }

    fn push_varint(&mut self, mut whole: u64) {
        while whole >= 0x80 {
            self.tape.push(whole as u8 | 0x80);
            whole >>= 7;
        }
        self.tape.push(whole as u8);
    }

    fn push_node(&mut self, node: Node<'_>) {
        let kind = match node.kind() {
            kind @ (LIST | RECORD) => kind,
            NAME => return self.push_text(node.as_str().unwrap_or_default()),
            _ => return self.tape.extend(&node.tree.tape[node.at..node.end()]),
        };
        let start = self.open(kind);
        for part in node.parts() {
            part.name.into_iter().for_each(|name| self.push_name(name));
            self.push_node(part.value);
        }
        self.close(start);
    }

    fn push_value(&mut self, value: &Value) {
        match value {
            Value::Null => self.push_null(),
            Value::Bool(switch) => self.push_switch(*switch),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => self.push_unsigned(whole),
                (_, Some(whole)) => self.push_signed(whole),
                _ => self.push_float(number.as_f64().unwrap_or_default()),
            },
            Value::String(text) => self.push_text(text),
            Value::Array(entries) => {
                let start = self.open_list();
                entries.iter().for_each(|entry| self.push_value(entry));
                self.close(start);
            }
            Value::Object(fields) => {
                let start = self.open_record();
                for (name, field) in fields {
                    self.push_name(name);
                    self.push_value(field);
                }
                self.close(start);
            }
        }
    }

    /// The number at `at`, and where it ends.
    fn varint(&self, mut at: usize) -> (u64, usize) {
        let (mut whole, mut shift) = (0, 0);
        loop {
            let byte = self.tape[at];
            whole |= u64::from(byte & 0x7f) << shift;
            (at, shift) = (at + 1, shift + 7);
            if byte < 0x80 {
                return (whole, at);
            }
        }
    }

    /// `N` bytes at `at`, lowest first.
    fn fixed<const N: usize>(&self, at: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..N].copy_from_slice(&self.tape[at..at + N]);
        u64::from_le_bytes(bytes)
    }

    fn length(&self, start: usize) -> usize {
        self.fixed::<LENGTH_BYTES>(start + 1) as usize
    }

    fn set_length(&mut self, start: usize, length: usize) {
        let bytes = (length as u64).to_le_bytes();
        self.tape[start + 1..][..LENGTH_BYTES].copy_from_slice(&bytes[..LENGTH_BYTES]);
    }
}

impl From<&Value> for Tree {
    fn from(value: &Value) -> Self {
        let mut tree = Self::unfilled();
        tree.push_value(value);
        tree
    }
}

impl<'a> Node<'a> {
    pub fn shape(self) -> Shape<'a> {
        let whole = || self.tree.varint(self.at + 1).0;
        match self.kind() {
            FALSE => Shape::Switch(false),
            TRUE => Shape::Switch(true),
            POSITIVE => Shape::Number(whole().into()),
            NEGATIVE => Shape::Number((!whole().cast_signed()).into()),
            FLOAT => Number::from_f64(f64::from_bits(self.tree.fixed::<8>(self.at + 1)))
                .map_or(Shape::Null, Shape::Number),
            NAME => Shape::Text(&self.tree.names[whole() as usize]),
            TEXT | HEX => {
                Shape::Text(str::from_utf8(&self.tree.tape[self.content()]).unwrap_or_default())
            }
            LIST => Shape::List,
            RECORD => Shape::Record,
            _ => Shape::Null,
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self.shape(), Shape::Null)
    }

    pub fn is_list(self) -> bool {
        self.kind() == LIST
    }

    pub fn is_record(self) -> bool {
        self.kind() == RECORD
    }

    pub fn as_number(self) -> Option<Number> {
        match self.shape() {
            Shape::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_str(self) -> Option<&'a str> {
        match self.shape() {
            Shape::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Its hexadecimal digits, if it came from [`Bytes`](crate::Bytes).
    pub fn as_raw(self) -> Option<&'a str> {
        (self.kind() == HEX).then(|| self.as_str())?
    }

    /// A list's entries or a record's fields. Anything else has none.
    pub fn parts(self) -> Parts<'a> {
        let is_record = self.is_record();
        Parts {
            tree: self.tree,
            is_record,
            rest: if is_record || self.is_list() {
                self.content()
            } else {
                0..0
            },
        }
    }

    /// The names of a record's fields.
    pub fn names(self) -> impl Iterator<Item = &'a str> + Clone {
        self.parts().filter_map(|part| part.name)
    }

    /// Of several fields with one name, the last counts.
    pub fn field(self, name: &str) -> Option<Part<'a>> {
        self.parts().filter(|part| part.name == Some(name)).last()
    }

    pub fn to_tree(self) -> Tree {
        let mut tree = Tree::unfilled();
        tree.push_node(self);
        tree
    }

    pub fn to_value(self) -> Value {
        let field = |part: Part<'a>| (part.name.unwrap_or_default(), part.value.to_value());
        match self.shape() {
            Shape::Null => Value::Null,
            Shape::Switch(switch) => switch.into(),
            Shape::Number(number) => number.into(),
            Shape::Text(text) => text.into(),
            Shape::List => self.parts().map(|part| part.value.to_value()).collect(),
            Shape::Record => self.parts().map(field).collect(),
        }
    }

    fn kind(self) -> u8 {
        self.tree.tape[self.at]
    }

    fn content(self) -> Range<usize> {
        let start = self.at + 1 + LENGTH_BYTES;
        start..start + self.tree.length(self.at)
    }

    fn end(self) -> usize {
        match self.kind() {
            NULL | FALSE | TRUE => self.at + 1,
            POSITIVE | NEGATIVE | NAME => self.tree.varint(self.at + 1).1,
            FLOAT => self.at + 1 + size_of::<f64>(),
            _ => self.content().end,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Parts<'a> {
    tree: &'a Tree,
    is_record: bool,
    rest: Range<usize>,
}

impl<'a> Iterator for Parts<'a> {
    type Item = Part<'a>;

    #[inline]
    fn next(&mut self) -> Option<Part<'a>> {
        let (tree, start) = (self.tree, self.rest.start);
        if start >= self.rest.end {
            return None;
        }
        let (name, at) = if self.is_record {
            let (index, at) = tree.varint(start);
            (Some(tree.names[index as usize].as_str()), at)
        } else {
            (None, start)
        };
        let value = Node { tree, at };
        self.rest.start = value.end();
        Some(Part { name, value, start })
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.root().serialize(serializer)
    }
}

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = self.parts().map(|part| part.value);
        match self.shape() {
            Shape::Null => serializer.serialize_unit(),
            Shape::Switch(switch) => serializer.serialize_bool(switch),
            Shape::Number(number) => number.serialize(serializer),
            Shape::Text(text) => serializer.serialize_str(text),
            Shape::List => serializer.collect_seq(values),
            Shape::Record => serializer.collect_map(self.names().zip(values)),
        }
    }
}
