//! A cheat code that makes the game generate from a chosen seed.

use levelwright_cavegen::Seed;
use levelwright_pikmin1::Dol;
use levelwright_pikmin2::{Caves, Sublevel};

const LI_R26_0: u32 = 0x3B40_0000;
const LI_R27_0: u32 = 0x3B60_0000;
const LARGEST_DOL: u64 = 32 << 20;

/// Why no code can be made.
#[derive(Debug, thiserror::Error)]
pub enum GeckoError {
    /// This floor is a battle stage with ready-made maps.
    #[error(
        "no code can force a layout of {0}: the game draws for a ready-made map before the code could set the seed"
    )]
    ReadyMade(String),
    /// The game has another ID than the one given.
    #[error("this game is {own}, not {given}")]
    OtherDisc {
        /// Its own.
        own: String,
        /// The one given.
        given: String,
    },
    /// The ID that was given is of no known build.
    #[error("the code's addresses are known for {KNOWN}, and not for {0}")]
    UnknownId(String),
    /// The game's own ID is of no known build, and none was given.
    #[error("the code's addresses are not known for {0}; if it is a romhack of {KNOWN}, say which")]
    UnknownGame(String),
    /// The game has no ID, and none was given.
    #[error(
        "this game has no disc ID (sys/boot.bin) to choose the code's addresses by; open the disc or, if it is {KNOWN}, say which"
    )]
    NoId,
    /// The game's code is not that of this ID.
    #[error(
        "this game's main.dol is an unknown build: it does not have the instruction that {0} has where the code hooks in, so the code could crash it"
    )]
    UnknownBuild(String),
    /// The game's code cannot be read.
    #[error(transparent)]
    Unreadable(levelwright_core::Error),
}

/// A build of the game whose addresses are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    /// Its disc's ID.
    pub disc_id: &'static str,
    /// What players call it, such as `PAL GameCube game`.
    pub name: &'static str,
    /// The first instruction of `createMapPartsList` after its prologue. No draw of a story or
    /// challenge floor comes before it.
    hook: u32,
    instruction: u32,
    /// The state of `rand`.
    state: u32,
}

/// Of two that share an ID, the first is taken unless `main.dol` says otherwise.
const BUILDS: [Build; 5] = [
    Build::new(
        "GPVE01",
        "USA GameCube game",
        0x8024_C138,
        LI_R26_0,
        0x8051_48A8,
    ),
    Build::new(
        "GPVE01",
        "USA demo disc",
        0x8024_C118,
        LI_R26_0,
        0x8051_47E0,
    ),
    Build::new(
        "GPVP01",
        "PAL GameCube game",
        0x8024_C11C,
        LI_R26_0,
        0x8051_55A0,
    ),
    Build::new(
        "GPVJ01",
        "Japanese GameCube game",
        0x8024_C79C,
        LI_R26_0,
        0x8051_63A8,
    ),
    Build::new("R92E01", "USA Wii game", 0x802D_0F00, LI_R27_0, 0x8066_AAA0),
];
const KNOWN: &str = "GPVE01 (USA), GPVP01 (PAL), GPVJ01 (Japan) or R92E01 (USA Wii)";

/// The demo has a PlayStation 2 disc's ID as well, which says nothing of its caves.
fn own_id(caves: &Caves) -> Option<String> {
    caves.source().system_file("boot.bin")?;
    caves.source().disc_id()
}

fn is_known(disc_id: &str) -> bool {
    (BUILDS.iter()).any(|build| build.disc_id.eq_ignore_ascii_case(disc_id))
}

impl Build {
    const fn new(
        disc_id: &'static str,
        name: &'static str,
        hook: u32,
        instruction: u32,
        state: u32,
    ) -> Self {
        Self {
            disc_id,
            name,
            hook,
            instruction,
            state,
        }
    }

    /// One build for each known disc ID, to ask the user about. There are none if the game says
    /// which it is.
    pub fn choices(caves: &Caves) -> Vec<Self> {
        let is_plain = own_id(caves).map_or(caves.is_demo(), |id| is_known(&id));
        let mut builds = if is_plain {
            Vec::new()
        } else {
            BUILDS.to_vec()
        };
        builds.dedup_by_key(|build| build.disc_id);
        builds
    }

    /// The build that plays `sublevel`, by the game's disc ID and its `main.dol` if it has one.
    /// `disc_id` stands in for an ID that is absent, or that a romhack has changed.
    ///
    /// An unknown build is refused, and so is a floor that no code can force.
    pub fn for_floor(
        caves: &Caves,
        sublevel: &Sublevel,
        disc_id: Option<&str>,
    ) -> Result<Self, GeckoError> {
        if sublevel.spec.presets.is_some() {
            return Err(GeckoError::ReadyMade(sublevel.id.clone()));
        }
        let (source, own) = (caves.source(), own_id(caves));
        let id = match (own.as_deref(), disc_id) {
            (Some(own), Some(id)) if is_known(own) && !own.eq_ignore_ascii_case(id) => {
                let (own, given) = (own.to_owned(), id.to_owned());
                return Err(GeckoError::OtherDisc { own, given });
            }
            (_, Some(id)) | (Some(id), None) if is_known(id) => id,
            (_, Some(id)) => return Err(GeckoError::UnknownId(id.to_owned())),
            (Some(own), None) => return Err(GeckoError::UnknownGame(own.to_owned())),
            // No console plays the built-in demo, so its code is only an example.
            (None, None) if caves.is_demo() => BUILDS[0].disc_id,
            (None, None) => return Err(GeckoError::NoId),
        };
        let bytes = source
            .system_file("main.dol")
            .map(|file| file.head(LARGEST_DOL));
        let bytes = bytes
            .transpose()
            .map_err(|error| GeckoError::Unreadable(error.into()))?;
        let dol = bytes.as_deref().map(Dol::parse).transpose();
        let dol = dol.map_err(|error| GeckoError::Unreadable(error.in_file("main.dol")))?;
        let is_it = |build: &Self| {
            build.disc_id.eq_ignore_ascii_case(id)
                && (dol.as_ref()).is_none_or(|dol| dol.word(build.hook) == Some(build.instruction))
        };
        (BUILDS.into_iter().find(is_it)).ok_or_else(|| GeckoError::UnknownBuild(id.to_owned()))
    }

    /// A Gecko code, one line of two words at a time. While it is on, every cave floor is generated
    /// from `seed`. It has not been tried in the game.
    pub fn gecko_code(&self, seed: Seed) -> [String; 4] {
        let (high, low) = (|word: u32| word >> 16, |word: u32| word & 0xFFFF);
        let lines = [
            // Insert three lines of instructions at the hook.
            [0xC200_0000 | self.hook & 0x01FF_FFFF, 3],
            // lis r12, seed@h; ori r12, r12, seed@l
            [
                0x3D80_0000 | high(seed.get()),
                0x618C_0000 | low(seed.get()),
            ],
            // lis r11, state@ha; stw r12, state@l(r11), whose offset has a sign
            [
                0x3D60_0000 | high(self.state + 0x8000),
                0x918B_0000 | low(self.state),
            ],
            // What the hook displaces; then room for the branch back
            [self.instruction, 0],
        ];
        lines.map(|[first, second]| format!("{first:08X} {second:08X}"))
    }
}
