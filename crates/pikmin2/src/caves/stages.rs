//! The lists that say which caves the game plays, and in which mode.

use levelwright_cavegen::{Mode, PresetUnit, Presets};

use crate::text::Scanner;

/// Starting Pikmin: seven kinds at three stages of growth.
const PIKMIN_COUNTS: usize = 21;

/// Stages past this many in a list are not read.
const MAX_STAGES: usize = 4096;

/// One entry of a stage list.
pub(super) struct Stage {
    pub mode: Mode,
    pub file: String,
    /// A story cave's ID, such as `t_01`.
    pub slot: Option<String>,
    /// A battle stage's file of ready-made maps.
    pub presets: Option<String>,
}

/// The stages of a list, as far as it can be read.
pub(super) fn read(bytes: &[u8], mode: Mode) -> Vec<Stage> {
    let tokens = &mut Scanner::new(bytes);
    let count = tokens.count_of_entries().unwrap_or(0);
    let stages = (0..count).map_while(|_| match mode {
        Mode::Story => course(tokens),
        Mode::Challenge | Mode::Battle => stage(tokens, mode).map(|stage| vec![stage]),
    });
    stages.flatten().take(MAX_STAGES).collect()
}

/// An area's caves. Romhacks change the keys before `end`, so they are not looked at.
fn course(tokens: &mut Scanner<'_>) -> Option<Vec<Stage>> {
    while tokens.word()? != b"end" {}
    for _schedule in 0..2 {
        let generators = tokens.count_of_entries()?;
        tokens.pass(generators.saturating_mul(4))?;
    }
    let mut caves = Vec::new();
    for _ in 0..tokens.count_of_entries()? {
        let slot: String = tokens.value()?;
        tokens.pass(1)?;
        let file = tokens.value()?;
        // No entrance leads to the cave in this slot.
        if slot != "test" {
            caves.push(Stage {
                mode: Mode::Story,
                file,
                slot: Some(slot),
                presets: None,
            });
        }
    }
    tokens.pass(1)?;
    Some(caves)
}

fn stage(tokens: &mut Scanner<'_>, mode: Mode) -> Option<Stage> {
    let version: i32 = tokens.value()?;
    let mut stage = Stage {
        mode,
        file: tokens.value()?,
        slot: None,
        presets: None,
    };
    let since = |first_version, count| if version >= first_version { count } else { 0 };
    if mode == Mode::Battle {
        // Time, two sprays and the menu's picture; the presets; the marbles.
        tokens.pass(PIKMIN_COUNTS + 3 + since(2, 1))?;
        if version >= 3 {
            stage.presets = Some(tokens.value()?).filter(|name| name != "random");
        }
        tokens.pass(since(4, 1))?;
    } else {
        // Time and two sprays; the floors; the treasures, the menu's picture and each floor's time.
        tokens.pass(PIKMIN_COUNTS + since(1, 3))?;
        let floors = if version >= 2 {
            tokens.count_of_entries()?
        } else {
            0
        };
        tokens.pass(since(2, 1) + since(3, 1) + since(4, floors))?;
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
