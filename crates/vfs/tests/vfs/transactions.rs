//! All of a commit, or none of it.

use levelwright_testkit::sources::*;
use levelwright_vfs::{
    Blob, Changes, Container, ContainerFormat, Edits, Member, Place, Rebuilt, Result, Source, path,
};

/// A container of one member, whose length is also kept in the file `index` beside it.
struct Indexed;

struct Opened(Blob, [Member; 1]);

impl ContainerFormat for Indexed {
    fn open(&self, file: &Blob, _: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        if file.head(4)? != b"IDX:" {
            return Ok(None);
        }
        let content = file.slice(4, file.len() - 4)?;
        Ok(Some(Box::new(Opened(
            content.clone(),
            [Member::file("member", content.len())],
        ))))
    }
}

impl Container for Opened {
    fn format(&self) -> &str {
        "indexed"
    }

    fn members(&self) -> &[Member] {
        &self.1
    }

    fn read(&self, _: usize) -> Result<Blob> {
        Ok(self.0.clone())
    }

    fn rebuild(&self, edits: &Edits, place: Place<'_>) -> Result<Rebuilt> {
        let content = edits.replaced.get(&0).unwrap_or(&self.0).clone();
        let index = content.len().to_string().into_bytes();
        let file = Blob::concat([b"IDX:".to_vec().into(), content]);
        Ok(Rebuilt::new(file).with_companion(path::join(path::parent(place.path), "index"), index))
    }
}

fn with_indexed(source: Source) -> Source {
    source.with_formats([&Indexed as &dyn ContainerFormat])
}

#[test]
fn a_containers_index_is_written_with_it_inside_a_disc() {
    let scratch = Scratch::new();
    scratch.write(
        "disc.iso",
        iso9660(&[("DATA.BIN", b"IDX:old"), ("INDEX.", b"3")]),
    );
    let disc = with_indexed(scratch.open("disc.iso"));
    assert_eq!(disc.round_trip("data.bin").unwrap(), None);
    disc.commit_to(
        &change("data.bin/member", "longer"),
        scratch.path("out.iso"),
    )
    .unwrap();
    assert_eq!(scratch.read("out.iso/data.bin").unwrap(), b"IDX:longer");
    assert_eq!(scratch.read("out.iso/index").unwrap(), b"6");
}

#[test]
fn a_round_trip_reports_an_index_that_would_change() {
    let source = with_indexed(Source::from_memory([
        ("data.bin", "IDX:old"),
        ("index", "4"),
    ]));
    assert_eq!(
        source.round_trip("data.bin").unwrap().unwrap(),
        "the rebuilt index differs from byte 0x0"
    );
}

#[test]
fn a_copy_takes_its_companions_along_and_never_replaces_the_originals() {
    let scratch = Scratch::new();
    for (name, text) in [
        ("in/data.bin", "IDX:old"),
        ("in/index", "3"),
        ("in/gari.pbd", "old"),
        ("in/gari.ltg", "old"),
    ] {
        scratch.write(name, text);
    }
    let source = with_indexed(scratch.open("in"));
    let before = contents(&source);
    let edit = change("data.bin/member", "longer");
    assert_fails(
        source.commit_to(&edit, scratch.path("in/copy.bin")),
        "its copy would replace it",
    );
    source
        .commit_to(&edit, scratch.path("out/copy.bin"))
        .unwrap();
    source
        .commit_to(
            change("gari.pbd", "new").write("gari.ltg", "new"),
            scratch.path("out/mine.pbd"),
        )
        .unwrap();
    assert_eq!(
        scratch.names("out"),
        ["copy.bin", "index", "mine.ltg", "mine.pbd"]
    );
    assert_eq!(contents(&source), before);
}

#[test]
fn uncommitted_changes_are_seen_only_through_their_view() {
    let scratch = Scratch::new();
    scratch.archive("a.szs", &[("x", b"old")]);
    let source = scratch.open("");
    let view = source
        .with_changes(change("A.szs/X", "new").write("a.szs/sub/y", "added"))
        .unwrap();
    let expected = [
        ("sub/y".to_owned(), b"added".to_vec()),
        ("x".to_owned(), b"new".to_vec()),
    ];
    assert_eq!(contents(&view.at("a.szs").unwrap()), expected);
    assert_eq!(
        contents(&source.at("a.szs").unwrap()),
        [("x".to_owned(), b"old".to_vec())]
    );
}

#[test]
fn a_commit_is_refused_if_a_file_changed_since_it_was_read() {
    let scratch = Scratch::new();
    scratch.archive("a.arc", &[("x", b"old")]);
    let source = scratch.open("");
    let mut changes = change("a.arc/x", "ours");
    changes.expect("a.arc/x", Some(source.read("a.arc/x").unwrap()));
    scratch.archive("a.arc", &[("x", b"new")]);
    assert_fails(source.commit(&changes), "changed on disk");
    assert_fails(
        source.commit(Changes::new().write("a.arc", "").expect("a.arc", None)),
        "changed on disk",
    );
    assert_eq!(scratch.read("a.arc/x").unwrap(), b"new");
}

#[test]
fn a_failure_at_the_second_file_leaves_the_first_alone() {
    let scratch = Scratch::new();
    scratch.write("a", "old");
    // The name is as long as systems allow, so that its staged file cannot be made.
    let mut changes = change("a", "new");
    changes.write("b".repeat(255), "new");
    assert!(scratch.open("").commit(&changes).is_err());
    assert_eq!(scratch.names(""), ["a"]);
    assert_eq!(scratch.bytes("a"), b"old");
}

/// What a writer of `a` and `sub/b` leaves if it dies with `journal` written and `staged` unrenamed.
fn after_a_kill(journal: &str, staged: &[&str], renamed: &[&str]) -> [Vec<u8>; 2] {
    let scratch = Scratch::new();
    for name in ["a", "sub/b"] {
        scratch.write(
            name,
            if renamed.contains(&name) {
                "new"
            } else {
                "old"
            },
        );
    }
    for name in staged {
        scratch.write(
            &format!("{name}.{}.levelwright-new", name.matches('/').count()),
            "new",
        );
    }
    scratch.write(".levelwright-journal", journal);
    let found = ["sub/b", "a"].map(|name| scratch.read(name).unwrap());
    assert_eq!(
        [scratch.names(""), scratch.names("sub")].concat(),
        ["a", "sub", "b"]
    );
    found
}

#[test]
fn a_write_killed_at_any_step_is_undone_or_finished() {
    let journal = "levelwright journal 1\na\nsub/b\n/committed\n";
    let listed = journal.find("/committed").unwrap();
    for written in 0..journal.len() {
        let staged: &[&str] = if written < listed {
            &[]
        } else {
            &["a", "sub/b"]
        };
        assert_eq!(
            after_a_kill(&journal[..written], staged, &[]),
            [b"old", b"old"]
        );
    }
    assert_eq!(
        after_a_kill(&journal[..listed], &["a"], &[]),
        [b"old", b"old"]
    );
    assert_eq!(
        after_a_kill(journal, &["a", "sub/b"], &[]),
        [b"new", b"new"]
    );
    assert_eq!(after_a_kill(journal, &["sub/b"], &["a"]), [b"new", b"new"]);
    assert_eq!(
        after_a_kill(journal, &[], &["a", "sub/b"]),
        [b"new", b"new"]
    );
}

#[test]
fn a_journal_cannot_reach_outside_its_folder() {
    let scratch = Scratch::new();
    scratch.write("mine", "old");
    scratch.write("mine.0.levelwright-new", "new");
    scratch.write(
        "download/.levelwright-journal",
        "levelwright journal 1\n../mine\n/committed\n",
    );
    assert!(scratch.open("download").list("").unwrap().is_empty());
    assert_eq!(scratch.bytes("mine"), b"old");
}

#[test]
fn writers_at_the_same_time_lose_no_edit_that_they_reported_done() {
    let scratch = Scratch::new();
    scratch.archive("a.arc", &[]);
    let add = |name: String| {
        scratch
            .open("")
            .commit(&change(&format!("a.arc/{name}"), "x"))
            .is_ok()
    };
    let done: usize = std::thread::scope(|scope| {
        let writer =
            |id| scope.spawn(move || (0..10).filter(|round| add(format!("{id}-{round}"))).count());
        [0, 1, 2]
            .map(writer)
            .into_iter()
            .map(|writer| writer.join().unwrap())
            .sum()
    });
    assert!(done > 0);
    assert_eq!(scratch.open("a.arc").list("").unwrap().len(), done);
}

#[cfg(unix)]
#[test]
fn a_write_goes_through_a_link_and_keeps_the_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::new();
    scratch.write("real", "old");
    std::fs::set_permissions(scratch.path("real"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real", scratch.path("link")).unwrap();
    scratch.open("").commit(&change("link", "new")).unwrap();
    assert_eq!(scratch.bytes("real"), b"new");
    assert_eq!(
        scratch
            .path("real")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}
