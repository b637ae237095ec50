//! Reads a measure: quantities with their factors and floors, added or taken away.

use super::QueryError;
use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::quantity::{Extent, Fold, Quantity, Summand};
use super::thing::{MINUS, Thing};
use crate::rules::Rule;

/// Enough for every floor of a game.
const MOST_SUMMANDS: usize = 512;

impl Parser<'_> {
    /// The first summand is of the floor or the cave in force.
    pub fn sum(&mut self) -> Parsed<Vec<Summand>> {
        let (mut summands, mut factor, start) = (Vec::new(), 1.0, self.peek(0).span.start);
        loop {
            if self.is_at_factor() {
                if self.peek(0).text.starts_with(char::is_alphabetic) {
                    return Err(self.misplaced_factor());
                }
                factor *= self.number(true)?;
                self.eat(&["*"]);
                self.place()?;
            }
            self.summands(factor, &mut summands)?;
            if summands.len() > MOST_SUMMANDS {
                let message = format!("a sum may have {MOST_SUMMANDS} parts at most");
                return Err(self.error(start..self.peek(0).span.start, message));
            }
            if self.peek(0).is(&["*"]) {
                return Err(self.misplaced_factor());
            }
            factor = if self.eat(&["+"]) {
                1.0
            } else if self.eat(&MINUS) {
                -1.0
            } else {
                mark_those_that_rule_out(&mut summands);
                return Ok(summands);
            };
            if !self.is_at_factor() {
                self.place()?;
            }
        }
    }

    fn misplaced_factor(&self) -> QueryError {
        let message =
            "in a sum, a number is a factor, and goes before its measure as in `2 * time`";
        self.error(self.peek(0).span.clone(), message)
    }

    pub fn is_at_number(&self) -> bool {
        let token = self.peek(0);
        let has_digit = token.text.contains(|it: char| it.is_ascii_digit());
        token.kind == Kind::Word && has_digit && token.text.parse::<f64>().is_ok()
    }

    pub fn is_at_factor(&self) -> bool {
        self.peek(1).is(&["*"])
    }

    /// Reads one quantity. Of a whole cave, it is read for each floor that has what it names.
    fn summands(&mut self, factor: f64, summands: &mut Vec<Summand>) -> Parsed<()> {
        self.require_place()?;
        let (mark, mut readings) = (self.mark(), Vec::new());
        for floor in self.floors_in_force() {
            self.go_back(mark, floor);
            let quantity = self.quantity()?;
            let summand = Summand {
                factor,
                floor,
                need: quantity.need(),
                quantity,
                extreme: None,
                can_rule_out: false,
            };
            readings.push((summand, self.notes.split_off(mark.notes)));
        }
        let has_objects =
            |it: &Summand| (it.quantity.objects().iter()).all(|it| !it.entries.is_empty());
        if readings.iter().any(|it| has_objects(&it.0)) {
            readings.retain(|it| has_objects(&it.0));
        }
        for (index, (mut summand, notes)) in readings.into_iter().enumerate() {
            if let Quantity::Folded(fold @ (Fold::Greatest | Fold::Least), ..) = summand.quantity {
                summand.extreme = (index > 0).then_some(fold);
            }
            summands.push(summand);
            self.notes.extend(notes);
        }
        Ok(())
    }

    fn quantity(&mut self) -> Parsed<Quantity> {
        for (word, extent) in [
            ("width", Extent::Width),
            ("depth", Extent::Depth),
            ("extent", Extent::LongerSide),
        ] {
            if self.eat(&[word]) {
                return Ok(Quantity::Extent(extent));
            }
        }
        if self.is_at_number() {
            return Err(self.misplaced_factor());
        }
        if self.is_at_last_word("time") {
            return self.timing().map(Quantity::Time);
        }
        let fold = self.is_at_extreme().then(|| self.fold()).flatten();
        let is_of_treasures = self.peek(0).is(&["total", "value"])
            || (fold.is_some() && self.peek(0).is(&["carry", "height"]));
        let thing = match is_of_treasures {
            true => Thing::called("treasure", self.peek(0).span.clone()),
            false => self.thing()?,
        };
        let fold = fold.or_else(|| self.fold());
        self.quantity_of(&thing, fold)
    }

    fn fold(&mut self) -> Option<Fold> {
        let words = [
            ("total", Fold::Total),
            ("max", Fold::Greatest),
            ("min", Fold::Least),
        ];
        let found = words.into_iter().find(|(word, _)| self.eat(&[word]));
        found.map(|(_, fold)| fold)
    }

    /// Whether `max` or `min` comes next, and is not how a name starts.
    fn is_at_extreme(&self) -> bool {
        let (word, names) = (self.peek(0), self.names());
        let start = format!("{} {}", word.text, self.peek(1).text).to_lowercase();
        word.is(&["max", "min"])
            && matches!(self.peek(1).kind, Kind::Word | Kind::Quoted)
            && !(names.object_names()).any(|name| name.to_lowercase().starts_with(&start))
    }

    fn quantity_of(&mut self, thing: &Thing, fold: Option<Fold>) -> Parsed<Quantity> {
        let is_extreme = fold.is_some_and(|it| it != Fold::Total);
        if !is_extreme && self.eat(&["value"]) {
            return self.value(thing);
        }
        let several = if self.eat(&["carry"]) {
            self.distance_word()?;
            Quantity::CarryDistance(self.objects(thing)?, self.routes())
        } else if fold == Some(Fold::Total) {
            return Err(self.expected("`carry dist` or `value`"));
        } else if self.eat(&["straight"]) {
            self.distance_word()?;
            let (first, second) = (self.objects(thing)?, self.thing()?);
            Quantity::StraightDistance(first, self.objects(&second)?)
        } else if self.eat(&["height"]) {
            Quantity::Height(self.objects(thing)?, self.routes())
        } else if is_extreme {
            return Err(self.expected("`carry dist`, `straight dist` or `height`"));
        } else {
            return self.count(thing);
        };
        let Some(fold) = fold else { return Ok(several) };
        let mut minimums = Vec::new();
        // Or else losing the worst object would make the best layout.
        if fold != Fold::Least {
            self.rules.add(Rule::Total);
            minimums = self.summands_of(thing, several.objects()[0]);
        }
        Ok(Quantity::Folded(fold, Box::new(several), minimums))
    }

    fn count(&mut self, thing: &Thing) -> Parsed<Quantity> {
        if self.is_unit(thing) && !thing.spelling().0.eq_ignore_ascii_case("any") {
            let units = self.units(thing)?;
            return Ok(match units.are_all_rooms && units.has_every_room {
                true => Quantity::Rooms,
                false => Quantity::Units(units),
            });
        }
        self.require_any_name(thing)?;
        Ok(Quantity::Objects(self.objects(thing)?))
    }

    fn distance_word(&mut self) -> Parsed<()> {
        if self.eat(&["dist", "distance", "path"]) {
            Ok(())
        } else {
            Err(self.expected("`dist`"))
        }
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
            self.error(thing.span(), message)
        })?;
        Ok(Quantity::Value(objects, values))
    }
}

fn mark_those_that_rule_out(summands: &mut [Summand]) {
    for summand in summands.iter_mut().rev() {
        if summand.factor <= 0.0 || summand.extreme.is_some() {
            return;
        }
        summand.can_rule_out = true;
        if summand.quantity.may_be_negative() {
            return;
        }
    }
}
