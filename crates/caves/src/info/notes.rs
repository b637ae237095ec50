//! Settings that look as if they did something, and do not.

use levelwright_cavegen::{FloorSpec, Mode, SpawnType, UnitKind};
use levelwright_pikmin2::{Caves, Sublevel};

use super::entries::{Entry, Lists, MAIN_TYPES, is_disabled, type_name};

pub(super) fn idle_settings(caves: &Caves, sublevel: &Sublevel, lists: &Lists) -> Vec<String> {
    let mut notes = Notes::default();
    notes.exits(sublevel);
    notes.scenery(caves, sublevel);
    notes.enemies(&sublevel.spec, &lists.main);
    notes.limits(&sublevel.spec, lists);
    notes.0
}

#[derive(Default)]
struct Notes(Vec<String>);

fn minimums(entries: &[Entry]) -> i64 {
    entries
        .iter()
        .filter(|entry| entry.order.is_some())
        .map(|entry| i64::from(entry.minimum))
        .sum()
}

fn has_filler(entries: &[Entry]) -> bool {
    entries
        .iter()
        .any(|entry| entry.order.is_some() && entry.weight > 0)
}

impl Notes {
    fn add(&mut self, applies: bool, note: impl Into<String>) {
        self.0.extend(applies.then(|| note.into()));
    }

    fn exits(&mut self, Sublevel { spec, settings, .. }: &Sublevel) {
        let is_clogged = settings.clogged_hole == 1;
        if spec.mode == Mode::Battle {
            self.add(
                spec.has_geyser || is_clogged,
                "f007 and f010 ask for exits, but a battle has none.",
            );
        } else if spec.is_final {
            self.add(
                !spec.has_geyser,
                "f007 asks for no geyser, but the final floor always has one.",
            );
            self.add(is_clogged, "f010 clogs the hole, but the final floor has no hole, and it never clogs a geyser.");
        }
        for (tag, value) in [
            ("f007", settings.geyser),
            ("f010", settings.clogged_hole),
            ("f013", settings.invisible_floor),
        ] {
            self.add(
                !matches!(value, 0 | 1),
                format!("{tag} is {value}, but only exactly 1 turns it on."),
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
                "f00A names the backdrop `{backdrop}`, which has no file, so there is no backdrop."
            ),
        );
        self.add(
            settings.invisible_floor == 1,
            "f013 only stops things from going below height 0: it changes no layout, and does nothing where there is real ground.",
        );
        let has_wraith = spec
            .enemies
            .iter()
            .chain(&spec.dead_end_objects)
            .any(|entry| entry.name.eq_ignore_ascii_case("BlackMan"));
        self.add(
            settings.waterwraith_timer > 0.0 && !has_wraith,
            "f016 times the Waterwraith, but the floor lists none.",
        );
    }

    fn enemies(&mut self, spec: &FloorSpec, main: &[Entry]) {
        self.add(
            spec.max_enemies <= 0 && !main.is_empty(),
            "f002 is not above 0, which turns off every main entry, minimums included.",
        );
        let is_full = minimums(main) >= i64::from(spec.max_enemies);
        self.add(
            is_full && has_filler(main),
            "The main minimums reach f002 on their own, so the filler weights are not used.",
        );
        self.add(
            spec.enemies.iter().any(|entry| is_disabled(spec, entry)),
            "Story mode removes Pelplant from the main and decorative lists.",
        );
        for entry in &spec.enemies {
            let (name, number) = (&entry.name, entry.spawn_type);
            let is_plant = number == SpawnType::Plant as i32;
            if !is_plant && !MAIN_TYPES.iter().any(|&main| main as i32 == number) {
                self.add(
                    true,
                    format!("{name} is of type {number}, which the game places no enemies for."),
                );
            } else if number != SpawnType::Seam as i32 && entry.amount > 0 {
                let mut hosts = spec
                    .units
                    .iter()
                    .filter(|unit| is_plant || unit.kind == UnitKind::Room);
                let has_spot =
                    hosts.any(|unit| unit.spots.iter().any(|spot| spot.spawn_type == number));
                self.add(!has_spot, format!("{name} needs a spot of type {number} ({}), and none of the units offers one.", type_name(number)));
            }
        }
    }

    fn limits(&mut self, spec: &FloorSpec, lists: &Lists) {
        let (wanted, most) = (minimums(&lists.treasure), i64::from(spec.max_treasures));
        self.add(
            most <= 0 && !lists.treasure.is_empty(),
            "f003 is not above 0, so no loose treasure appears.",
        );
        self.add(
            wanted > most.max(0),
            format!(
                "The treasure minimums add up to {wanted}, but f003 allows only the first {most}."
            ),
        );
        self.add(
            wanted < most && !has_filler(&lists.treasure),
            format!("f003 allows {most} treasures, but the entries give only {wanted}."),
        );
        self.add(
            spec.max_gates > 0 && !has_filler(&lists.gate),
            "f004 allows gates, but no gate entry has a weight.",
        );
        self.add(
            spec.max_gates <= 0 && !lists.gate.is_empty(),
            "f004 is not above 0, so no gate appears.",
        );
        let has_alcove = spec.units.iter().any(super::is_alcove);
        self.add(
            !has_alcove && !lists.dead_end.is_empty(),
            "The unit list has no alcove, so no dead end entry appears.",
        );
    }
}
