//! How paths are followed.

use levelwright_discs::DISCS;
use levelwright_testkit::sources::*;
use levelwright_vfs::Source;

#[test]
fn a_path_goes_through_a_disc_and_an_archive_in_any_case() {
    let scratch = Scratch::new();
    scratch.gamecube();
    let (source, inside) = Source::open_with(
        scratch.path("GAME.iso/USER/Texts.SZS/WaterBox.txt"),
        [DISCS],
    )
    .unwrap();
    assert!(source.is_disc());
    assert_eq!(source.read(&inside).unwrap(), b"water\n");
    assert_eq!(
        source.entry(&inside).unwrap().path,
        "user/texts.szs/waterbox.txt"
    );
}

#[test]
fn a_source_that_knows_no_discs_does_not_pass_off_the_folder_for_one() {
    let scratch = Scratch::new();
    scratch.gamecube();
    assert_fails(Source::open(scratch.path("game.iso")), "`Project::open`");
}

#[test]
fn containers_are_told_by_content() {
    let scratch = Scratch::new();
    scratch.archive("real.szs", &[("a", b"1")]);
    scratch.write("disguised.txt", scratch.bytes("real.szs"));
    scratch.write("fake.szs", "only text");
    assert_eq!(scratch.read("disguised.txt/a").unwrap(), b"1");
    assert_fails(scratch.read("fake.szs/a"), "fake.szs: this is not a folder");
}

#[test]
fn a_loose_file_has_its_neighbours() {
    let scratch = Scratch::new();
    scratch.write("course/gari.pbd", "course");
    scratch.write("course/gari.ltg", "grid");
    scratch.write("above.txt", "above");
    let (source, inside) = Source::open(scratch.path("course/../course/gari.pbd")).unwrap();
    assert_eq!(inside, "gari.pbd");
    assert_eq!(source.read("GARI.LTG").unwrap(), b"grid");
    assert_fails(source.read("../above.txt"), "leads out");
    assert_eq!(
        source.parent().unwrap().0.read("above.txt").unwrap(),
        b"above"
    );
}

#[test]
fn a_missing_name_gets_the_nearest_real_one() {
    let source = Source::from_memory([("unit/waterbox.txt", "")]);
    assert_fails(
        source.read("unit/watrbox.txt"),
        "did you mean `waterbox.txt`?",
    );
}

#[test]
fn an_unpacked_archive_is_reached_by_the_archives_path() {
    for folder in ["texts.d", "texts", "texts.szs", "texts.szs.d"] {
        let scratch = Scratch::new();
        scratch.write(&format!("{folder}/route.txt"), "old");
        scratch
            .open("")
            .commit(&change("texts.szs/route.txt", "new"))
            .unwrap();
        assert_eq!(scratch.read("texts.szs/route.txt").unwrap(), b"new");
        assert_eq!(scratch.names(""), [folder]);
    }
}

#[test]
fn the_archive_wins_over_its_unpacked_folder_and_a_difference_is_an_oddity() {
    let scratch = Scratch::new();
    scratch.archive("texts.szs", &[("route.txt", b"packed")]);
    scratch.write("texts.d/route.txt", "packed");
    assert!(codes(&scratch.open(""), "texts.szs").is_empty());
    scratch.write("texts.d/route.txt", "edited");
    assert_eq!(scratch.read("texts.szs/route.txt").unwrap(), b"packed");
    assert_eq!(codes(&scratch.open(""), "texts.szs"), ["unpacked-differs"]);
}

#[test]
fn a_game_is_found_under_files_or_root() {
    let scratch = Scratch::new();
    scratch.gamecube();
    assert_eq!(scratch.open("game/files").disc_id().unwrap(), "GLWE01");
    std::fs::rename(scratch.path("game/files"), scratch.path("game/root")).unwrap();
    assert_eq!(
        scratch.open("game").game_root().read("a/y.txt").unwrap(),
        b"shallow"
    );
    assert_eq!(scratch.open("game").disc_id().unwrap(), "GLWE01");
}

#[test]
fn a_walk_enters_archives_and_goes_on_after_a_broken_one() {
    let scratch = Scratch::new();
    scratch.write("a.szs", "Yaz0 broken");
    scratch.archive("b.szs", &[("in/x", b"1")]);
    let seen: Vec<_> = scratch
        .open("")
        .walk("")
        .map(|entry| entry.ok().map(|entry| entry.path))
        .collect();
    assert_eq!(
        seen,
        [None, Some("b.szs".into()), Some("b.szs/in/x".into())]
    );
}

#[test]
fn an_archive_saved_by_another_program_is_read_anew() {
    let scratch = Scratch::new();
    scratch.archive("a.arc", &[("x", b"1")]);
    let source = scratch.open("");
    assert_eq!(source.read("a.arc/x").unwrap(), b"1");
    scratch.archive("a.arc", &[("x", &[2; 100])]);
    assert_eq!(source.read("a.arc/x").unwrap(), [2; 100]);
}

#[cfg(unix)]
#[test]
fn a_walk_ends_although_links_form_a_loop() {
    let scratch = Scratch::new();
    scratch.write("a/x", "");
    scratch.write("b/y", "");
    std::os::unix::fs::symlink("../b", scratch.path("a/to-b")).unwrap();
    std::os::unix::fs::symlink("../a", scratch.path("b/to-a")).unwrap();
    assert_eq!(scratch.open("").walk("").count(), 4);
}
