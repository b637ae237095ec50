//! The demo as the files that users have: an extracted disc, its image and loose archives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::harness::Scratch;

/// A unit's folder, and its archive of texts, from the game's root.
pub const UNIT: &str = "user/Mukki/mapunits/arc/room_washtub_tile";
pub const TEXTS: &str = "user/Mukki/mapunits/arc/room_washtub_tile/texts.szs";

impl Scratch {
    /// With these folders of the demo extracted to `game/`, as Dolphin lays a disc out.
    fn with_game(folders: &[&str]) -> Self {
        let scratch = Self::new();
        let mut boot = vec![0; 0x440];
        boot[..6].copy_from_slice(b"GLWE01");
        boot[0x1C..0x20].copy_from_slice(&[0xC2, 0x33, 0x9F, 0x3D]);
        scratch.write("game/sys/boot.bin", boot);
        for (name, len) in [
            ("bi2.bin", 0x2000),
            ("apploader.img", 0x20),
            ("main.dol", 0x100),
        ] {
            scratch.write(&format!("game/sys/{name}"), vec![0; len]);
        }
        for folder in folders {
            scratch.ok(&format!("extract demo:{folder} -o game/files/{folder}"));
        }
        scratch
    }

    /// With the demo's caves in `game/` and in `game.iso`, and a unit's archive as `texts.szs`.
    pub fn with_caves() -> Self {
        static FILES: LazyLock<BTreeMap<PathBuf, Vec<u8>>> =
            LazyLock::new(|| Scratch::make_caves().files_in(""));
        let scratch = Self::new();
        for (path, content) in FILES.iter() {
            scratch.write(path.to_str().unwrap(), content);
        }
        scratch
    }

    fn make_caves() -> Self {
        let scratch = Self::with_game(&["user", "dataDir"]);
        scratch.ok("pack game --archives -o game.iso");
        fs::remove_dir_all(scratch.path("game")).unwrap();
        scratch.ok("extract game.iso -o game");
        scratch.ok(&format!("extract game.iso/{TEXTS} --whole -o texts.szs"));
        scratch
    }

    /// Runs a command whose arguments hold no spaces, and which has to succeed.
    #[track_caller]
    pub fn ok(&self, command: &str) -> crate::harness::Run {
        self.run(&command.split(' ').collect::<Vec<_>>()).succeeds()
    }

    /// Runs a command that has to exit with 2, and to leave every file as it is.
    #[track_caller]
    pub fn refuses(&self, command: &str) -> crate::harness::Run {
        let before = self.files_in("");
        let run = self.run(&command.split(' ').collect::<Vec<_>>());
        assert!(self.files_in("") == before, "`{command}` wrote: {run:#?}");
        assert_eq!(run.status, Some(2), "`{command}`: {run:#?}");
        run
    }

    /// Every file below `folder`, with its content.
    pub fn files_in(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let (root, mut files) = (self.path(folder), BTreeMap::new());
        let mut folders = vec![root.clone()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    let name = path.strip_prefix(&root).map(Path::to_owned).unwrap();
                    files.insert(name, fs::read(path).unwrap());
                }
            }
        }
        files
    }

    /// The one value that `get` prints.
    #[track_caller]
    pub fn get(&self, arguments: &str) -> serde_json::Value {
        self.ok(&format!("get {arguments}")).json().remove(0)
    }
}
