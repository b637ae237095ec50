//! The music lists: a row for each cave, with a tune for each floor.

use levelwright_base::Diagnostic;
use levelwright_cavegen::Mode;
use levelwright_core::Result;
use levelwright_vfs::path;

use super::lists::stages_of;
use super::members::Damage;
use super::{Report, error};
use crate::caves::{self, Folders};
use crate::files::caveinfo::CaveInfo;
use crate::text::{Cursor, FlawKind, Span, narrow};
use crate::{Cave, Caves, files};

/// Those of the four areas in order, and then that of challenge mode.
const LISTS: [&str; 5] = [
    "BgmList_Tutorial.txt",
    "BgmList_Forest.txt",
    "BgmList_Yakushima.txt",
    "BgmList_Last.txt",
    "ChallengeBgmList.txt",
];
const CHALLENGE: usize = 4;

/// The Submerged Castle, whose music is in the game's code.
const OWN_MUSIC: Place = Place { list: 2, row: 3 };

const END: &[u8] = b"endoffile";

fn path_of(folders: &Folders, name: &str) -> String {
    folders.place(&path::join("user/Totaka", name))
}

pub(super) fn paths(folders: &Folders) -> [String; 5] {
    LISTS.map(|name| path_of(folders, name))
}

/// Where the game looks for a cave's tunes.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    list: usize,
    row: usize,
}

impl Place {
    /// A story cave's row is the last character of its ID, wherever it is in the stage list.
    fn in_story(area: usize, slot: &str) -> Option<Self> {
        let row = slot.bytes().last()?.wrapping_sub(b'1').into();
        (area < CHALLENGE).then_some(Self { list: area, row })
    }

    fn all_of(caves: &Caves, cave: &Cave) -> Vec<Self> {
        let challenge = |row| Self {
            list: CHALLENGE,
            row,
        };
        let listed = stages_of(caves, cave).filter_map(|(_, stage)| match stage.mode {
            Mode::Story => Self::in_story(stage.place, stage.slot.as_ref()?),
            Mode::Challenge => Some(challenge(stage.place)),
            Mode::Battle => None,
        });
        let listed: Vec<_> = listed.collect();
        // Without a stage list, the cave is where the retail game has it.
        let usual = || match &cave.story_slot {
            Some(slot) => Self::in_story("tfyl".find(slot.chars().next()?)?, slot),
            None => {
                let number: usize = cave
                    .abbreviations
                    .first()?
                    .strip_prefix("CH")?
                    .parse()
                    .ok()?;
                number.checked_sub(1).map(challenge)
            }
        };
        if listed.is_empty() && cave.is_played {
            usual().into_iter().collect()
        } else {
            listed
        }
    }

    /// The first floor that needs a tune past the row's first `tunes`.
    fn floor_beyond(self, tunes: usize, info: &CaveInfo) -> Option<u32> {
        // In the story, boss floors and rest floors have their music without the list.
        let needs_tune = |&number: &u32| {
            let is_plain =
                |(_, floor): (_, &files::caveinfo::FloorRecord)| !matches!(floor.music, 1 | 2);
            self.list == CHALLENGE
                || (self != OWN_MUSIC && info.record(number).is_some_and(is_plain))
        };
        (1..=info.playable_floors()).skip(tunes).find(needs_tune)
    }
}

struct MusicList {
    /// Where the count of rows is.
    span: Span,
    /// Each row's count of tunes, and where that is.
    rows: Vec<(usize, Span)>,
    report: Report,
}

impl MusicList {
    fn read(folders: &Folders, path: &str) -> Result<Self> {
        let bytes = files::read(&folders.root, path)?;
        let (mark, text) = narrow(&bytes);
        let mut tokens = Cursor::new(mark, &text);
        let (count, span) = (tokens.value::<u8>("caves").unwrap_or(0), tokens.span());
        let rows = (0..count).map_while(|_| row(&mut tokens)).collect();
        let report = Report::new(path.to_owned(), &bytes, &tokens.finish(Some(END)));
        Ok(Self { span, rows, report })
    }

    /// The finding, with its place in this list, for a floor of `cave` that has no tune.
    fn shortage(&self, place: Place, cave: &Cave, info: &CaveInfo) -> Option<Diagnostic> {
        let row = self.rows.get(place.row);
        let floor = place.floor_beyond(row.map_or(0, |row| row.0), info)?;
        let (list, number, floors) = (LISTS[place.list], place.row + 1, info.playable_floors());
        let (span, has, help) = match row {
            Some((tunes, span)) => (
                span,
                format!("row {number} of {list} has tunes for {tunes}"),
                "add a tune to the row for each floor, and raise the row's count",
            ),
            None => (
                &self.span,
                format!("{list} has no row {number}"),
                "add the row, and raise the count of rows; a story cave's row is the last digit of its ID",
            ),
        };
        let message = format!(
            "{} has {floors} floor{}, but {has}, so the game halts on floor {floor}",
            path::name(&cave.path),
            if floors == 1 { "" } else { "s" }
        );
        Some(error("too-few-tunes", span.clone(), message).help(help))
    }
}

fn row(tokens: &mut Cursor<'_>) -> Option<(usize, Span)> {
    let (declared, span) = (tokens.value::<u8>("tunes")?, tokens.span());
    for _ in 0..declared {
        let tune = tokens.word("tune")?;
        if tune == END || tune[0].is_ascii_digit() {
            tokens.stumble(FlawKind::NotATune);
            return None;
        }
    }
    Some((declared.into(), span))
}

/// What is wrong with the music list at `path`.
pub(super) fn list(caves: &Caves, path: &str) -> Vec<Diagnostic> {
    let mut music = match MusicList::read(&caves.folders, path) {
        Ok(music) => music,
        Err(error) => return vec![error.into_diagnostic().in_file(path)],
    };
    for cave in caves
        .all()
        .iter()
        .filter(|_| music.report.is_in_step())
        .collect::<Vec<_>>()
    {
        let places = Place::all_of(caves, cave).into_iter();
        for place in places.filter(|place| LISTS[place.list] == path::name(path)) {
            // A cave that cannot be read has its own finding.
            let info = caves::read::<CaveInfo>(&cave.source, &cave.path).ok();
            if let Some((info, _)) = info.filter(|(_, report)| report.is_in_step()) {
                let shortage = music.shortage(place, cave, &info);
                music.report.extend(shortage);
            }
        }
    }
    music.report.into_findings()
}

/// The same faults, as findings in the cave's own file.
pub(super) fn against_cave(caves: &Caves, cave: &Cave, info: &CaveInfo) -> Vec<Diagnostic> {
    let (folders, span) = (&caves.folders, info.text.span("floor_count"));
    let finding = |place: Place| {
        place.floor_beyond(0, info)?;
        let path = path_of(folders, LISTS[place.list]);
        let located = folders.root.locate(&path);
        let finding = if folders.root.is_file(&path) {
            let read = MusicList::read(folders, &path);
            match read.and_then(|it| it.report.require_readable().map(|()| it)) {
                Ok(music) => music.shortage(place, cave, info)?,
                Err(error) => Damage::new(error, &located).spoils("its music", span.clone()),
            }
        } else {
            // Most folders of cave files leave the music out. One with the main list does not.
            folders
                .root
                .is_file(&path_of(folders, "BgmList.txt"))
                .then(|| {
                    let message = format!("there is no {located}, so the game halts in this cave");
                    Diagnostic::error("too-few-tunes", message).help("put the list back")
                })?
        };
        Some(finding.at_bytes(span.clone()).following_from(located))
    };
    Place::all_of(caves, cave)
        .into_iter()
        .filter_map(finding)
        .collect()
}
