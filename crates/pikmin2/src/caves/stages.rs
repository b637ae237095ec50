//! The lists that say which caves the game plays, and in which mode.

use levelwright_cavegen::{Mode, PresetUnit, Presets};

use levelwright_core::Diagnostic;
use levelwright_vfs::path;

use super::Caves;
use super::catalog::MODES;
use crate::check::{MAX_FINDINGS, Report, nearest_file};
use crate::text::{Flaw, Scanner, Span, Token, narrow};

/// Starting Pikmin: seven kinds at three stages of growth.
const PIKMIN_COUNTS: usize = 21;

/// Stages past this many in a list are not read.
const MAX_STAGES: usize = 4096;

/// One entry of a stage list.
pub(super) struct Stage {
    pub mode: Mode,
    pub file: String,
    /// Where the list gives the file.
    span: Span,
    /// A story cave's ID, such as `t_01`.
    pub slot: Option<String>,
    /// A battle stage's file of ready-made maps.
    pub presets: Option<String>,
}

impl Caves {
    /// Finds stages whose caveinfo file is missing, in those lists that lie within `scope`.
    pub(crate) fn check_stage_lists(&self, scope: &str) -> Vec<Diagnostic> {
        let (folders, mut findings) = (&self.folders, Vec::new());
        for mode in MODES {
            let list = folders.stage_list(mode);
            let list = list
                .as_deref()
                .filter(|list| path::below(list, scope).is_some());
            let Some((list, bytes)) =
                list.and_then(|list| Some((list, crate::files::read(&folders.root, list).ok()?)))
            else {
                continue;
            };
            let is_missing = |stage: &Stage| {
                !folders
                    .root
                    .is_file(&path::join(&folders.caves, &stage.file))
            };
            let mark = narrow(&bytes).0.map(Flaw::mark);
            let mut report = Report::new(list.to_owned(), &bytes, &mark);
            let missing = read(&bytes, mode).into_iter().filter(is_missing);
            report.extend(missing.take(MAX_FINDINGS).map(|Stage { file, span, .. }| {
                let message = format!(
                    "there is no caveinfo file `{file}`, so the game crashes on entering this cave"
                );
                Diagnostic::error("missing-cave", message)
                    .at_bytes(span)
                    .help(nearest_file(&file, folders, &folders.caves))
            }));
            findings.extend(report.into_findings());
        }
        findings
    }
}

/// The stages of a list, as far as it can be read.
pub(super) fn read(bytes: &[u8], mode: Mode) -> Vec<Stage> {
    let text = narrow(bytes).1;
    let tokens = &mut Scanner::new(&text);
    let count = tokens.count_of_entries().unwrap_or(0);
    let stages = (0..count).map_while(|_| match mode {
        Mode::Story => course(tokens),
        Mode::Challenge | Mode::Battle => stage(tokens, mode).map(|stage| vec![stage]),
    });
    stages.flatten().take(MAX_STAGES).collect()
}

fn file_name(tokens: &mut Scanner<'_>) -> Option<(String, Span)> {
    let span = tokens.next()?;
    Some((String::read(tokens.slice(span.clone()))?, span))
}

/// An area's caves. Romhacks change the keys before `end`, so they are not looked at.
fn course(tokens: &mut Scanner<'_>) -> Option<Vec<Stage>> {
    let is_test_area = matches!(
        tokens.slice(tokens.clone().nth(1)?),
        b"test_map" | b"newtest"
    );
    while tokens.word()? != b"end" {}
    for _schedule in 0..2 {
        let generators = tokens.count_of_entries()?;
        tokens.pass(generators.saturating_mul(4))?;
    }
    let mut caves = Vec::new();
    for _ in 0..tokens.count_of_entries()? {
        let slot: String = tokens.value()?;
        tokens.pass(1)?;
        let (file, span) = file_name(tokens)?;
        // No entrance leads to a test slot, and no player to the test area.
        if slot != "test" && !is_test_area {
            caves.push(Stage {
                mode: Mode::Story,
                file,
                span,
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
    let (file, span) = file_name(tokens)?;
    let mut stage = Stage {
        mode,
        file,
        span,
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
