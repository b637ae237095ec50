//! The code that makes the game play a seed.

use serde::{Deserialize, Serialize};

use super::{Build, FloorName, Result, Session};
use crate::caves::Seed;

/// Asks for the code of one seed.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GeckoRequest {
    /// The floor.
    #[serde(flatten)]
    pub floor: FloorName,
    /// The seed, as typed.
    pub seed: String,
    /// The disc that the game was made from, if it does not say.
    pub disc_id: Option<String>,
}

/// A code, or the question that comes before one.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "reply", rename_all = "snake_case")]
pub enum GeckoReply {
    /// The game does not say which disc it was made from.
    Choose {
        /// Those that it could be.
        discs: Vec<Disc>,
    },
    /// The code.
    Code {
        /// The disc that it is for.
        disc: Disc,
        /// The seed that it forces.
        #[cfg_attr(feature = "ts", ts(type = "string"))]
        seed: Seed,
        /// Two words each.
        lines: [String; 4],
    },
}

/// A release of the game.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Disc {
    /// Such as `GPVP01`.
    pub id: &'static str,
    /// Such as `PAL GameCube game`.
    pub name: &'static str,
}

impl From<Build> for Disc {
    fn from(Build { disc_id, name, .. }: Build) -> Self {
        Self { id: disc_id, name }
    }
}

impl Session {
    /// The Gecko code that forces a seed, unless the user must first choose a disc. A seed that
    /// crashes the game has none.
    pub fn gecko(&self, request: &GeckoRequest) -> Result<GeckoReply> {
        let (caves, loaded) = (self.caves()?, self.load(&request.floor)?);
        let seed = loaded.playable(&request.seed)?.seed;
        let choices = Build::choices(caves);
        if request.disc_id.is_none() && !choices.is_empty() {
            let discs = choices.into_iter().map(Disc::from).collect();
            return Ok(GeckoReply::Choose { discs });
        }
        let build = Build::for_floor(caves, &loaded.sublevel, request.disc_id.as_deref())?;
        Ok(GeckoReply::Code {
            disc: build.into(),
            seed,
            lines: build.gecko_code(seed),
        })
    }
}
