//! Reads one clause or one measure, resolving its names against the floor in force.

use std::collections::BTreeMap;
use std::ops::Range;

use levelwright_cavegen::{Category, Entry};

use super::clause::{Comparison, Extent, Quantity, Stop, Test};
use super::lexer::Kind;
use super::names::{Carried, Objects, Units};
use super::parser::{Parsed, Parser};

const LONGEST_PATH: usize = 16;
/// The words that say what is asked of a name. They and the connectives end a name of several words.
const KEYWORDS: [&str; 6] = ["straight", "carry", "total", "gated", "missing", "value"];
const CONNECTIVES: [&str; 3] = ["and", "or", "not"];
const COMPARISONS: [&[&str]; 6] = [&["<"], &["<="], &["=", "=="], &["!="], &[">="], &[">"]];

/// A name as typed.
struct Name {
    text: String,
    span: Range<usize>,
}

/// `name` or `name/treasure`.
pub(super) struct Thing {
    name: Name,
    carrying: Option<Name>,
}

impl Parser<'_> {
    /// A clause, and whether it is negated.
    pub fn test(&mut self) -> Parsed<(Test, bool)> {
        if self.eat(&["missing"]) {
            let thing = self.is_at_name().then(|| self.thing()).transpose()?;
            return Ok((self.missing(thing.as_ref())?, false));
        }
        if let Some(quantity) = self.whole_floor_quantity()? {
            return Ok((Test::Compare(quantity, self.comparison()?), false));
        }
        let thing = self.thing()?;
        let is_negated = self.peek(1).is(&["gated", "missing"]) && self.eat(&["not", "!"]);
        let next = self.peek(0);
        let ends_clause =
            next.kind == Kind::End || next.is(&["&", "&&", "and", "or", "|", "||", ")"]);
        let test = if next.is(&["+", "->"]) || (ends_clause && self.is_unit(&thing)) {
            self.path(thing)?
        } else if self.eat(&["gated"]) {
            Test::Gated(self.objects(&thing, Carried::Ignored)?)
        } else if self.eat(&["missing"]) {
            self.missing(Some(&thing))?
        } else {
            Test::Compare(self.quantity_of(&thing)?, self.comparison()?)
        };
        Ok((test, is_negated))
    }

    pub fn quantity(&mut self) -> Parsed<Quantity> {
        match self.whole_floor_quantity()? {
            Some(quantity) => Ok(quantity),
            None => self.thing().and_then(|thing| self.quantity_of(&thing)),
        }
    }

    /// A quantity that starts with its keyword.
    fn whole_floor_quantity(&mut self) -> Parsed<Option<Quantity>> {
        for (word, extent) in [
            ("width", Extent::Width),
            ("depth", Extent::Depth),
            ("extent", Extent::LongerSide),
        ] {
            if self.eat(&[word]) {
                return Ok(Some(Quantity::Extent(extent)));
            }
        }
        if !self.peek(0).is(&["total", "value"]) {
            return Ok(None);
        }
        let name = Name {
            text: "treasure".to_owned(),
            span: self.peek(0).span.clone(),
        };
        self.quantity_of(&Thing {
            name,
            carrying: None,
        })
        .map(Some)
    }

    fn quantity_of(&mut self, thing: &Thing) -> Parsed<Quantity> {
        let is_total = self.eat(&["total"]);
        if self.eat(&["value"]) {
            let objects = self.objects(thing, Carried::Included)?;
            let values = objects
                .entries
                .iter()
                .map(|entry| self.names().value(entry))
                .collect();
            Ok(Quantity::Value(objects, values))
        } else if self.eat(&["carry"]) {
            self.distance_word()?;
            let objects = self.objects(thing, Carried::Ignored)?;
            Ok(if is_total {
                Quantity::TotalCarryDistance(objects)
            } else {
                Quantity::CarryDistance(objects)
            })
        } else if is_total {
            Err(self.expected("`carry dist` or `value`"))
        } else if self.eat(&["straight"]) {
            self.distance_word()?;
            let (first, second) = (self.objects(thing, Carried::Ignored)?, self.thing()?);
            Ok(Quantity::StraightDistance(
                first,
                self.objects(&second, Carried::Ignored)?,
            ))
        } else if self.is_unit(thing) && !thing.name.text.eq_ignore_ascii_case("any") {
            let units = self.units(thing)?;
            Ok(match units.are_all_rooms && units.has_every_room {
                true => Quantity::Rooms,
                false => Quantity::Units(units),
            })
        } else {
            let names = self.names();
            self.require(
                &thing.name,
                "name",
                names.object_names().chain(names.unit_names()),
            )?;
            Ok(Quantity::Objects(self.objects(thing, Carried::Ignored)?))
        }
    }

    fn distance_word(&mut self) -> Parsed<()> {
        if self.eat(&["dist", "distance", "path"]) {
            Ok(())
        } else {
            Err(self.expected("`dist`"))
        }
    }

    fn comparison(&mut self) -> Parsed<Comparison> {
        let symbol = COMPARISONS
            .into_iter()
            .find(|spellings| self.eat(spellings));
        let symbol = symbol.ok_or_else(|| self.expected("a comparison such as `> 0`"))?[0];
        let is_number = self
            .peek(0)
            .text
            .starts_with(|it: char| it.is_ascii_digit());
        let bound = self.peek(0).text.parse::<f64>().ok().filter(|_| is_number);
        let bound = bound.ok_or_else(|| self.expected("a number"))?;
        self.advance();
        self.canonical.push(bound.to_string());
        Ok(Comparison {
            bound,
            below: symbol.contains(['<', '!']),
            equal: symbol.contains('=') && symbol != "!=",
            above: symbol.contains(['>', '!']),
        })
    }

    fn path(&mut self, first: Thing) -> Parsed<Test> {
        let (mut stops, mut unit) = (Vec::new(), first);
        loop {
            if stops.len() == LONGEST_PATH {
                return Err(self.error(
                    unit.name.span,
                    format!("a path may have {LONGEST_PATH} units at most"),
                ));
            }
            let mut stop = Stop {
                units: self.units(&unit)?,
                holds: Vec::new(),
            };
            while self.eat(&["+"]) {
                let thing = self.thing()?;
                stop.holds.push(self.objects(&thing, Carried::Ignored)?);
            }
            stops.push(stop);
            if !self.eat(&["->"]) {
                return Ok(Test::Path(stops));
            }
            unit = self.thing()?;
        }
    }

    /// Each different object that has a minimum must meet it. If none has, one of any must appear.
    fn missing(&mut self, thing: Option<&Thing>) -> Parsed<Test> {
        let named = match thing {
            Some(thing) => self.objects(thing, Carried::Included)?,
            None => {
                let entries = self.floor().floor().entries().into_iter();
                Objects::new(
                    entries
                        .filter(|entry| entry.category != Category::Plant)
                        .collect(),
                )
            }
        };
        let names = self.names();
        let mut alike: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
        for entry in &named.entries {
            let (kind, name) = names.floor.spec().identify(entry.category, entry.index);
            alike
                .entry((kind, name.to_ascii_lowercase(), names.carried_by(entry)))
                .or_default()
                .push(*entry);
        }
        let wanted = alike.into_values().map(|entries| {
            let minimum = entries.iter().map(|entry| entry.minimum).sum::<usize>();
            (Objects::new(entries), minimum)
        });
        let wanted: Vec<_> = wanted.filter(|&(_, minimum)| minimum > 0).collect();
        Ok(Test::Missing(if wanted.is_empty() {
            vec![(named, 1)]
        } else {
            wanted
        }))
    }

    fn is_at_name(&self) -> bool {
        let token = self.peek(0);
        token.kind == Kind::Quoted
            || (token.kind == Kind::Word && !token.is(&KEYWORDS) && !token.is(&CONNECTIVES))
    }

    fn name(&mut self) -> Parsed<Name> {
        if !self.is_at_name() {
            return Err(self.expected("a name"));
        }
        let first = self.advance();
        let mut name = Name {
            text: first.text.to_owned(),
            span: first.span,
        };
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        while first.kind == Kind::Word
            && self.peek(0).kind == Kind::Word
            && self.is_at_name()
            && !is_number(self.peek(0).text)
        {
            let word = self.advance();
            name = Name {
                text: format!("{} {}", name.text, word.text),
                span: name.span.start..word.span.end,
            };
        }
        let lower = name.text.to_lowercase();
        self.canonical.push(if first.kind == Kind::Quoted {
            format!("\"{lower}\"")
        } else {
            lower
        });
        Ok(name)
    }

    pub fn thing(&mut self) -> Parsed<Thing> {
        let name = self.name()?;
        Ok(Thing {
            name,
            carrying: self.eat(&["/"]).then(|| self.name()).transpose()?,
        })
    }

    fn is_unit(&self, thing: &Thing) -> bool {
        let names = self.names();
        thing.carrying.is_none()
            && names.is_among(&thing.name.text, names.unit_names().chain(["any"]))
    }

    fn require<'n>(
        &'n self,
        name: &Name,
        what: &str,
        choices: impl Iterator<Item = &'n str> + Clone,
    ) -> Parsed<()> {
        if self.names().is_among(&name.text, choices.clone()) {
            return Ok(());
        }
        // A real name followed by a stray word is a slip of syntax, not of spelling.
        if let Some((head, rest)) = name.text.split_once(' ')
            && self.names().is_among(head, choices.clone())
            && choices.clone().all(|choice| {
                !choice
                    .to_lowercase()
                    .starts_with(&format!("{} ", head.to_lowercase()))
            })
        {
            let span = name.span.end.saturating_sub(rest.len())..name.span.end;
            let word = rest.split(' ').next().unwrap_or(rest);
            let error = self.error(span, format!("unexpected `{rest}` after `{head}`"));
            return Err(error.suggesting(levelwright_core::nearest(word, KEYWORDS)));
        }
        let error = self.error(name.span.clone(), format!("unknown {what} `{}`", name.text));
        Err(error.suggesting(levelwright_core::nearest(&name.text, choices)))
    }

    pub fn objects(&mut self, thing: &Thing, carried: Carried) -> Parsed<Objects> {
        let names = self.names();
        self.require(&thing.name, "object", names.object_names())?;
        if let Some(treasure) = &thing.carrying {
            self.require(treasure, "treasure", names.treasure_names())?;
        }
        let (name, carrying) = (
            &thing.name.text,
            thing.carrying.as_ref().map(|it| it.text.as_str()),
        );
        let objects = names.objects(name, carrying, carried);
        if objects.entries.is_empty() {
            let floor = self.floor().name();
            self.notes.push(match carrying {
                Some(treasure) => format!("{floor} has no `{name}` that carries `{treasure}`"),
                None if names
                    .objects(name, None, Carried::Included)
                    .entries
                    .is_empty() =>
                {
                    format!("{floor} has no `{name}`")
                }
                None => {
                    format!("on {floor} an enemy carries `{name}`: write `any/{name}` to find it")
                }
            });
        }
        Ok(objects)
    }

    fn units(&mut self, thing: &Thing) -> Parsed<Units> {
        if let Some(treasure) = &thing.carrying {
            return Err(self.error(
                treasure.span.clone(),
                "a unit carries nothing: write `UNIT + enemy/treasure`",
            ));
        }
        let names = self.names();
        self.require(&thing.name, "unit", names.unit_names().chain(["any"]))?;
        let units = names.units(&thing.name.text);
        if !units.included.contains(&true) {
            self.notes.push(format!(
                "{} has no `{}` in its unit list",
                self.floor().name(),
                thing.name.text
            ));
        }
        Ok(units)
    }
}
