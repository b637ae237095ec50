//! The entries of a floor's four lists.

use levelwright_cavegen::{Amount, EnemyEntry, GateEntry, SpawnType, TreasureEntry};
use serde::{Deserialize, Serialize};

use super::named::SpotType;
use super::text_field;
use crate::names::Species;
use crate::text::{Fields, Real, Record, Step, Text, Token};

/// The amount token, which packs a minimum and a filler weight.
fn describe_amount(fields: &mut impl Fields, minimum: &mut i32, weight: &mut i32) -> Step {
    let mut amount = pack(*minimum, *weight);
    if unpack(amount) != (*minimum, *weight) {
        if (0..=9).contains(weight) {
            fields.refuse("minimum", "must be from 0 to 214748363")?;
        }
        fields.refuse(
            "weight",
            "must be from 0 to 9, as the file has one digit for it",
        )?;
    }
    fields.token("amount", &mut amount)?;
    (*minimum, *weight) = unpack(amount);
    Ok(())
}

fn pack(minimum: i32, weight: i32) -> i32 {
    Amount { minimum, weight }.pack()
}

fn unpack(number: i32) -> (i32, i32) {
    let Amount { minimum, weight } = Amount::unpack(number);
    (minimum, weight)
}

/// A TekiInfo entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Enemy {
    pub name: String,
    #[serde(default)]
    pub carrying: Option<String>,
    #[serde(default)]
    pub fall: u8,
    /// For a plant, simply how many.
    #[serde(default)]
    pub minimum: i32,
    #[serde(default)]
    pub weight: i32,
    pub r#type: SpotType,
    /// In CapInfo: unless this is 0, the entry has nothing else and is skipped.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub ignored: u8,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

fn is_zero(byte: &u8) -> bool {
    *byte == 0
}

impl Enemy {
    pub fn is_plant(&self) -> bool {
        self.r#type.0 == SpawnType::Plant as i32
    }

    pub fn spec(&self) -> EnemyEntry {
        self.spec_with(if self.is_plant() {
            self.minimum
        } else {
            pack(self.minimum, self.weight)
        })
    }

    fn spec_with(&self, amount: i32) -> EnemyEntry {
        let (name, carrying) = (self.name.clone(), self.carrying.clone());
        EnemyEntry {
            name,
            carrying,
            fall: self.fall,
            amount,
            spawn_type: self.r#type.0,
        }
    }

    fn describe_name(&mut self, fields: &mut impl Fields) -> Step {
        let mut name = FullName {
            enemy: self.name.clone(),
            carrying: self.carrying.clone(),
            fall: self.fall,
        };
        if self.fall > 9 {
            fields.refuse("fall", "must be from 0 to 9")?;
        }
        fields.token("name", &mut name)?;
        (self.name, self.carrying, self.fall) = (name.enemy, name.carrying, name.fall);
        Ok(())
    }
}

impl Record for Enemy {
    const RETAIL: &str = "\t<name> <amount> \t# weight\n\t<type> \t# type\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        self.describe_name(fields)?;
        if self.is_plant() {
            if self.weight != 0 {
                fields.refuse(
                    "weight",
                    "must be 0 for a plant, whose `minimum` is a plain count",
                )?;
            }
            (self.minimum, self.weight) = unpack(self.minimum);
        }
        describe_amount(fields, &mut self.minimum, &mut self.weight)?;
        fields.token("type", &mut self.r#type.0)?;
        // A plant's amount is not packed, but only the token after it says that this is a plant.
        if self.is_plant() {
            (self.minimum, self.weight) = (pack(self.minimum, self.weight), 0);
        }
        Ok(())
    }
}

/// A CapInfo entry. Its amount is packed whatever its type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct DeadEnd(pub Enemy);

impl DeadEnd {
    pub fn spec(&self) -> Option<EnemyEntry> {
        let Self(entry) = self;
        (entry.ignored == 0).then(|| entry.spec_with(pack(entry.minimum, entry.weight)))
    }
}

impl Record for DeadEnd {
    const RETAIL: &str =
        "\t<ignored> \t# captype\n\t<name> <amount> \t# weight\n\t<type> \t# type\n";
    const OPTIONAL_VALUES: &[&str] = &["ignored", "name", "amount", "type"];

    fn text(&mut self) -> &mut Text {
        &mut self.0.text
    }

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        let Self(entry) = self;
        fields.token("ignored", &mut entry.ignored)?;
        if entry.ignored == 0 {
            entry.describe_name(fields)?;
            describe_amount(fields, &mut entry.minimum, &mut entry.weight)?;
            fields.token("type", &mut entry.r#type.0)
        } else if entry.name.is_empty() {
            Ok(())
        } else {
            fields.refuse(
                "ignored",
                "an ignored entry has no enemy; remove the entry instead",
            )
        }
    }
}

/// An entry's first token, such as `$2Chappy_ahiru`.
#[derive(Debug, Default, PartialEq)]
struct FullName {
    enemy: String,
    carrying: Option<String>,
    fall: u8,
}

impl Token for FullName {
    fn read(token: &[u8]) -> Option<Self> {
        let (fall, name) = match token {
            [b'$', mode @ b'1'..=b'9', name @ ..] => (mode - b'0', name),
            [b'$', name @ ..] => (1, name),
            _ => (0, token),
        };
        let name = String::read(name)?;
        // The game cuts only after an enemy in its exact case, and crashes on the uncut name.
        // Cutting after any case gives what the author meant, and `check` reports the crash.
        let cut = name
            .match_indices('_')
            .map(|(at, _)| name.split_at(at))
            .find(|(enemy, _)| Species::find(enemy).is_some());
        let (enemy, treasure) = cut.unwrap_or((&name, ""));
        let carrying = treasure
            .strip_prefix('_')
            .filter(|treasure| !treasure.is_empty());
        Some(Self {
            enemy: enemy.to_owned(),
            carrying: carrying.map(str::to_owned),
            fall,
        })
    }

    fn spell(&self) -> Result<Vec<u8>, String> {
        let Self {
            enemy,
            carrying,
            fall,
        } = self;
        let prefix = match fall {
            0 => String::new(),
            1 if !enemy.starts_with(|first: char| first.is_ascii_digit()) => "$".to_owned(),
            _ => format!("${fall}"),
        };
        let name = match (carrying, Species::find(enemy)) {
            (None, _) => enemy.spell()?,
            (Some(treasure), Some(known)) if known.name == enemy => {
                [enemy.spell()?, treasure.spell()?].join(&b'_')
            }
            (Some(_), Some(known)) => {
                return Err(format!(
                    "to carry a treasure it must be spelled `{}`",
                    known.name
                ));
            }
            (Some(_), None) => {
                return Err(format!(
                    "the game has no enemy `{enemy}`; for a romhack's own, put `{enemy}_treasure` in `name`"
                ));
            }
        };
        let token = [prefix.into_bytes(), name].concat();
        if Self::read(&token).as_ref() != Some(self) {
            return Err(
                "give only the enemy here, its treasure in `carrying` and its fall mode in `fall`"
                    .to_owned(),
            );
        }
        Ok(token)
    }
}

/// An ItemInfo entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Treasure {
    pub name: String,
    #[serde(default)]
    pub minimum: i32,
    #[serde(default)]
    pub weight: i32,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Treasure {
    pub fn spec(&self) -> TreasureEntry {
        TreasureEntry {
            name: self.name.clone(),
            amount: pack(self.minimum, self.weight),
        }
    }
}

impl Record for Treasure {
    const RETAIL: &str = "\t<name> <amount> \t# weight\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("name", &mut self.name)?;
        describe_amount(fields, &mut self.minimum, &mut self.weight)
    }
}

/// A GateInfo entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gate {
    /// Has no effect.
    #[serde(default = "retail_gate_name")]
    pub name: String,
    pub life: Real,
    pub weight: i32,
    #[serde(default, skip_serializing_if = "Text::is_retail")]
    pub text: Text,
}

impl Gate {
    pub fn spec(&self) -> GateEntry {
        GateEntry {
            life: self.life.0,
            weight: self.weight,
        }
    }
}

fn retail_gate_name() -> String {
    "gate".to_owned()
}

impl Record for Gate {
    const RETAIL: &str = "\t<name> <life> \t# life\n\t<weight> \t# weight\n";
    text_field!();

    fn describe(&mut self, fields: &mut impl Fields) -> Step {
        fields.token("name", &mut self.name)?;
        fields.token("life", &mut self.life)?;
        fields.token("weight", &mut self.weight)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(token: &str) -> (u8, String, Option<String>) {
        let name = FullName::read(token.as_bytes()).unwrap();
        (name.fall, name.enemy, name.carrying)
    }

    #[test]
    fn a_name_is_cut_after_an_enemy_that_the_game_knows() {
        assert_eq!(cut("Ooinu_s"), (0, "Ooinu_s".into(), None));
        assert_eq!(
            cut("Ooinu_s_ahiru"),
            (0, "Ooinu_s".into(), Some("ahiru".into()))
        );
        assert_eq!(
            cut("$4Chappy_toy_ring"),
            (4, "Chappy".into(), Some("toy_ring".into()))
        );
        assert_eq!(cut("Custom_thing"), (0, "Custom_thing".into(), None));
    }

    #[test]
    fn a_dollar_alone_is_fall_mode_one() {
        assert_eq!(cut("$Egg"), (1, "Egg".into(), None));
        assert_eq!(cut("$0Egg"), (1, "0Egg".into(), None));
    }
}
