//! A disc that is no file of the computer's, as in a browser.

use levelwright::vfs::Source;
use levelwright::{Edit, Project};
use levelwright_testkit::sources::Scratch;

const WATER: &str = "user/Mukki/mapunits/arc/room_washtub_tile/texts.szs/waterbox.txt";

/// An RVZ of a game that has one of the demo's files.
fn image() -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.gamecube();
    let water = Project::demo().unwrap().source().read(WATER).unwrap();
    let (archive, member) = WATER.rsplit_once('/').unwrap();
    scratch.archive(&format!("game/files/{archive}"), &[(member, &water)]);
    scratch.pack(&scratch.open("game"), "game.rvz").unwrap();
    scratch.bytes("game.rvz")
}

#[test]
fn a_disc_is_opened_as_its_game_and_edited_in_memory() {
    let files = Source::from_memory([("dumps/any name", image())]);
    let edits = Source::from_blobs::<&str>([]);
    let project = Project::open_in(files, "dumps/any name").unwrap();
    assert_eq!(project.scope(), "");
    assert_eq!(project.games()[0].id(), "pikmin2");

    let project = project.with_mod_in(&edits).unwrap();
    let edit = [Edit::set("boxes.0.y2", -12.5)];
    let revision = project.file(WATER).unwrap().edit(&edit).unwrap();
    project.source().commit(&revision.changes).unwrap();
    let level = project.file(WATER).unwrap().get("boxes.0.y2").unwrap();
    assert_eq!(level, -12.5);
    assert!(edits.is_file(WATER));
}

#[test]
fn a_cut_off_disc_is_an_error_that_names_it() {
    let files = Source::from_memory([("game.rvz", &image()[..9000])]);
    let message = Project::open_in(files, "game.rvz").unwrap_err().to_string();
    assert!(message.starts_with("game.rvz: the disc image is cut off"));
}
