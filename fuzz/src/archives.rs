//! RARC, Yaz0, Yay0, SSX's BIG and RefPack, Pikmin's pairs, and .hack's DATA.BIN with its index.

use std::sync::LazyLock;

use levelwright::Project;
use levelwright::vfs::{Changes, PackOptions, Source};

use crate::case::pick;
use crate::exercise;

/// Files that are read together, with the container first.
type Set = Vec<(String, Vec<u8>)>;

static SETS: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let demo = Project::demo().unwrap();
    let source = demo.source();
    // Empty scene files leave an archive that is mostly structure.
    let mut changes = Changes::new();
    for entry in source.list("DATA/DATA.BIN").unwrap() {
        changes.write(
            &entry.path,
            source.blob(&entry.path).unwrap().head(64).unwrap(),
        );
    }
    source.commit(&changes).unwrap();
    let set = |paths: &[&str]| {
        let file = |path: &&str| (path.to_string(), source.read(path).unwrap());
        paths.iter().map(file).collect()
    };
    let mut sets = vec![
        set(&["dataDir/archives/bosses.arc", "dataDir/archives/bosses.dir"]),
        set(&["DATA/DATA.BIN", "DEMO_000.01", "SYSTEM.CNF"]),
    ];
    let inner = packed(&[("x", b"inner")], "inner.szs");
    for name in ["a.arc", "a.szs", "a.szp", "a.big"] {
        let files: [(_, &[u8]); 3] = [
            ("data/models/a.txt", b"one one one one one one one one one"),
            ("data/inner.szs", &inner),
            ("data/z.bin", b"two"),
        ];
        sets.push(vec![(name.to_owned(), packed(&files, name))]);
    }
    sets
});

/// The archive or image that `pack` makes of `files`, in the format that its name asks for.
pub(crate) fn packed(files: &[(&str, &[u8])], name: &str) -> Vec<u8> {
    let project = Project::from_source(Source::from_memory(files.iter().copied()));
    pack(project.source(), name)
}

pub(crate) fn pack(source: &Source, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join(name);
    source
        .pack(&out, PackOptions::default(), |_, _| ())
        .unwrap();
    std::fs::read(out).unwrap()
}

/// The first byte picks a set, and the second the file of it to replace.
pub fn run(input: &[u8]) {
    let [set, file, bytes @ ..] = input else {
        return;
    };
    let mut files = pick(&SETS, *set).clone();
    let (path, replaced) = (files[0].0.clone(), usize::from(*file) % files.len());
    files[replaced].1 = bytes.to_vec();
    let project = Project::from_source(Source::from_memory(files));
    exercise::container(project.source(), &path);
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (set, files) in (0..).zip(SETS.iter()) {
        for (file, (_, bytes)) in (0..).zip(files) {
            seeds.push([&[set, file], &bytes[..]].concat());
        }
    }
    seeds
}
