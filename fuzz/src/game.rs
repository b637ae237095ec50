//! The game in which a fuzzed file lies: the demo, with its archives unpacked so that no time goes
//! on them, and a file of each format that the demo lacks.

use std::collections::BTreeMap;
use std::env;
use std::sync::LazyLock;

use levelwright::vfs::{Changes, Source};
use levelwright::{Project, Value};

use crate::pikmin1;

pub const CAVE: &str = "user/Mukki/mapunits/caveinfo/vs_pond_duel.txt";
pub const STORY_CAVE: &str = "user/Mukki/mapunits/caveinfo/ch_button_dash.txt";
pub const UNIT_LIST: &str = "user/Mukki/mapunits/units/burrow_kusachi.txt";
pub const LAYOUT: &str = "user/Mukki/mapunits/arc/room_seedbed_kusachi/texts.d/layout.txt";
pub const ROUTE: &str = "user/Mukki/mapunits/arc/room_seedbed_kusachi/texts.d/route.txt";
pub const WATERBOX: &str = "user/Mukki/mapunits/arc/room_lilypond_kusachi/texts.d/waterbox.txt";
pub const BATTLE_STAGES: &str = "user/Abe/vs/stages.txt";
pub const PRESETS: &str = "user/Abe/vs/presets.txt";

pub static GAME: LazyLock<Project> = LazyLock::new(|| {
    let demo = Project::demo().unwrap();
    let mut files = unpacked(demo.source());
    files.extend(pikmin1::extra_files().map(|(path, bytes)| (path.to_lowercase(), bytes)));
    let stages = String::from_utf8(files[&BATTLE_STAGES.to_lowercase()].clone()).unwrap();
    let presets = "0.5\n1\n2\nroom_seedbed_kusachi 0 0 0\nroom_seedbed_kusachi 2 9 9\n";
    files.insert(PRESETS.to_lowercase(), presets.into());
    let stages = stages.replace("random", "presets.txt");
    files.insert(BATTLE_STAGES.to_lowercase(), stages.into());
    if let Some(folder) = env::var_os("LEVELWRIGHT_FUZZ_FILES") {
        files.extend(unpacked(Project::open(folder).unwrap().source()));
    }
    Project::from_source(Source::from_memory(files))
});

/// Every file that is no archive, by its path in lower case.
fn unpacked(source: &Source) -> BTreeMap<String, Vec<u8>> {
    let entries = source.walk("").map(Result::unwrap);
    entries
        .filter(|entry| entry.container.is_none())
        .map(|entry| {
            let path = entry.path.to_lowercase();
            let path = path.replace("larch.big/data/models/", "");
            let path = path.replace("archives/bosses.arc/", "");
            (path, source.read(&entry.path).unwrap())
        })
        .collect()
}

pub fn read(path: &str) -> Vec<u8> {
    GAME.source().read(path).unwrap()
}

pub fn dump(path: &str) -> Value {
    GAME.file(path).unwrap().dump().unwrap()
}

/// The game with `bytes` at `path`.
pub fn with_file(path: &str, bytes: &[u8]) -> Project {
    GAME.with_changes(Changes::new().write(path, bytes))
        .unwrap()
}
