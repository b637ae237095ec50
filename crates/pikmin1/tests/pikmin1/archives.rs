use crate::*;

const ARC: &str = "dataDir/archives/bosses.arc";
const DIR: &str = "dataDir/archives/bosses.dir";
const LOOSE: &str = "dataDir/bosses/pom/parms.bin";
const SERVED: &str = "dataDir/archives/bosses.arc/bosses/pom/parms.bin";
const ADVICE: &str =
    "delete this one or, though the archive's values will be lost, put it in the archive";

fn boss(shared: &[Vec<u8>]) -> Vec<u8> {
    [END, &group(shared), END].concat()
}

/// The boss's file, then another member.
fn pair(boss: &[u8]) -> Vec<(&'static str, Vec<u8>)> {
    let (mut data, mut index) = (Vec::new(), word(2));
    for (name, content) in [
        (&b"bosses/pom/parms.bin"[..], boss),
        (b"bosses/pom/a.dca\0\0\0\0", b"motion"),
    ] {
        index.extend(
            [
                word(data.len() as u32),
                word(content.len() as u32),
                counted(name),
            ]
            .concat(),
        );
        data.extend(content);
        data.resize(data.len().next_multiple_of(32), 0xCC);
    }
    vec![
        (ARC, data),
        (DIR, [word(index.len() as u32 + 4), index].concat()),
    ]
}

#[test]
fn a_member_that_grows_moves_the_next_and_rewrites_the_index() {
    let mut entries = vec![float("b00", 1.0), float("b01", 2.0)];
    let file = Subject::among(SERVED, pair(&boss(&entries)));
    assert_eq!(file.source.round_trip(ARC).unwrap(), None);
    file.edit(Edit::set("shared.b10", 3)).unwrap();
    entries.push(float("b10", 3.0));
    for (path, expected) in pair(&boss(&entries)) {
        assert_eq!(file.source.read(path).unwrap(), expected, "{path}");
    }
}

#[test]
fn a_loose_file_is_reported_if_its_archive_holds_something_else() {
    let beside = |served| [pair(&boss(served)), vec![(LOOSE, boss(&[]))]].concat();
    assert_eq!(Subject::among(LOOSE, beside(&[])).findings(), []);
    let file = Subject::among(LOOSE, beside(&[float("b00", 1.0)]));
    assert_eq!(file.codes(), ["shadowed-by-archive"]);
    assert_eq!(Pikmin.copies(file.file()).unwrap().served, SERVED);
}

#[test]
fn an_index_that_points_past_the_archive_is_refused() {
    let mut files = pair(&boss(&[]));
    files[0].1.truncate(34);
    let error = Subject::among(SERVED, files)
        .source
        .read(SERVED)
        .unwrap_err();
    assert!(error.to_string().contains("bosses/pom/a.dca"), "{error}");
}

#[test]
fn packing_over_a_pair_keeps_its_order() {
    let target = Subject::among(ARC, pair(&boss(&[])));
    let changed = boss(&[float("b10", 3.0)]);
    let folder = Source::from_memory([
        ("bosses/pom/a.dca", b"motion".to_vec()),
        ("bosses/pom/parms.bin", changed.clone()),
    ]);
    let changes = levelwright_pikmin1::pack_archive(&folder, &target.source, ARC)
        .unwrap()
        .unwrap();
    target.source.commit(&changes).unwrap();
    assert_eq!(target.bytes().unwrap(), pair(&changed)[0].1);
    assert_eq!(target.source.read(SERVED).unwrap(), changed);
}

#[test]
fn only_the_pairs_that_the_game_loads_count() {
    const COPY: &str = "dataDir/archives/bosses - Copy.arc/bosses/pom/parms.bin";
    let names = ["arc", "dir"].map(|end| format!("dataDir/archives/bosses - Copy.{end}"));
    let copy = names.iter().zip(pair(&boss(&[])));
    let mut files = Vec::from_iter(copy.map(|(name, (_, bytes))| (&**name, bytes)));
    files.push((LOOSE, boss(&[])));
    let both = [files.clone(), pair(&boss(&[]))].concat();
    for (files, edited, advised) in [
        (&files, LOOSE, None),
        (&files, COPY, Some(LOOSE)),
        (&both, LOOSE, None),
        (&both, COPY, Some(SERVED)),
        (&both, SERVED, None),
    ] {
        let file = Subject::among(edited, files.clone());
        let is_held_twice = edited != COPY && files == &both;
        assert_eq!(Pikmin.copies(file.file()).is_some(), is_held_twice);
        let warnings = file.edit(Edit::set("shared.b10", 3)).unwrap().warnings;
        // Below the front door, an edit to the loose file leaves the archive's copy as it was.
        let advice = match advised {
            Some(path) => Some(format!("edit {} instead", file.source.locate(path))),
            None => (is_held_twice && edited == LOOSE).then(|| ADVICE.to_owned()),
        };
        assert_eq!(warnings.first().and_then(|it| it.help.clone()), advice);
        let is_backup_edited = file.source.read(COPY).unwrap() != boss(&[]);
        assert_eq!(is_backup_edited, edited == COPY);
    }
}
