//! What a run's file may say, each value checked as it is read so that an error has its line.

use std::collections::BTreeMap;

use levelwright_base::{UnknownName, plain_name};
use levelwright_cavesearch::{Colour, Goal, Growth};
use levelwright_pikmin2::Species;
use serde::Deserialize;

const MOST_SECONDS: f32 = 100_000.0;
const MOST_PIKMIN: u32 = 10_000;

/// The settings of a run, or of one of its caves or floors.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "the settings of a cave or a floor, in braces"
)]
pub(super) struct Settings {
    pub name: Option<String>,
    pub goal: Option<Goal>,
    pub squad: Option<Counts>,
    pub growth: Option<Growth>,
    pub walk_speed: Option<Speed>,
    pub per_poko: Option<Seconds>,
    pub per_treasure: Option<Seconds>,
    pub missing_treasure: Option<Seconds>,
    pub out_of_water: Option<Seconds>,
    pub through_water: Option<Seconds>,
    pub leave: Vec<String>,
    pub need: Vec<String>,
    pub visit: BTreeMap<Enemy, Seconds>,
    pub enemies: BTreeMap<Enemy, Seconds>,
    pub floors: BTreeMap<String, Settings>,
}

impl Settings {
    /// Whether it names a place or a treasure in just this way.
    pub fn mentions(&self, name: &String) -> bool {
        self.floors.contains_key(name) || self.leave.contains(name) || self.need.contains(name)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Seconds(pub f32);

impl TryFrom<f32> for Seconds {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        ((0.0..=MOST_SECONDS)
            .contains(&number)
            .then_some(Self(number)))
        .ok_or_else(|| format!("write a number of seconds from 0 to {MOST_SECONDS}"))
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Speed(pub f32);

impl TryFrom<f32> for Speed {
    type Error = &'static str;

    fn try_from(number: f32) -> Result<Self, &'static str> {
        ((1.0..=100_000.0).contains(&number).then_some(Self(number)))
            .ok_or("write a speed from 1 to 100000; a captain's is 145")
    }
}

/// How many Pikmin there are of each colour. There is at least one.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<Colour, u32>")]
pub(super) struct Counts(pub BTreeMap<Colour, u32>);

impl TryFrom<BTreeMap<Colour, u32>> for Counts {
    type Error = String;

    fn try_from(counts: BTreeMap<Colour, u32>) -> Result<Self, String> {
        let total = counts
            .values()
            .fold(0, |sum: u32, &it| sum.saturating_add(it));
        ((1..=MOST_PIKMIN).contains(&total).then_some(Self(counts)))
            .ok_or_else(|| format!("a squad has from 1 to {MOST_PIKMIN} Pikmin"))
    }
}

/// An enemy's internal name in lower case. It may be written in any case, or in English.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Enemy(pub String);

impl TryFrom<String> for Enemy {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        let all = Species::all().iter();
        let in_english = || (all.clone()).find(|it| plain_name(it.english) == plain_name(&name));
        let species = Species::find(&name).or_else(in_english);
        (species.map(|it| Self(it.name.to_lowercase()))).ok_or_else(|| {
            UnknownName::new("enemy", &name, all.flat_map(|it| [it.name, it.english]))
        })
    }
}
