//! Generating, searching, auditing and drawing a floor that is made of fuzzed files.

use levelwright::Project;
use levelwright::api::caves::info::FloorInfo;
use levelwright::caves::{
    Audit, Caves, Floor, LoadOptions, Mode, Queries, Question, Seed, Sublevel, add_to_audit,
};
use levelwright::maps::{CaveMap, MapOptions, Overlay};

use crate::case::{Cases, Step};
use crate::exercise::check;
use crate::game::{CAVE, LAYOUT, PRESETS, ROUTE, STORY_CAVE, UNIT_LIST, WATERBOX};
use crate::told;

const STEPS: &[Step] = &[generate, search, audit, draw];
const CASES: Cases = Cases(&[
    (CAVE, &[generate, search, audit, draw, check]),
    (STORY_CAVE, &[generate]),
    (UNIT_LIST, STEPS),
    (LAYOUT, STEPS),
    (ROUTE, &[search, audit]),
    (WATERBOX, &[audit]),
    (PRESETS, &[generate]),
]);

const SEEDS: [u32; 4] = [0, 1, 0x1234_5678, 0x7FFF_FFFF];

pub fn run(input: &[u8]) {
    CASES.run(input);
}

pub fn seeds() -> Vec<Vec<u8>> {
    CASES.seeds()
}

fn load(project: &Project, path: &str, options: LoadOptions) -> Option<(Caves, Sublevel, Floor)> {
    let caves = told(project.caves())?;
    let name = if path == STORY_CAVE { "CH1-1" } else { "VS1-1" };
    let sublevel = told(caves.sublevel(name, options.game_only()))?;
    let floor = told(sublevel.floor())?;
    Some((caves, sublevel, floor))
}

fn story() -> LoadOptions {
    LoadOptions::default().mode(Some(Mode::Story))
}

/// By the cave's own rules and the story's, and with the game's limits lifted.
pub(crate) fn generate(project: &Project, path: &str) {
    let Some((caves, sublevel, _)) = load(project, path, LoadOptions::default()) else {
        return;
    };
    FloorInfo::new(&caves, &sublevel);
    let own = sublevel.spec.mode;
    for (mode, lift_limits) in [(own, false), (Mode::Story, false), (Mode::Story, true)] {
        let mut spec = sublevel.spec.clone();
        (spec.mode, spec.lift_limits) = (mode, lift_limits);
        if let Some(floor) = told(Floor::new(spec)) {
            for seed in SEEDS {
                floor.generate(Seed::new(seed));
            }
        }
    }
}

/// A query takes shortcuts, and must agree with the whole layout.
pub(crate) fn search(project: &Project, _: &str) {
    let Some(caves) = told(project.caves()) else {
        return;
    };
    let queries = Queries::new(&caves, story().game_only());
    let Some(routes) = told(queries.query("VS1-1 hole carry dist < 900 or any gated or missing"))
    else {
        return;
    };
    for seed in SEEDS.map(Seed::new) {
        routes.matcher().matches(seed);
    }
    let seed = Seed::new(SEEDS[2]);
    let units = routes.floors()[0].generate(seed).units.len();
    let count = queries.query(&format!("VS1-1 unit = {units}")).unwrap();
    assert!(count.matcher().matches(seed), "{count}");
}

pub(crate) fn audit(project: &Project, path: &str) {
    let mut audit = Audit::default();
    if let Some((caves, sublevel, _)) = load(project, path, story())
        && told(add_to_audit(&mut audit, &caves, &sublevel)).is_some()
    {
        let mut log = audit.blank();
        audit.worker()(&SEEDS.map(Seed::new), &mut log);
        log.reports(&[]);
    }
}

pub(crate) fn draw(project: &Project, path: &str) {
    if let Some((caves, sublevel, floor)) = load(project, path, story()) {
        let overlays = Overlay::ALL.iter().copied();
        let options = overlays.fold(MapOptions::default(), MapOptions::with);
        CaveMap::new(&caves, &sublevel, &floor).draw(&floor.generate(Seed::new(1)), &options);
    }
}
