//! The flags that say how far the player has got.

use levelwright::api::caves::SavedGame;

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
    pub fn saved_game(self) -> SavedGame {
        SavedGame {
            collected: self.collected,
            purples: self.purples,
            whites: self.whites,
            blues_unmet: self.unmet.contains(&Colour::Blue),
            yellows_unmet: self.unmet.contains(&Colour::Yellow),
            whites_unmet: self.unmet.contains(&Colour::White),
            waterwraith_killed: self.waterwraith_killed,
        }
    }
}
