//! The lists that hold for a whole game: its stages, their music and its treasures.

use levelwright_base::Diagnostic;
use levelwright_vfs::path;

use super::{Report, error, music, nearest_file, warning};
use crate::caves::{Stage, StageList};
use crate::files::caveinfo::CaveInfo;
use crate::{Cave, Caves, files};

fn is_in(scope: &str, path: &str) -> bool {
    path::below(path, scope).is_some()
}

/// The paths of the stage lists and music lists within `scope`.
pub(crate) fn lists_in(caves: &Caves, scope: &str) -> Vec<String> {
    let folders = &caves.folders;
    let stages = crate::caves::MODES
        .into_iter()
        .filter_map(|mode| folders.stage_list(mode));
    let mut paths: Vec<_> = stages.chain(music::paths(folders)).collect();
    paths.retain(|path| is_in(scope, path) && folders.root.is_file(path));
    paths
}

/// What is wrong with those lists, and with the treasure table, as far as they lie within `scope`.
pub(crate) fn lists(caves: &Caves, scope: &str) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    for path in lists_in(caves, scope) {
        match caves.stage_lists().iter().find(|list| list.path == path) {
            Some(list) => findings.extend(stage_list(caves, list)),
            None => findings.extend(music::list(caves, &path)),
        }
    }
    let table = caves.folders.treasure_table();
    if table.is_some_and(|it| is_in(path::parent(&it), scope) || is_in(scope, &it)) {
        findings.extend(caves.treasures().fault.clone());
    }
    findings
}

fn stage_list(caves: &Caves, list: &StageList) -> Vec<Diagnostic> {
    let folders = &caves.folders;
    let bytes = files::read(&folders.root, &list.path).unwrap_or_default();
    let mut report = Report::new(list.path.clone(), &bytes, []);
    // Once the game has lost its way, what stands for a file's name may be anything.
    let is_meant = |stage: &&Stage| list.is_whole || path::extension(&stage.file) == "txt";
    for Stage { file, span, .. } in list.stages.iter().filter(is_meant) {
        if !folders.root.is_file(&path::join(&folders.caves, file)) {
            let message = format!(
                "there is no caveinfo file `{file}`, so the game crashes on entering this cave"
            );
            let help = nearest_file(file, folders, &folders.caves);
            report.add(error("missing-cave", span.clone(), message).help(help));
        }
    }
    [list.findings.clone(), report.into_findings()].concat()
}

/// The entries that play a cave, each with its list. One file may serve several.
pub(super) fn stages_of<'a>(
    caves: &'a Caves,
    cave: &'a Cave,
) -> impl Iterator<Item = (&'a StageList, &'a Stage)> {
    let lists = caves.stage_lists().iter();
    let stages = lists.flat_map(|list| list.stages.iter().map(move |stage| (list, stage)));
    stages.filter(|(_, stage)| stage.file.eq_ignore_ascii_case(path::name(&cave.path)))
}

/// Where the lists lack something for one of a cave's floors.
pub(super) fn against_cave(caves: &Caves, cave: &Cave, info: &CaveInfo) -> Vec<Diagnostic> {
    let mut findings = music::against_cave(caves, cave, info);
    let floors = info.playable_floors() as usize;
    for (list, stage) in stages_of(caves, cave).filter(|(list, _)| list.is_whole) {
        if let Some(timers) = stage.timers.filter(|&timers| timers < floors) {
            let message = format!(
                "the stage list has times for {timers} of the {floors} floors, so the rest get whatever is in memory"
            );
            let help = format!(
                "raise the stage's number of floors in {}, and give each a time",
                caves.source().locate(&list.path)
            );
            findings
                .push(warning("too-few-timers", info.text.span("floor_count"), message).help(help));
        }
    }
    findings
}
