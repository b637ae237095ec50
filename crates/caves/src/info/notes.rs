//! Settings that look as if they did something, and do not.

use levelwright_cavegen::{Fault, Mode};
use levelwright_pikmin2::{Caves, Sublevel};

pub(super) fn idle_settings(caves: &Caves, sublevel: &Sublevel) -> Vec<String> {
    let mut notes = Notes::default();
    notes.exits(sublevel);
    notes.scenery(caves, sublevel);
    let faults = sublevel.spec.faults().into_iter();
    let faults = faults.filter(|fault| !(sublevel.spec.lift_limits && fault.is_liftable()));
    notes.0.extend(faults.map(|fault| sentence(&fault)));
    notes.0
}

fn sentence(fault: &Fault) -> String {
    let mut text = format!("{fault}.");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

#[derive(Default)]
struct Notes(Vec<String>);

impl Notes {
    fn add(&mut self, applies: bool, note: impl Into<String>) {
        self.0.extend(applies.then(|| note.into()));
    }

    fn exits(&mut self, Sublevel { spec, settings, .. }: &Sublevel) {
        let is_clogged = settings.clogged_hole == 1;
        if spec.mode == Mode::Battle {
            self.add(
                spec.has_geyser || is_clogged,
                "A geyser (`f007`) or a clogged hole (`f010`) is asked for, but a battle has no exits.",
            );
        } else if spec.is_final {
            self.add(
                !spec.has_geyser,
                "The geyser (`f007`) is off, but the final floor always has one.",
            );
            self.add(is_clogged, "The hole is clogged (`f010`), but the final floor has no hole, and a geyser is never clogged.");
        }
        for (setting, value) in [
            ("The geyser (`f007`)", settings.geyser),
            ("The clogged hole (`f010`)", settings.clogged_hole),
            ("The invisible floor (`f013`)", settings.invisible_floor),
        ] {
            self.add(
                !matches!(value, 0 | 1),
                format!("{setting} is set to {value}, but only exactly 1 turns it on."),
            );
        }
    }

    fn scenery(&mut self, caves: &Caves, Sublevel { spec, settings, .. }: &Sublevel) {
        let backdrop = &settings.backdrop;
        // Two names that retail floors use, and that the retail disc has no file for.
        let is_missing = caves
            .has_backdrop(backdrop)
            .map_or(["vrbox", "f010"].contains(&backdrop.as_str()), |has| !has);
        self.add(
            is_missing && backdrop != "none",
            format!(
                "The backdrop (`f00A`) is `{backdrop}`, which has no file, so there is no backdrop."
            ),
        );
        self.add(
            settings.invisible_floor == 1,
            "The invisible floor (`f013`) only stops things from going below height 0: it changes no layout, and does nothing where there is real ground.",
        );
        let has_wraith = spec
            .enemies
            .iter()
            .chain(&spec.dead_end_objects)
            .any(|entry| entry.name.eq_ignore_ascii_case("BlackMan"));
        self.add(
            settings.waterwraith_timer > 0.0 && !has_wraith,
            "The Waterwraith has a timer (`f016`), but the floor lists none.",
        );
    }
}
