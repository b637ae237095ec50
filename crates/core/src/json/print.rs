//! Lays JSON out for reading and for line-by-line comparison.

use std::fmt::Write;
use std::io::{self, Read};

use serde_json::Value;

use super::tree::Parts;
use super::{Node, Shape, Tree};

/// A list or record that fits in this many bytes stays on one line.
const LINE: usize = 110;
const BRIEF: usize = 72;
const INDENT: &str = "  ";
/// About how much text is made at a time.
const BLOCK: usize = 1 << 16;

/// Lays a value out with short lists and small records on one line, and a final newline.
///
/// ```
/// let value = serde_json::json!({"boxes": [{"min": [0, 1.5]}]});
/// let text = levelwright_core::json::pretty(&value);
/// assert_eq!(text, "{\"boxes\": [{\"min\": [0, 1.5]}]}\n");
/// ```
pub fn pretty(value: &Value) -> String {
    Tree::from(value).pretty()
}

/// A value on one line for a message, cut short if it is long.
pub fn brief(value: &Value) -> String {
    Tree::from(value).root().brief()
}

impl Tree {
    /// Lays it out as [`pretty`] does.
    pub fn pretty(&self) -> String {
        let mut printer = Printer::new(self.root());
        printer.print_up_to(usize::MAX);
        printer.out
    }

    /// The text of [`Self::pretty`], made as it is read. It may be ten times the size of the tree.
    pub fn printed(&self) -> impl Read + '_ {
        Printer::new(self.root())
    }
}

struct Printer<'a> {
    /// The lists and records that take several lines and are not finished, outermost first.
    open: Vec<Open<'a>>,
    out: String,
    /// How much of `out` has been read.
    read: usize,
}

struct Open<'a> {
    rest: Parts<'a>,
    close: char,
    /// A long run of numbers fills its lines; anything else gets a line for each part.
    fill: bool,
    /// The length of its last line so far; `None` before its first part.
    column: Option<usize>,
}

impl<'a> Printer<'a> {
    fn new(root: Node<'a>) -> Self {
        let mut printer = Self {
            open: Vec::new(),
            out: String::new(),
            read: 0,
        };
        printer.begin(root);
        printer.end_if_done();
        printer
    }

    /// Writes a value that fits one line, or else opens it.
    fn begin(&mut self, value: Node<'a>) {
        let start = self.out.len();
        let Some((open, close)) = brackets(value) else {
            return scalar(&mut self.out, value);
        };
        if one_line(&mut self.out, value, start + LINE) {
            return;
        }
        self.out.truncate(start);
        self.out.push(open);
        self.open.push(Open {
            rest: value.parts(),
            close,
            fill: value.is_list() && value.parts().all(|part| part.value.as_number().is_some()),
            column: None,
        });
    }

    fn end_if_done(&mut self) {
        if self.open.is_empty() {
            self.out.push('\n');
        }
    }

    fn print_up_to(&mut self, len: usize) {
        while self.out.len() < len {
            let (depth, start) = (self.open.len(), self.out.len());
            let Some(holder) = self.open.last_mut() else {
                return;
            };
            let Some(part) = holder.rest.next() else {
                new_line(&mut self.out, depth - 1);
                self.out.push(holder.close);
                self.open.pop();
                self.end_if_done();
                continue;
            };
            self.out.extend(holder.column.map(|_| ','));
            let (column, from) = match holder.column {
                Some(column) if holder.fill && column + 1 < LINE => {
                    self.out.push(' ');
                    (column, start)
                }
                _ => {
                    let from = self.out.len();
                    new_line(&mut self.out, depth);
                    (0, from)
                }
            };
            push_key(&mut self.out, part.name);
            self.begin(part.value);
            self.open[depth - 1].column = Some(column + self.out.len() - from);
        }
    }
}

impl Read for Printer<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.read == self.out.len() {
            self.out.clear();
            self.read = 0;
            self.print_up_to(BLOCK);
        }
        let count = (&self.out.as_bytes()[self.read..]).read(buffer)?;
        self.read += count;
        Ok(count)
    }
}

impl Node<'_> {
    pub(super) fn brief(self) -> String {
        let mut out = String::new();
        if !one_line(&mut out, self, BRIEF) {
            out.truncate(out.floor_char_boundary(BRIEF));
            out.push('…');
        }
        out
    }
}

/// Writes a value on one line, giving up once `out` is longer than `limit`.
fn one_line(out: &mut String, value: Node<'_>, limit: usize) -> bool {
    let Some((open, close)) = brackets(value) else {
        match value.as_str() {
            // Its start shows that it is too long, and it may run to megabytes.
            Some(text) => quote(out, &text[..text.ceil_char_boundary(LINE)]),
            None => scalar(out, value),
        }
        return out.len() <= limit;
    };
    out.push(open);
    for (position, part) in value.parts().enumerate() {
        if position > 0 {
            out.push_str(", ");
        }
        push_key(out, part.name);
        if !one_line(out, part.value, limit) {
            return false;
        }
    }
    out.push(close);
    out.len() <= limit
}

fn scalar(out: &mut String, value: Node<'_>) {
    // Writing to a string cannot fail.
    let _ = match value.shape() {
        Shape::Text(text) => return quote(out, text),
        Shape::Number(number) => write!(out, "{number}"),
        _ => write!(out, "{}", value.to_value()),
    };
}

fn quote(out: &mut String, text: &str) {
    let needs_escape = |byte| matches!(byte, ..b' ' | b'"' | b'\\');
    if text.bytes().any(needs_escape) {
        let _ = write!(out, "{}", Value::from(text));
    } else {
        out.extend(["\"", text, "\""]);
    }
}

fn brackets(value: Node<'_>) -> Option<(char, char)> {
    let list = value.is_list().then_some(('[', ']'));
    list.or(value.is_record().then_some(('{', '}')))
}

fn push_key(out: &mut String, key: Option<&str>) {
    if let Some(key) = key {
        quote(out, key);
        out.push_str(": ");
    }
}

fn new_line(out: &mut String, depth: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(INDENT, depth));
}
