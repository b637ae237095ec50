//! The flags that say how far the player has got, and what they take out of a layout.

use anyhow::Result;
use levelwright::UnknownName;
use levelwright::caves::{
    Caves, Layout, Object, ObjectKind, SavedGame, Sublevel, Withheld, Withholding,
};
use serde::Serialize;

#[derive(clap::Args)]
#[command(next_help_heading = "What the game withholds after generating")]
pub struct SavedGameFlags {
    /// Treasures already collected, by internal or English name, or `all`
    #[arg(long, value_name = "TREASURE", value_delimiter = ',')]
    collected: Vec<String>,

    /// How many Purple Pikmin there are, in the cave and out of it
    #[arg(long, value_name = "N", default_value_t = 0)]
    purples: u32,

    /// How many White Pikmin there are, in the cave and out of it
    #[arg(long, value_name = "N", default_value_t = 0)]
    whites: u32,

    /// Colours of Pikmin that are not yet met
    #[arg(
        long,
        value_name = "COLOUR",
        value_enum,
        value_delimiter = ',',
        ignore_case = true
    )]
    unmet: Vec<Colour>,

    /// The Waterwraith has been killed on this visit
    #[arg(long)]
    waterwraith_killed: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Colour {
    Blue,
    Yellow,
    White,
}

impl SavedGameFlags {
    pub fn saved_game(&self, caves: &Caves, sublevel: &Sublevel) -> Result<SavedGame> {
        let mut saved = SavedGame::default();
        let known = treasures(caves, sublevel);
        for name in self.collected.iter().map(|name| name.trim()) {
            let is_meant =
                |own: &str| name.eq_ignore_ascii_case("all") || name.eq_ignore_ascii_case(own);
            let meant: Vec<_> = known
                .iter()
                .filter(|(spelled, _)| is_meant(spelled))
                .collect();
            if meant.is_empty() && name != "all" {
                return Err(UnknownName::new(
                    "treasure",
                    name,
                    known.iter().map(|&(spelled, _)| spelled),
                )
                .into());
            }
            saved
                .collected
                .extend(meant.into_iter().map(|&(_, internal)| internal.to_owned()));
        }
        (saved.purples, saved.whites) = (self.purples, self.whites);
        [saved.blues_unmet, saved.yellows_unmet, saved.whites_unmet] =
            [Colour::Blue, Colour::Yellow, Colour::White]
                .map(|colour| self.unmet.contains(&colour));
        saved.waterwraith_killed = self.waterwraith_killed;
        Ok(saved)
    }
}

/// What was taken out of a layout. A carried treasure is where its carrier stands.
#[derive(Serialize)]
pub struct Absent {
    #[serde(flatten)]
    pub object: Object,
    pub reason: Withholding,
}

pub fn remove(layout: &mut Layout, withheld: &[Withheld]) -> Vec<Absent> {
    // Last first, so that the other indices hold.
    let taken = withheld.iter().rev().map(|it| {
        let object = if it.cargo_only {
            let mut treasure = layout.objects[it.object].clone();
            layout.objects[it.object].carrying = None;
            (treasure.kind, treasure.name) = (
                ObjectKind::Treasure,
                treasure.carrying.take().unwrap_or_default(),
            );
            treasure
        } else {
            layout.objects.remove(it.object)
        };
        Absent {
            object,
            reason: it.reason,
        }
    });
    let mut absent: Vec<_> = taken.collect();
    absent.reverse();
    absent
}

/// Each way to spell a treasure of the game or of the floor, with its internal name.
fn treasures<'a>(caves: &'a Caves, sublevel: &'a Sublevel) -> Vec<(&'a str, &'a str)> {
    let (spec, table) = (&sublevel.spec, caves.treasures());
    let listed = table.all().iter().flat_map(|treasure| {
        [&treasure.name]
            .into_iter()
            .chain(&treasure.english)
            .map(|spelled| (spelled.as_str(), treasure.name.as_str()))
    });
    let carried = spec
        .enemies
        .iter()
        .chain(&spec.dead_end_objects)
        .filter_map(|enemy| enemy.carrying.as_deref());
    let own = carried.chain(spec.treasures.iter().map(|treasure| treasure.name.as_str()));
    listed
        .chain(own.map(|spelled| {
            (
                spelled,
                table.find(spelled).map_or(spelled, |found| &found.name),
            )
        }))
        .collect()
}
