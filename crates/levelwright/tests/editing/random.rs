//! Random edits from a page that may be out of date, among undos, saves and outside changes.
//!
//! A spot's y is its name, which nobody edits, and every value that is written is new. So a value
//! that turns up in the wrong spot, or a spot that goes unasked, cannot be missed.

use std::collections::{HashMap, HashSet};

use levelwright::api::Fields;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::{Spot, Studio, layout};

const NAME: usize = 1;
/// The parts of a [`Spot`] that get edited, with their fields.
const EDITED: [(usize, &str); 3] = [(0, "position.0"), (2, "position.2"), (3, "radius")];

#[derive(Debug, Clone, Copy)]
enum Change {
    Set(usize),
    Remove,
    Add,
    Move(usize),
}

#[derive(Debug, Clone, Copy)]
enum Event {
    /// A change to one of the spots that the page last saw.
    Ours(usize, Change),
    Theirs(usize, Change),
    Command(&'static str),
    Settle(&'static str),
    Notice,
    Redraw,
}

fn event() -> impl Strategy<Value = Event> {
    let change = || {
        prop_oneof![
            4 => (0..EDITED.len()).prop_map(Change::Set),
            2 => Just(Change::Remove),
            1 => Just(Change::Add),
            1 => (0..99_usize).prop_map(Change::Move),
        ]
    };
    prop_oneof![
        6 => (0..99_usize, change()).prop_map(|(at, it)| Event::Ours(at, it)),
        4 => (0..99_usize, change()).prop_map(|(at, it)| Event::Theirs(at, it)),
        3 => prop::sample::select(&["undo", "redo", "save"]).prop_map(Event::Command),
        1 => prop::sample::select(&["keep", "drop"]).prop_map(Event::Settle),
        2 => Just(Event::Notice),
        3 => Just(Event::Redraw),
    ]
}

/// What one side has asked for.
#[derive(Default)]
struct Asked {
    /// By a spot's name and a part of it, the values in turn.
    values: HashMap<(i32, usize), Vec<i32>>,
    removed: HashSet<i32>,
}

struct Trial {
    studio: Studio,
    page: (Fields, Vec<Spot>),
    /// Every spot as it began, and whether that was on disk.
    born: HashMap<i32, (Spot, bool)>,
    ours: Asked,
    theirs: Asked,
    has_undone: bool,
    counter: i32,
}

impl Trial {
    fn new() -> Self {
        let spots = Vec::from_iter((1..=8).map(|name| [name * 10, name, -name, 5]));
        let studio = Studio::new("layout.txt", &layout(&spots));
        Self {
            page: (studio.read(""), spots.clone()),
            studio,
            born: spots
                .iter()
                .map(|&spot| (spot[NAME], (spot, true)))
                .collect(),
            ours: Asked::default(),
            theirs: Asked::default(),
            has_undone: false,
            counter: 1000,
        }
    }

    fn number(&mut self) -> i32 {
        self.counter += 1;
        self.counter
    }

    fn spot(&mut self, is_on_disk: bool) -> Spot {
        let spot = [self.number(), self.number(), self.number(), self.number()];
        self.born.insert(spot[NAME], (spot, is_on_disk));
        spot
    }

    fn ours(&mut self, at: usize, change: Change) {
        let (fields, spots) = &self.page;
        let Some(at) = at.checked_rem(spots.len()) else {
            return;
        };
        let address = |at: usize| fields.identities.address(&format!("spots.{at}").into());
        let (record, spot) = (address(at), spots[at]);
        let edit = match change {
            Change::Set(which) => {
                let ((part, field), value) = (EDITED[which], self.number());
                (self.ours.values.entry((spot[NAME], part)).or_default()).push(value);
                json!({ "field": format!("{record}.{field}"), "action": { "set": value }, "was": spot[part] })
            }
            Change::Remove => {
                self.ours.removed.insert(spot[NAME]);
                json!({ "field": record, "action": "remove" })
            }
            Change::Move(next) => {
                let next = address(next % spots.len());
                json!({ "field": record, "action": { "move_before": next.steps()[1] } })
            }
            Change::Add => {
                let [x, y, z, radius] = self.spot(false);
                let new = json!({ "type": "easy", "position": [x, y, z], "radius": radius, "angle": 0, "min_group": 1, "max_group": 1 });
                json!({ "field": "spots.+", "action": { "set": new } })
            }
        };
        if let Err(error) = self.studio.try_edit(edit) {
            assert!(error.message.contains("has been removed"), "{error}");
        }
    }

    fn theirs(&mut self, at: usize, change: Change) {
        let mut spots = self.studio.stored();
        let Some(at) = at.checked_rem(spots.len()) else {
            return;
        };
        match change {
            Change::Set(which) => {
                let (part, value) = (EDITED[which].0, self.number());
                (self
                    .theirs
                    .values
                    .entry((spots[at][NAME], part))
                    .or_default())
                .push(value);
                spots[at][part] = value;
            }
            Change::Remove => drop(self.theirs.removed.insert(spots.remove(at)[NAME])),
            Change::Add => spots.insert(at, self.spot(true)),
            Change::Move(to) => {
                let spot = spots.remove(at);
                spots.insert(to % (spots.len() + 1), spot);
            }
        }
        self.studio.overwrite(&layout(&spots));
    }

    fn run(&mut self, event: Event) {
        match event {
            Event::Ours(at, change) => self.ours(at, change),
            Event::Theirs(at, change) => self.theirs(at, change),
            Event::Command(name) => {
                self.has_undone |= name == "undo";
                self.studio.command(name);
            }
            Event::Settle(choice) => {
                if self
                    .studio
                    .status()
                    .clashes
                    .first()
                    .is_some_and(|it| it.can_keep)
                {
                    self.has_undone |= choice == "drop";
                    self.studio.settle(choice);
                }
            }
            Event::Notice => self.studio.workspace.refresh(),
            Event::Redraw => self.page = (self.studio.read(""), self.studio.shown()),
        }
    }

    fn judge(mut self) {
        self.studio.command("save");
        let spots = self.studio.stored();
        let is_settled = self.studio.status().clashes.is_empty() && !self.has_undone;
        for (name, &(born, was_on_disk)) in &self.born {
            let found = Vec::from_iter(spots.iter().filter(|spot| spot[NAME] == *name));
            let [we_removed, they_removed] =
                [&self.ours, &self.theirs].map(|it| it.removed.contains(name));
            if !we_removed && !they_removed && (was_on_disk || is_settled) {
                assert_eq!(found.len(), 1, "spot {name} in {spots:?}");
            }
            if we_removed && is_settled && !they_removed {
                assert_eq!(found.len(), 0, "spot {name} in {spots:?}");
            }
            for (spot, (part, _)) in found.iter().flat_map(|it| EDITED.map(|part| (it, part))) {
                let [ours, theirs] = [&self.ours, &self.theirs]
                    .map(|it| it.values.get(&(*name, part)).cloned().unwrap_or_default());
                // A spot that was had back is as the user left it.
                let allowed = match (&ours[..], &theirs[..]) {
                    ([], [.., last]) if !they_removed => vec![*last],
                    ([.., last], []) if is_settled && !they_removed && ours.len() == 1 => {
                        vec![*last]
                    }
                    _ => [vec![born[part]], ours, theirs].concat(),
                };
                assert!(
                    allowed.contains(&spot[part]),
                    "{spot:?} should have one of {allowed:?}"
                );
            }
        }
        assert!(spots.iter().all(|spot| self.born.contains_key(&spot[NAME])));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_record_changes_but_as_one_side_asked(events in prop::collection::vec(event(), 1..30)) {
        let mut trial = Trial::new();
        events.into_iter().for_each(|event| trial.run(event));
        trial.judge();
    }
}
