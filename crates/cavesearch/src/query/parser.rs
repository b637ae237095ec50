//! The structure of a query: floors, `&`, `or`, `not` and parentheses. `phrase` reads the clauses.

use std::ops::Range;
use std::sync::Arc;

use levelwright_cavegen::Floor;

use super::clause::{Clause, Logic};
use super::lexer::{Kind, Token, tokens};
use super::names::Names;
use super::{Catalog, Glossary, Note, NoteKind, QueryError};
use crate::rules::Rules;

const LONGEST_QUERY: usize = 16_384;
const MOST_CLAUSES: usize = 64;
const DEEPEST_NESTING: usize = 32;
/// A sublevel can be several words, or a path of several parts.
const LONGEST_SUBLEVEL: usize = 64;

pub(super) type Parsed<T> = Result<T, QueryError>;

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    catalog: &'a dyn Catalog,
    glossary: Glossary,
    /// Index in `floors` of the sublevel last named.
    floor: Option<usize>,
    pub floors: Vec<Arc<Floor>>,
    pub clauses: Vec<Clause>,
    /// The tokens read, each in its one spelling.
    pub canonical: Vec<String>,
    pub notes: Vec<Note>,
    pub rules: Rules,
}

/// A floor's name as a query must spell it.
pub(super) fn spelling_of(floor: &Floor) -> String {
    match floor.name() {
        name if name.contains(['&', '(', ')', '+', '!']) => format!("\"{name}\""),
        name => name.to_owned(),
    }
}

impl<'a> Parser<'a> {
    pub fn new(
        text: &'a str,
        catalog: &'a dyn Catalog,
        floor: Option<&Arc<Floor>>,
    ) -> Parsed<Self> {
        if text.len() > LONGEST_QUERY {
            return Err(QueryError::new(
                text,
                0..0,
                format!("a query may be {LONGEST_QUERY} bytes long at most"),
            ));
        }
        Ok(Self {
            text,
            tokens: tokens(text)?,
            next: 0,
            catalog,
            glossary: catalog.glossary(),
            floor: floor.map(|_| 0),
            floors: floor.cloned().into_iter().collect(),
            clauses: Vec::new(),
            canonical: Vec::new(),
            notes: Vec::new(),
            rules: Rules::default(),
        })
    }

    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek(0).clone();
        self.next += 1;
        token
    }

    /// Takes the next token if it is one of some spellings, the first of which is the canonical one.
    pub fn eat(&mut self, spellings: &[&str]) -> bool {
        let is_next = self.peek(0).is(spellings);
        if is_next {
            self.next += 1;
            self.canonical.push(spellings[0].to_owned());
        }
        is_next
    }

    /// What has been read, in one spelling.
    pub fn spelling(&self) -> String {
        self.canonical
            .join(" ")
            .replace("( ", "(")
            .replace(" )", ")")
            .replace(" / ", "/")
    }

    pub fn error(&self, span: Range<usize>, message: impl Into<String>) -> QueryError {
        QueryError::new(self.text, span, message)
    }

    /// Remarks on a name of the current floor once, however often it is said.
    pub fn note(&mut self, kind: NoteKind, name: String) {
        let floor = self.floor().name().to_owned();
        let note = Note { floor, name, kind };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn expected(&self, what: &str) -> QueryError {
        let token = self.peek(0);
        let found = if token.kind == Kind::End {
            "the end".to_owned()
        } else {
            format!("`{}`", token.text)
        };
        self.error(
            token.span.clone(),
            format!("expected {what}, found {found}"),
        )
    }

    pub fn expect_end(&self, what: &str) -> Parsed<()> {
        if self.peek(0).kind == Kind::End {
            Ok(())
        } else {
            Err(self.expected(what))
        }
    }

    /// The floor in force, which [`sublevel`](Self::sublevel) has made sure of.
    pub fn floor(&self) -> &Arc<Floor> {
        &self.floors[self.floor.unwrap_or(0)]
    }

    pub fn names(&self) -> Names<'_> {
        Names {
            floor: self.floor(),
            glossary: &self.glossary,
        }
    }

    pub fn any_of(&mut self, depth: usize) -> Parsed<Logic> {
        let mut parts = vec![self.all_of(depth)?];
        while self.eat(&["or", "|", "||"]) {
            parts.push(self.all_of(depth)?);
        }
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Logic::Any(parts)
        })
    }

    fn all_of(&mut self, depth: usize) -> Parsed<Logic> {
        let mut parts = vec![self.term(depth)?];
        while self.eat(&["&", "and", "&&"]) {
            parts.push(self.term(depth)?);
        }
        Ok(if parts.len() == 1 {
            parts.remove(0)
        } else {
            Logic::All(parts)
        })
    }

    fn term(&mut self, depth: usize) -> Parsed<Logic> {
        let start = self.peek(0).span.clone();
        if depth > DEEPEST_NESTING {
            return Err(self.error(
                start,
                format!("a query may nest {DEEPEST_NESTING} deep at most"),
            ));
        }
        if !self.peek(0).is(&["not", "!", "("]) && self.sublevel()? && self.ends_clause(0) {
            // A bare sublevel asks nothing, so every seed matches.
            return Ok(Logic::All(Vec::new()));
        }
        if self.eat(&["not", "!"]) {
            return Ok(Logic::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.eat(&["("]) {
            let inner = self.any_of(depth + 1)?;
            return if self.eat(&[")"]) {
                Ok(inner)
            } else {
                Err(self.expected("`&`, `or` or `)`"))
            };
        }
        if self.clauses.len() == MOST_CLAUSES {
            return Err(self.error(
                start,
                format!("a query may have {MOST_CLAUSES} clauses at most"),
            ));
        }
        let (test, is_negated) = self.test()?;
        self.clauses.push(Clause {
            floor: self.floor.unwrap_or(0),
            test,
        });
        let clause = Logic::Clause(self.clauses.len() - 1);
        Ok(if is_negated {
            Logic::Not(Box::new(clause))
        } else {
            clause
        })
    }

    /// Reads a sublevel if one comes next, and says whether one did. One must, if none has yet.
    ///
    /// A sublevel ends in a digit, but so do some objects' names, so the game is asked. A cave of
    /// one floor needs no digit, as in Caveripper's `colossal`.
    pub fn sublevel(&mut self) -> Parsed<bool> {
        let first = self.peek(0).clone();
        let (numbered, mut bare): (Vec<_>, Vec<_>) = (1..=LONGEST_SUBLEVEL)
            .map_while(|length| Some((length, self.run_of_words(length)?)))
            .partition(|(_, (name, _))| name.ends_with(|it: char| it.is_ascii_digit()));
        if self.floor.is_some() && self.is_known(first.text) {
            bare.clear();
        }
        let blamed = numbered.first().map(|(length, _)| *length);
        let mut refusal = None;
        let readings = numbered.into_iter().chain(bare.into_iter().rev());
        for (length, (name, span)) in readings {
            match self.catalog.floor(name) {
                Ok(floor) => {
                    self.next += length;
                    self.enter(floor);
                    return Ok(true);
                }
                Err(advice) if blamed == Some(length) => {
                    let mut error = self.error(span, advice.text);
                    error.remedy = advice.remedy.map(Box::new);
                    refusal = Some((length, name, error));
                }
                Err(_) => {}
            }
        }
        match (refusal, self.floor) {
            (Some((.., error)), None) => Err(error),
            (Some((length, name, error)), Some(_))
                if !self.is_known(first.text)
                    && (self.starts_clause(length) || self.is_of_a_cave(name)) =>
            {
                Err(error)
            }
            (None, None) => Err(self.expected("a sublevel such as `scx7`")),
            _ => Ok(false),
        }
    }

    /// The next `length` tokens as typed, and their place, if the last can be part of a sublevel.
    fn run_of_words(&self, length: usize) -> Option<(&'a str, Range<usize>)> {
        let last = self.peek(length - 1);
        let span = self.peek(0).span.start..last.span.end;
        if length == 1 && last.kind == Kind::Quoted {
            return Some((last.text, span));
        }
        let is_part = (last.kind == Kind::Word || last.is(&["/"])) && !last.is(&["or", "and"]);
        let text = self.text;
        is_part.then(|| (&text[span.clone()], span))
    }

    fn starts_clause(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        matches!(token.kind, Kind::Word | Kind::Quoted) || token.is(&["("])
    }

    pub fn ends_clause(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        token.kind == Kind::End || token.is(&["&", "&&", "and", "or", "|", "||", ")"])
    }

    /// Whether a name that is no floor would be one with another number.
    fn is_of_a_cave(&self, name: &str) -> bool {
        let cave = name.trim_end_matches(|it: char| it.is_ascii_digit());
        self.catalog.floor(&format!("{cave}1")).is_ok()
    }

    fn is_known(&self, name: &str) -> bool {
        let names = self.names();
        names.is_among(name, names.object_names().chain(names.unit_names()))
    }

    fn enter(&mut self, floor: Arc<Floor>) {
        let name = floor.name();
        self.canonical.push(spelling_of(&floor));
        let known = self.floors.iter().position(|other| other.name() == name);
        self.floor = Some(known.unwrap_or(self.floors.len()));
        if known.is_none() {
            self.floors.push(floor);
        }
    }
}
