//! The lists that say which caves the game plays, and in which mode.

use std::array::from_fn;

use levelwright_cavegen::{Mode, PresetUnit, Presets};

use levelwright_base::Diagnostic;
use levelwright_core::Error;

use super::Folders;
use crate::check::{MAX_ENTRIES, Report, past_limit};
use crate::text::{Cursor, Scanner, Span, narrow};

/// Starting Pikmin: seven kinds at three stages of growth.
const PIKMIN_COUNTS: usize = 21;

/// One entry of a stage list.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub mode: Mode,
    pub file: String,
    /// Where the list gives the file.
    pub span: Span,
    /// Its place in the list, from 0; for a story cave, its area's.
    pub place: usize,
    /// A story cave's ID, such as `t_01`.
    pub slot: Option<String>,
    /// How many treasures a story cave is said to hold.
    pub treasures: i32,
    /// A battle stage's file of ready-made maps.
    pub presets: Option<String>,
    /// How many floors a challenge stage has a time for.
    pub timers: Option<usize>,
    pub challenge: Option<Challenge>,
}

/// What a challenge stage gives the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// The squad: Blue, Red, Yellow, Purple, White, Bulbmin and carrots, each as leaves, buds and
    /// flowers.
    pub squad: [[u32; 3]; 7],
    /// What each floor adds to the clock.
    pub timers: Vec<f32>,
}

/// A stage list, as far as it can be read.
#[derive(Debug)]
pub(crate) struct StageList {
    pub mode: Mode,
    /// Within the game's root.
    pub path: String,
    pub stages: Vec<Stage>,
    /// What the game would stumble on.
    pub findings: Vec<Diagnostic>,
    /// Whether it reads cleanly to its end, so that the game plays no cave but these.
    pub is_whole: bool,
}

impl StageList {
    /// The game's list for `mode`, if it has one.
    pub(super) fn load(folders: &Folders, mode: Mode) -> Option<Self> {
        let path = folders.stage_list(mode)?;
        Some(match crate::files::read(&folders.root, &path) {
            Ok(bytes) => Self::read(path, &bytes, mode),
            Err(error) => Self::refused(path, error, mode),
        })
    }

    fn refused(path: String, error: Error, mode: Mode) -> Self {
        Self {
            mode,
            findings: vec![error.into_diagnostic().in_file(&path)],
            path,
            stages: Vec::new(),
            is_whole: false,
        }
    }

    fn read(path: String, bytes: &[u8], mode: Mode) -> Self {
        let (mark, text) = narrow(bytes);
        let mut tokens = Cursor::new(mark, &text);
        let list = if mode == Mode::Story {
            "areas"
        } else {
            "stages"
        };
        let (count, count_span) = (tokens.count(list).unwrap_or(0), tokens.span());
        let entries = (0..count).map_while(|place| match mode {
            Mode::Story => course(&mut tokens, place),
            Mode::Challenge | Mode::Battle => Some(vec![stage(&mut tokens, mode, place)?]),
        });
        let mut entries = entries.flatten();
        let stages: Vec<_> = entries.by_ref().take(MAX_ENTRIES).collect();
        let found = stages.len() + entries.count();
        let flaws = tokens.finish(None);
        let report = Report::new(path.clone(), bytes, &flaws);
        if let Some(excess) = past_limit("stages", found, count_span) {
            return Self::refused(path, report.fail(excess), mode);
        }
        Self {
            mode,
            path,
            stages,
            findings: report.into_findings(),
            is_whole: flaws.len() == usize::from(mark.is_some()),
        }
    }
}

impl Stage {
    fn read_file(tokens: &mut Cursor<'_>, mode: Mode, place: usize) -> Option<Self> {
        Some(Self {
            mode,
            file: tokens.value("caveinfo file")?,
            span: tokens.span(),
            place,
            slot: None,
            treasures: 0,
            presets: None,
            timers: None,
            challenge: None,
        })
    }
}

/// An area's caves. Romhacks change the keys before `end`, so they are not looked at.
fn course(tokens: &mut Cursor<'_>, place: usize) -> Option<Vec<Stage>> {
    tokens.word("name")?;
    let is_test_area = matches!(tokens.word("name")?, b"test_map" | b"newtest");
    while tokens.word("end")? != b"end" {}
    for _schedule in 0..2 {
        for _ in 0..tokens.count("generator files")? {
            tokens.word("generator file")?;
            tokens.numbers("day", 3)?;
        }
    }
    let mut caves = Vec::new();
    for _ in 0..tokens.count("caves")? {
        let slot: String = tokens.value("cave ID")?;
        let treasures = tokens.value("treasures").unwrap_or(0);
        let cave = Stage::read_file(tokens, Mode::Story, place)?;
        // No entrance leads to a test slot, and no player to the test area.
        if slot != "test" && !is_test_area {
            caves.push(Stage {
                slot: Some(slot),
                treasures,
                ..cave
            });
        }
    }
    // An area that is cut off after its caves still names them.
    tokens.numbers("treasures above ground", 1);
    Some(caves)
}

fn stage(tokens: &mut Cursor<'_>, mode: Mode, place: usize) -> Option<Stage> {
    let version: i32 = tokens.value("version")?;
    let mut stage = Stage::read_file(tokens, mode, place)?;
    let since = |first_version, count| if version >= first_version { count } else { 0 };
    let counts = tokens.numbers("Pikmin", PIKMIN_COUNTS)?;
    if mode == Mode::Battle {
        tokens.numbers("time and sprays", 3)?;
        tokens.numbers("menu picture", since(2, 1))?;
        if version >= 3 {
            stage.presets = Some(tokens.value("ready-made maps")?).filter(|name| name != "random");
        }
        tokens.numbers("marbles", since(4, 1))?;
    } else {
        tokens.numbers("time and sprays", since(1, 3))?;
        let floors = if version >= 2 {
            tokens.count("floors")?
        } else {
            0
        };
        tokens.numbers("treasures", since(2, 1))?;
        tokens.numbers("menu picture", since(3, 1))?;
        let timers = tokens.numbers("floor's time", since(4, floors))?;
        let squad = from_fn(|colour| from_fn(|growth| counts[3 * colour + growth] as u32));
        stage.challenge = Some(Challenge { squad, timers });
        stage.timers = (version >= 4).then_some(floors);
    }
    Some(stage)
}

/// A battle stage's ready-made maps, or the offset at which reading them fails.
pub(super) fn read_presets(bytes: &[u8]) -> Result<Presets, usize> {
    fn unit(tokens: &mut Scanner<'_>) -> Option<PresetUnit> {
        Some(PresetUnit {
            name: tokens.value()?,
            turn: tokens.value()?,
            x: tokens.value()?,
            z: tokens.value()?,
        })
    }
    fn map(tokens: &mut Scanner<'_>) -> Option<Vec<PresetUnit>> {
        (0..tokens.count_of_entries()?)
            .map(|_| unit(tokens))
            .collect()
    }
    fn presets(tokens: &mut Scanner<'_>) -> Option<Presets> {
        let chance = tokens.value::<crate::text::Real>()?.0;
        let maps = (0..tokens.count_of_entries()?)
            .map(|_| map(tokens))
            .collect::<Option<_>>()?;
        Some(Presets { chance, maps })
    }
    let mut tokens = Scanner::new(bytes);
    presets(&mut tokens).ok_or(tokens.position())
}
