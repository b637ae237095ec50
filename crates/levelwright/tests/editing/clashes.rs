//! What becomes of an edit when another program changes its file.

use std::io;
use std::sync::{Arc, Mutex};

use levelwright::api::{Recovery, RecoveryStore, Workspace};
use levelwright::{Draft, Edit, Project};
use serde_json::json;

use crate::{Spot, Studio, layout};

const A: Spot = [10, 0, 11, 5];
const B: Spot = [20, 0, 21, 5];
const C: Spot = [30, 0, 31, 5];
const D: Spot = [40, 0, 41, 5];

fn studio() -> Studio {
    Studio::new("layout.txt", &layout(&[A, B, C, D]))
}

/// Each clash's fields, with the user's value and the file's.
fn clashes(studio: &Studio) -> Vec<String> {
    let fields = studio.status().clashes.into_iter().flat_map(|it| it.fields);
    (fields.map(|it| format!("{} {} {}", it.field, it.mine, it.theirs))).collect()
}

#[test]
fn a_removal_takes_its_own_record_after_an_earlier_one_has_gone() {
    let mut studio = studio();
    studio.edit("spots.2", json!("remove"));
    studio.overwrite(&layout(&[B, C, D]));
    studio.command("save");
    assert_eq!(studio.stored(), [B, D]);
}

#[test]
fn two_editors_may_each_change_one_coordinate() {
    let mut studio = studio();
    studio.edit("spots.1.position.0", json!({ "set": 77 }));
    studio.change_outside(&layout(&[[20, 0, 99, 5], C, D]));
    assert_eq!(studio.shown(), [[77, 0, 99, 5], C, D]);
    assert!(clashes(&studio).is_empty());
}

#[test]
fn a_clash_shows_both_values_and_holds_up_no_other_edit() {
    for (choice, radius) in [("keep", 8), ("drop", 6)] {
        let mut studio = studio();
        studio.edit("spots.1.radius", json!({ "set": 7 }));
        studio.edit("spots.1.radius", json!({ "set": 8 }));
        studio.edit("spots.3.radius", json!({ "set": 9 }));
        studio.change_outside(&layout(&[[20, 0, 21, 6], C, D]));
        assert_eq!(clashes(&studio), ["spots.0.radius 8 6.0"]);
        studio.command("save");
        assert_eq!(studio.stored(), [[20, 0, 21, 6], C, [40, 0, 41, 9]]);
        studio.settle(choice);
        assert_eq!(studio.shown()[0], [20, 0, 21, radius]);
        assert!(clashes(&studio).is_empty());
    }
}

#[test]
fn an_edit_from_a_stale_page_clashes_at_once() {
    let mut studio = studio();
    let field = studio.address("spots.1.radius");
    studio.change_outside(&layout(&[[20, 0, 21, 6], C, D]));
    let edit = json!({ "field": field, "action": { "set": 7 }, "was": 5 });
    studio.try_edit(edit).unwrap();
    assert_eq!(clashes(&studio), ["spots.0.radius 7 6.0"]);
}

#[test]
fn a_record_that_was_removed_under_its_edits_can_be_had_back_with_them() {
    let mut studio = studio();
    studio.edit("spots.1.radius", json!({ "set": 7 }));
    studio.edit("spots.1.position.0", json!({ "set": 8 }));
    studio.change_outside(&layout(&[A, C, D]));
    assert_eq!(studio.shown(), [A, C, D]);
    assert_eq!(studio.status().clashes.len(), 1);
    studio.settle("keep");
    assert_eq!(studio.shown(), [A, C, D, [8, 0, 21, 7]]);
}

#[test]
fn a_record_that_another_program_has_changed_is_not_removed_unasked() {
    let mut studio = studio();
    studio.edit("spots.1", json!("remove"));
    studio.change_outside(&layout(&[A, [20, 0, 21, 6], C, D]));
    assert_eq!(studio.shown().len(), 4);
    assert!(clashes(&studio)[0].starts_with("spots.1 removed {\"radius\""));
    studio.settle("keep");
    assert_eq!(studio.shown(), [A, C, D]);
}

#[test]
fn the_same_command_twice_removes_or_moves_once() {
    let mut studio = studio();
    let [b, c] = ["spots.1", "spots.2"].map(|it| studio.address(it));
    for _ in 0..2 {
        studio.edit(&b, json!("remove"));
        studio.edit(&c, json!({ "move_before": "+" }));
    }
    assert_eq!(studio.shown(), [A, D, C]);
    assert_eq!(studio.status().unsaved.len(), 2);
    let late = json!({ "field": format!("{b}.radius"), "action": { "set": 1 } });
    assert!(
        studio
            .try_edit(late)
            .unwrap_err()
            .message
            .contains("removed")
    );
}

#[test]
fn a_copy_is_told_from_its_original_through_undo_redo_and_outside_changes() {
    let mut studio = studio();
    let copy = studio.edit("spots.1", json!("copy")).added.remove(0);
    studio.command("undo");
    studio.change_outside(&layout(&[B, C]));
    studio.command("redo");
    studio.edit(&format!("{copy}.radius"), json!({ "set": 7 }));
    assert_eq!(studio.shown(), [B, C, [20, 0, 21, 7]]);
}

#[test]
fn edits_come_back_once_a_broken_file_is_mended() {
    let mut studio = studio();
    studio.edit("spots.3.radius", json!({ "set": 7 }));
    studio.change_outside("");
    assert_eq!(studio.status().clashes.len(), 1);
    studio.change_outside(&layout(&[D, A]));
    assert_eq!(studio.shown(), [[40, 0, 41, 7], A]);
    assert!(clashes(&studio).is_empty());
}

#[test]
fn a_record_that_a_slip_hid_is_known_again_though_it_has_changed() {
    let mut studio = studio();
    studio.edit("spots.0.radius", json!({ "set": 6 }));
    studio.edit("spots.3.radius", json!({ "set": 7 }));
    studio.change_outside(&layout(&[A, B, C, D]).replace("{ 0 20 ", "{ oops "));
    studio.change_outside(&layout(&[A, C, [44, 0, 41, 5]]));
    assert_eq!(studio.shown(), [[10, 0, 11, 6], C, [44, 0, 41, 7]]);
}

#[test]
fn a_new_link_leads_to_the_same_waypoint_after_others_are_renumbered() {
    let route = |points: &[(i32, &str)]| {
        let line = |(at, (x, links)): (usize, &(i32, &str))| {
            format!(
                "{{ {at} {} {links} {x} 0 {x} 10 }}\n",
                links.split(' ').count()
            )
        };
        format!(
            "{}\n{}",
            points.len(),
            String::from_iter(points.iter().enumerate().map(line))
        )
    };
    let mut studio = Studio::new(
        "route.txt",
        &route(&[(1, "1"), (2, "2"), (3, "3"), (4, "2")]),
    );
    studio.edit("waypoints.3.links.+", json!({ "set": { "to": 1 } }));
    studio.change_outside(&route(&[(2, "1"), (3, "2"), (4, "1")]));
    let targets = |studio: &Studio, waypoint: usize| {
        [0, 1].map(|link| {
            studio
                .read(&format!("waypoints.{waypoint}.links.{link}.to"))
                .value
        })
    };
    assert_eq!(targets(&studio, 2), [1, 0]);
    studio.edit("waypoints.2", json!({ "move_before": "0" }));
    assert_eq!(targets(&studio, 0), [2, 1]);
}

#[derive(Clone, Default)]
struct Kept(Arc<Mutex<Vec<u8>>>);

impl RecoveryStore for Kept {
    fn keep(&mut self, _: &Project, recovery: &Recovery) -> io::Result<()> {
        self.clear()?;
        recovery.write(&mut *self.0.lock().unwrap())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.0.lock().unwrap().clear();
        Ok(())
    }
}

#[test]
fn edits_and_clashes_find_their_records_after_a_restart() {
    let (mut studio, kept) = (studio(), Kept::default());
    studio.workspace = studio.workspace.with_store(kept.clone());
    studio.edit("spots.2.radius", json!({ "set": 7 }));
    studio.edit("spots.3", json!("remove"));
    studio.change_outside(&layout(&[A, B, [30, 0, 31, 6], D]));
    studio.overwrite(&layout(&[B, [30, 0, 31, 6], D, A]));

    let recovery = Recovery::read(&kept.0.lock().unwrap()).unwrap();
    let project = Project::open(studio.folder.path()).unwrap();
    studio.workspace = Workspace::restore(project, &recovery).unwrap();
    assert_eq!(clashes(&studio), ["spots.1.radius 7 6.0"]);
    studio.settle("keep");
    assert_eq!(studio.shown(), [B, [30, 0, 31, 7], A]);
}

#[test]
fn a_program_is_told_of_a_clash_and_loses_nothing() {
    let studio = studio();
    let mut draft = Draft::new(Project::open(studio.folder.path()).unwrap());
    draft
        .edit("layout.txt", vec![Edit::set("spots.1.radius", 7)])
        .unwrap();
    studio.overwrite(&layout(&[[20, 0, 21, 6]]));
    let error = draft.reload().unwrap_err().to_string();
    assert!(error.contains("7 in the edit, 6.0 in the file"), "{error}");
    studio.overwrite(&layout(&[B]));
    draft.reload().unwrap();
    draft.save().unwrap();
    assert_eq!(studio.stored(), [[20, 0, 21, 7]]);
}
