//! Lays JSON out for reading and for line-by-line comparison.

use serde_json::Value;

/// A list or record that fits in this many bytes stays on one line.
const LINE: usize = 110;
const BRIEF: usize = 72;
const INDENT: &str = "  ";

/// Lays a value out with short lists and small records on one line, and a final newline.
///
/// ```
/// let value = serde_json::json!({"boxes": [{"min": [0, 1.5]}]});
/// let text = levelwright_core::json::pretty(&value);
/// assert_eq!(text, "{\"boxes\": [{\"min\": [0, 1.5]}]}\n");
/// ```
pub fn pretty(value: &Value) -> String {
    let mut out = String::new();
    lay_out(&mut out, value, 0);
    out.push('\n');
    out
}

/// A value on one line for a message, cut short if it is long.
pub fn brief(value: &Value) -> String {
    let mut out = String::new();
    if !one_line(&mut out, value, BRIEF) {
        out.truncate(out.floor_char_boundary(BRIEF));
        out.push('…');
    }
    out
}

/// Writes a value on one line, giving up once `out` is longer than `limit`.
fn one_line(out: &mut String, value: &Value, limit: usize) -> bool {
    let Some((open, close)) = brackets(value) else {
        out.push_str(&value.to_string());
        return out.len() <= limit;
    };
    out.push(open);
    for (position, (key, part)) in parts(value).enumerate() {
        if position > 0 {
            out.push_str(", ");
        }
        push_key(out, key);
        if !one_line(out, part, limit) {
            return false;
        }
    }
    out.push(close);
    out.len() <= limit
}

fn lay_out(out: &mut String, value: &Value, depth: usize) {
    let start = out.len();
    let fits = one_line(out, value, start + LINE);
    let Some((open, close)) = brackets(value).filter(|_| !fits) else {
        return;
    };
    out.truncate(start);
    out.push(open);
    // A long run of numbers fills its lines; anything else gets a line for each part.
    let fill = value.is_array() && parts(value).all(|(_, part)| part.is_number());
    let mut line_start = start;
    for (position, (key, part)) in parts(value).enumerate() {
        if position > 0 {
            out.push(',');
        }
        if fill && position > 0 && out.len() - line_start < LINE {
            out.push(' ');
        } else {
            line_start = out.len();
            new_line(out, depth + 1);
        }
        push_key(out, key);
        lay_out(out, part, depth + 1);
    }
    new_line(out, depth);
    out.push(close);
}

fn brackets(value: &Value) -> Option<(char, char)> {
    match value {
        Value::Array(_) => Some(('[', ']')),
        Value::Object(_) => Some(('{', '}')),
        _ => None,
    }
}

/// A list's entries, or a record's fields with their names.
fn parts(value: &Value) -> impl Iterator<Item = (Option<&str>, &Value)> {
    let entries = value.as_array().into_iter().flatten();
    let fields = value.as_object().into_iter().flatten();
    let fields = fields.map(|(key, field)| (Some(key.as_str()), field));
    entries.map(|entry| (None, entry)).chain(fields)
}

fn push_key(out: &mut String, key: Option<&str>) {
    if let Some(key) = key {
        out.push_str(&Value::from(key).to_string());
        out.push_str(": ");
    }
}

fn new_line(out: &mut String, depth: usize) {
    out.push('\n');
    out.extend(std::iter::repeat_n(INDENT, depth));
}
