//! Scratch folders, small discs and archives, and outside tools.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use levelwright_discs::DISCS;
use levelwright_vfs::{Changes, PackOptions, Result, Source};
use proptest::test_runner::{Config, RngSeed};

/// A folder that is deleted when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// An empty one.
    #[expect(clippy::new_without_default, reason = "it makes a folder")]
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The host path of `name` in it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a host file, with the folders above it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// A host file's bytes, read without `vfs`.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a host folder, listed without `vfs`.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The folder, archive or disc at `name`.
    pub fn open(&self, name: &str) -> Source {
        self.try_open(name).unwrap()
    }

    /// The same, where that may fail.
    pub fn try_open(&self, name: &str) -> Result<Source> {
        let (source, inside) = Source::open_with(self.path(name), [DISCS])?;
        source.at(&inside)
    }

    /// A file's bytes, through any containers around it.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let (source, inside) = Source::open_with(self.path(name), [DISCS])?;
        source.read(&inside)
    }

    /// Packs `source` into `out`, with the default options.
    pub fn pack(&self, source: &Source, out: &str) -> Result<()> {
        source
            .pack(self.path(out), PackOptions::default(), |_, _| ())
            .map(drop)
    }

    /// Writes an archive of `files`, in the format that its name asks for.
    pub fn archive(&self, name: &str, files: &[(&str, &[u8])]) {
        self.pack(&Source::from_memory(files.iter().copied()), name)
            .unwrap();
    }

    /// Writes an extracted GameCube disc to `game/`, and its image to `game.iso`.
    pub fn gamecube(&self) {
        let mut boot = vec![0; 0x440];
        boot[..6].copy_from_slice(b"GLWE01");
        boot[0x1C..0x20].copy_from_slice(&[0xC2, 0x33, 0x9F, 0x3D]);
        boot[0x20..0x24].copy_from_slice(b"Test");
        let mut bi2 = vec![0; 0x2000];
        bi2[0x1B] = 1;
        let mut apploader = vec![0; 0x20 + 0x40];
        apploader[0x17] = 0x40;
        // One section of 0x80 bytes, just after the header.
        let mut dol = [vec![0; 0x100], noise(0x80, 1)].concat();
        (dol[2], dol[0x93]) = (1, 0x80);
        for (name, bytes) in [
            ("boot.bin", boot),
            ("bi2.bin", bi2),
            ("apploader.img", apploader),
            ("main.dol", dol),
        ] {
            self.write(&format!("game/sys/{name}"), bytes);
        }
        self.write("game/files/a/b/x.txt", "deep");
        self.write("game/files/a/y.txt", "shallow");
        self.write("game/files/メモ表.txt", "memo");
        self.write("game/files/zz.bin", noise(70_000, 2));
        self.archive(
            "game/files/user/texts.szs",
            &[("route.txt", b"route\n"), ("waterbox.txt", b"water\n")],
        );
        self.pack(&self.open("game"), "game.iso").unwrap();
    }

    /// Runs an outside tool here, and gives what it printed.
    pub fn tool(&self, name: &str, args: &str) -> Vec<u8> {
        // Debian keeps Dolphin's tool off the usual path.
        let in_games = Path::new("/usr/games").join(name);
        let program = if in_games.exists() {
            in_games
        } else {
            name.into()
        };
        let output = Command::new(program)
            .args(args.split(' '))
            .current_dir(self.0.path())
            .output();
        let output = output.unwrap_or_else(|error| panic!("{name} is needed: {error}"));
        assert!(
            output.status.success(),
            "{name} {args}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }
}

/// The write of one file.
pub fn change(path: &str, bytes: impl Into<Vec<u8>>) -> Changes {
    Changes::new().write(path, bytes).clone()
}

/// Bytes that do not compress.
pub fn noise(len: usize, seed: u64) -> Vec<u8> {
    let step = |state: &u64| {
        Some(
            state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407),
        )
    };
    std::iter::successors(Some(seed), step)
        .skip(1)
        .take(len)
        .map(|state| (state >> 56) as u8)
        .collect()
}

/// Where `needle` first occurs.
pub fn position(haystack: &[u8], needle: &[u8]) -> usize {
    haystack
        .windows(needle.len())
        .position(|window| window == needle)
        .unwrap()
}

/// Every file of `source` with its contents, archives left closed.
pub fn contents(source: &Source) -> Vec<(String, Vec<u8>)> {
    let paths = source.files("").map(|entry| entry.unwrap().path);
    paths
        .map(|path| (path.clone(), source.read(&path).unwrap()))
        .collect()
}

/// The codes of the oddities of the container at `path`.
pub fn codes(source: &Source, path: &str) -> Vec<&'static str> {
    source
        .oddities(path)
        .unwrap()
        .iter()
        .map(|oddity| oddity.code)
        .collect()
}

/// Asserts an error whose message has these `words`.
#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in {message:?}");
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// An ISO 9660 volume with `files` in its root, written out from the standard.
pub fn iso9660(files: &[(&str, &[u8])]) -> Vec<u8> {
    let both = |value: usize| [(value as u32).to_le_bytes(), (value as u32).to_be_bytes()].concat();
    let record = |name: &[u8], sector, len, flags| {
        let fixed = [
            0,
            0,
            0,
            0,
            0,
            0,
            0,
            flags,
            0,
            0,
            1,
            0,
            0,
            1,
            name.len() as u8,
        ];
        let mut record = [&[0, 0][..], &both(sector), &both(len), &fixed, name].concat();
        record.resize(record.len().next_multiple_of(2), 0);
        record[0] = record.len() as u8;
        record
    };
    let mut image = vec![0; 19 * 2048];
    let mut root = [record(&[0], 18, 2048, 2), record(&[1], 18, 2048, 2)].concat();
    for (name, bytes) in files {
        root.extend(record(
            format!("{name};1").as_bytes(),
            image.len() / 2048,
            bytes.len(),
            0,
        ));
        image.extend(*bytes);
        image.resize(image.len().next_multiple_of(2048), 0);
    }
    let sectors = both(image.len() / 2048);
    let parts: [(usize, &[u8]); 5] = [
        (16 * 2048, b"\x01CD001\x01"),
        (16 * 2048 + 80, &sectors),
        (16 * 2048 + 156, &root[..34]),
        (17 * 2048, b"\xFFCD001\x01"),
        (18 * 2048, &root),
    ];
    for (offset, bytes) in parts {
        image[offset..offset + bytes.len()].copy_from_slice(bytes);
    }
    image
}
