//! The flags that say how a floor is played: who carries, for which run, and how far the player has got.

use levelwright::api::caves::{FloorOptions, Play, RunChoice, SweepKind, SweepRequest};

use super::GameOptions;
use super::saved_game::SavedGameFlags;

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Routes and time")]
pub struct CarrierFlags {
    /// Carry with Pikmin that can swim, which do not go round water
    #[arg(long)]
    swimmers: bool,

    /// Carry with every gate down, so that none is gone round or takes time
    #[arg(long)]
    gates_down: bool,
}

impl CarrierFlags {
    pub fn options(self, game: &GameOptions) -> FloorOptions {
        FloorOptions {
            swimmers: self.swimmers,
            gates_down: self.gates_down,
            ..game.options()
        }
    }

    pub fn request(self, ask: SweepKind, game: &GameOptions) -> SweepRequest {
        SweepRequest {
            options: self.options(game),
            ..SweepRequest::new(ask)
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Routes and time")]
pub struct PlayFlags {
    /// What `time` is estimated for: a name from `cave runs`, or a file of your own [default: to suit the cave]
    #[arg(long, value_name = "NAME|FILE")]
    run: Option<String>,

    #[command(flatten)]
    pub carriers: CarrierFlags,

    #[command(flatten)]
    saved: SavedGameFlags,
}

impl PlayFlags {
    pub fn has_run(&self) -> bool {
        self.run.is_some()
    }

    pub fn request(self, ask: SweepKind, game: &GameOptions) -> SweepRequest {
        let request = self.carriers.request(ask, game);
        SweepRequest {
            play: self.play(),
            ..request
        }
    }

    pub fn play(self) -> Play {
        Play {
            run: self.run.map(RunChoice::Named),
            saved: self.saved.saved_game(),
        }
    }
}
