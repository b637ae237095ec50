//! Reads one clause or one measure, resolving its names against the floor in force.

use std::ops::Range;

use super::clause::{Comparison, Extent, Quantity, Stop, Test};
use super::lexer::Kind;
use super::names::{Objects, Units};
use super::note::NoteKind;
use super::parser::{Parsed, Parser};
use crate::numbers::{NumberError, parse_count};
use crate::rules::Rule;

const LONGEST_PATH: usize = 16;
/// The words that say what is asked of a name. They and the connectives end a name of several words.
pub(super) const KEYWORDS: [&str; 6] = ["straight", "carry", "total", "gated", "missing", "value"];
pub(super) const CONNECTIVES: [&str; 3] = ["and", "or", "not"];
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

impl Thing {
    /// The name, and the treasure after its slash.
    pub fn spelling(&self) -> (&str, Option<&str>) {
        let carrying = self.carrying.as_ref().map(|it| it.text.as_str());
        (&self.name.text, carrying)
    }
}

impl Parser<'_> {
    /// A clause, and whether it is negated.
    pub fn test(&mut self) -> Parsed<(Test, bool)> {
        if self.eat(&["crashes"]) {
            return Ok((Test::Crashes, false));
        }
        if self.eat(&["misbehaves"]) {
            return Ok((Test::Misbehaves, false));
        }
        if self.eat(&["missing"]) {
            let thing = self.is_at_name().then(|| self.thing()).transpose()?;
            return Ok((self.missing(thing.as_ref())?, false));
        }
        if let Some(quantity) = self.whole_floor_quantity()? {
            return Ok((self.comparison(quantity)?, false));
        }
        let thing = self.thing()?;
        let is_negated = self.peek(1).is(&["gated", "missing"]) && self.eat(&["not", "!"]);
        let is_chain = self.peek(0).is(&["+", "->"]);
        let test = if is_chain || (self.ends_clause(0) && self.is_unit(&thing)) {
            self.path(thing)?
        } else if self.eat(&["gated"]) {
            let objects = self.objects(&thing)?;
            if is_negated {
                self.rules.add(Rule::NotGated);
                let minimums = self.treasure_minimums(&objects);
                return Ok((Test::Ungated(objects, minimums), false));
            }
            Test::Gated(objects)
        } else if self.eat(&["missing"]) {
            self.missing(Some(&thing))?
        } else {
            let quantity = self.quantity_of(&thing)?;
            self.comparison(quantity)?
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
            self.value(thing)
        } else if self.eat(&["carry"]) {
            self.distance_word()?;
            let objects = self.objects(thing)?;
            if !is_total {
                return Ok(Quantity::CarryDistance(objects));
            }
            self.rules.add(Rule::Total);
            let minimums = self.summands_of(thing, &objects);
            Ok(Quantity::TotalCarryDistance(objects, minimums))
        } else if is_total {
            Err(self.expected("`carry dist` or `value`"))
        } else if self.eat(&["straight"]) {
            self.distance_word()?;
            let (first, second) = (self.objects(thing)?, self.thing()?);
            Ok(Quantity::StraightDistance(first, self.objects(&second)?))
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
                (names.object_names().chain(names.unit_names())).chain(["crashes", "misbehaves"]),
            )?;
            Ok(Quantity::Objects(self.objects(thing)?))
        }
    }

    fn distance_word(&mut self) -> Parsed<()> {
        if self.eat(&["dist", "distance", "path"]) {
            Ok(())
        } else {
            Err(self.expected("`dist`"))
        }
    }

    fn comparison(&mut self, quantity: Quantity) -> Parsed<Test> {
        let symbol = COMPARISONS
            .into_iter()
            .find(|spellings| self.eat(spellings));
        let symbol = symbol.ok_or_else(|| self.expected("a comparison such as `> 0`"))?[0];
        // A mod may make a treasure cost Pokos.
        let bound = self.number(matches!(quantity, Quantity::Value(..)))?;
        self.advance();
        self.canonical.push(bound.to_string());
        let comparison = Comparison {
            bound,
            below: symbol.contains(['<', '!']),
            equal: symbol.contains('=') && symbol != "!=",
            above: symbol.contains(['>', '!']),
        };
        Ok(Test::Compare(quantity, comparison))
    }

    /// The next token as a number, whose thousands may be set off.
    fn number(&self, may_be_negative: bool) -> Parsed<f64> {
        let token = self.peek(0);
        let negated = token.text.strip_prefix('-').filter(|_| may_be_negative);
        let (sign, text) = negated.map_or((1.0, token.text), |text| (-1.0, text));
        let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
        let digits = match parse_count(whole) {
            Ok(whole) => format!("{whole}{fraction}"),
            Err(NumberError::BadGroups) => {
                let message =
                    "write a number as 1500, 1,500 or 1.5; a comma only sets off thousands";
                return Err(self.error(token.span.clone(), message));
            }
            Err(_) => text.to_owned(),
        };
        let is_number = digits.starts_with(|it: char| it.is_ascii_digit());
        let number = digits
            .parse()
            .ok()
            .filter(|it: &f64| is_number && it.is_finite());
        (number.map(|it| sign * it)).ok_or_else(|| self.expected("a number"))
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
                stop.holds.push(self.objects(&thing)?);
            }
            stops.push(stop);
            if !self.eat(&["->"]) {
                return Ok(Test::Path(stops));
            }
            unit = self.thing()?;
        }
    }

    fn missing(&mut self, thing: Option<&Thing>) -> Parsed<Test> {
        Ok(Test::Missing(match thing {
            Some(thing) => {
                let objects = self.named(thing)?;
                self.minimums_of(thing, &objects)
            }
            None => self.all_minimums(),
        }))
    }

    fn value(&mut self, thing: &Thing) -> Parsed<Quantity> {
        let (objects, names) = (self.named(thing)?, self.names());
        let values = objects.entries.iter().map(|entry| names.value(entry));
        let values = values.collect::<Result<_, _>>().map_err(|treasure| {
            let cause: &str = match &names.glossary.treasure_fault {
                Some(fault) => &format!("this game's treasure table is damaged ({fault}); copy it from the disc"),
                None if names.glossary.treasures.is_empty() => {
                    "this game has no treasure table (user/Abe/Pellet/us/pelletlist_us.szs); copy it from the disc"
                }
                None => "this game's treasure table does not list it",
            };
            let message = format!("the value of `{treasure}` is unknown, as {cause}");
            self.error(thing.name.span.clone(), message)
        })?;
        Ok(Quantity::Value(objects, values))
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
            return Err(error.suggesting(levelwright_base::nearest(word, KEYWORDS)));
        }
        let error = self.error(name.span.clone(), format!("unknown {what} `{}`", name.text));
        Err(error.suggesting(levelwright_base::nearest(&name.text, choices)))
    }

    /// As [`named`](Self::named), where a treasure's name has not always found its carrier.
    fn objects(&mut self, thing: &Thing) -> Parsed<Objects> {
        let (objects, names) = (self.named(thing)?, self.names());
        if !(objects.entries.iter()).all(|entry| names.is_called(entry, &thing.name.text)) {
            self.rules.add(Rule::CarriedTreasure);
        }
        Ok(objects)
    }

    /// The objects that a name stands for.
    pub fn named(&mut self, thing: &Thing) -> Parsed<Objects> {
        let names = self.names();
        self.require(&thing.name, "object", names.object_names())?;
        if let Some(treasure) = &thing.carrying {
            self.require(treasure, "treasure", names.treasure_names())?;
        }
        let (name, carrying) = thing.spelling();
        let objects = names.objects(name, carrying);
        if objects.entries.is_empty() {
            let kind = carrying.map_or(NoteKind::NoObject, |it| NoteKind::NoCarrier(it.into()));
            self.note(kind, name.into());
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
            self.note(NoteKind::NoUnit, thing.name.text.clone());
        }
        Ok(units)
    }
}
