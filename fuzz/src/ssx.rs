//! An SSX Tricky course and the files beside it.

use levelwright::{Edit, Project};
use serde_json::json;

use crate::case::{Cases, Step};
use crate::exercise::{check, export, inspect, rebuild};
use crate::{game, told};

pub(crate) const COURSE: &str = "data/models/larch.pbd";
pub(crate) const SKY: &str = "data/models/larch_sky.pbd";
pub(crate) const GRID: &str = "data/models/larch.ltg";
pub(crate) const BEHAVIOUR: &str = "data/models/larch.ssf";
pub(crate) const NAMES: &str = "data/models/larch.map";
pub(crate) const TEXTURES: &str = "data/models/larch_sky.ssh";

const STEPS: &[Step] = &[rebuild, check_course, export_course, move_prop];
const CASES: Cases = Cases(&[
    (COURSE, STEPS),
    (SKY, &[rebuild, check, export]),
    (GRID, STEPS),
    (BEHAVIOUR, STEPS),
    (NAMES, STEPS),
    (TEXTURES, &[rebuild, inspect]),
    ("data/models/larch.ssh", &[rebuild, inspect, export_course]),
]);

pub fn run(input: &[u8]) {
    CASES.run(input);
}

pub fn seeds() -> Vec<Vec<u8>> {
    [CASES.seeds(), CASES.seeds_of(COURSE, &game::read(SKY))].concat()
}

fn check_course(project: &Project, _: &str) {
    check(project, COURSE);
}

pub(crate) fn export_course(project: &Project, _: &str) {
    export(project, COURSE);
}

/// An edit that rewrites the files beside the course too.
fn move_prop(project: &Project, _: &str) {
    let edits = [
        Edit::new("instances.0", levelwright::Action::Copy),
        Edit::set("instances.0.position", json!([900, 9000, 3300])),
    ];
    told(project.file(COURSE).and_then(|file| file.edit(&edits)));
}
