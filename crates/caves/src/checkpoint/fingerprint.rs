//! Tells one game's data from another's by content, wherever and however the files are kept.
//!
//! Checkpoints store the result, so what is hashed here, and in what order, must not change.

use levelwright_cavegen::{EnemyEntry, FloorSpec, Presets, Seed, UnitSpec};
use levelwright_pikmin2::{Caves, Species, Sublevel};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

/// A SHA-256 of everything that a sweep reads from a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    /// For a query on these floors: their entries, units and rules, and the treasures' values.
    pub fn of_query(caves: &Caves, sublevels: &[Sublevel]) -> Self {
        let mut hash = hash_floors(sublevels.iter().map(|sublevel| &sublevel.spec));
        let treasures = caves.treasures().all().iter();
        treasures.for_each(|treasure| absorb(&mut hash, &json!([treasure.name, treasure.value])));
        Self::of(hash)
    }

    /// For an audit of these floors: their entries, units and rules, and their collision.
    pub fn of_audit(caves: &Caves, sublevels: &[Sublevel]) -> Self {
        let mut hash = hash_floors(sublevels.iter().map(|sublevel| &sublevel.spec));
        absorb_collision(&mut hash, caves, sublevels);
        Self::of(hash)
    }

    /// For what routes and times read besides: the floors' collision, and the size and worth of all
    /// that is carried.
    pub fn of_terrain(caves: &Caves, sublevels: &[Sublevel]) -> Self {
        let (mut hash, table) = (Sha256::new(), caves.treasures());
        absorb_collision(&mut hash, caves, sublevels);
        let corpses = Species::all().iter().filter_map(|it| table.corpse(it.name));
        for it in table.all().iter().chain(corpses) {
            let sizes = json!([it.weight, it.carriers, it.height, it.depth, it.full_depth]);
            absorb(&mut hash, &json!([it.name, it.value, sizes]));
        }
        Self::of(hash)
    }

    /// For all that this and another stand for.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self::of(Sha256::new().chain_update(&self.0).chain_update(&other.0))
    }

    pub(super) fn of_seeds(seeds: &[Seed]) -> Self {
        let mut hash = Sha256::new();
        seeds
            .iter()
            .for_each(|seed| hash.update(seed.get().to_le_bytes()));
        Self::of(hash)
    }

    fn of(hash: Sha256) -> Self {
        Self(hex::encode(hash.finalize()))
    }
}

impl std::fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

fn hash_floors<'a>(specs: impl Iterator<Item = &'a FloorSpec>) -> Sha256 {
    let mut hash = Sha256::new();
    specs.for_each(|spec| absorb(&mut hash, &floor(spec)));
    hash
}

fn absorb_collision(hash: &mut Sha256, caves: &Caves, sublevels: &[Sublevel]) {
    let mut seen = std::collections::HashSet::new();
    for sublevel in sublevels {
        hash.update(sublevel.settings.invisible_floor.0.to_le_bytes());
        let units = (sublevel.spec.units.iter()).filter(|unit| seen.insert(&unit.name));
        for mesh in units.filter_map(|unit| caves.unit_collision(&unit.name).ok()) {
            let corners = mesh.faces().flat_map(|face| face.corners);
            let numbers = corners.flat_map(|corner| corner.to_array());
            numbers.for_each(|number| hash.update(number.to_le_bytes()));
        }
    }
}

/// Numbers go in as their bits, since a library may change how it prints them.
fn absorb(hash: &mut Sha256, value: &Value) {
    match value {
        Value::Array(items) => {
            hash.update(b"[");
            items.iter().for_each(|item| absorb(hash, item));
            hash.update(b"]");
        }
        Value::Number(number) => hash.update(number.as_f64().unwrap_or_default().to_le_bytes()),
        other => hash.update(other.to_string()),
    }
}

fn each<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}

fn floor(spec: &FloorSpec) -> Value {
    let enemy = |it: &EnemyEntry| json!([it.name, it.carrying, it.fall, it.amount, it.spawn_type]);
    json!([
        [spec.mode.name()],
        [spec.is_final, spec.has_geyser, spec.lift_limits],
        [
            spec.max_enemies,
            spec.max_treasures,
            spec.max_gates,
            spec.rooms,
            spec.dead_end_percent
        ],
        spec.corridor_chance,
        each(&spec.units, unit),
        each(&spec.enemies, enemy),
        each(&spec.treasures, |it| json!([it.name, it.amount])),
        each(&spec.gates, |it| json!([it.life, it.weight])),
        each(&spec.dead_end_objects, enemy),
        spec.presets.as_ref().map(presets),
    ])
}

fn unit(unit: &UnitSpec) -> Value {
    let doors = each(&unit.doors, |door| {
        let links = each(&door.links, |it| {
            json!([it.distance, it.door, it.passes_enemies])
        });
        json!([door.direction as u8, door.offset, door.waypoint, links])
    });
    let spots = each(&unit.spots, |it| {
        json!([
            it.spawn_type,
            it.position,
            it.angle,
            it.radius,
            it.min_group,
            it.max_group
        ])
    });
    let waypoints = each(&unit.waypoints, |it| {
        json!([it.position, it.radius, it.links])
    });
    let water = each(&unit.water, |it| json!([it.first, it.second]));
    json!([
        unit.name,
        unit.width,
        unit.depth,
        unit.kind as u8,
        doors,
        spots,
        waypoints,
        water
    ])
}

fn presets(presets: &Presets) -> Value {
    let maps = each(&presets.maps, |map| {
        each(map, |it| json!([it.name, it.turn, it.x, it.z]))
    });
    json!([presets.chance, maps])
}

#[cfg(test)]
mod tests {
    use levelwright_cavegen::{Direction, DoorSpec, Spot, UnitKind, WaterBox, Waypoint};

    use super::*;

    /// A change here would orphan every checkpoint that users have.
    #[test]
    fn a_floor_keeps_its_fingerprint_from_release_to_release() {
        let door = DoorSpec {
            direction: Direction::East,
            offset: 1,
            waypoint: 0,
            links: Vec::new(),
        };
        let unit = UnitSpec {
            name: "room".into(),
            width: 2,
            depth: 3,
            kind: UnitKind::Room,
            doors: vec![door],
            spots: vec![Spot {
                angle: 0.1,
                ..Spot::default()
            }],
            waypoints: vec![Waypoint::default()],
            water: vec![WaterBox::default()],
        };
        let spec = FloorSpec {
            rooms: 4,
            units: vec![unit],
            enemies: vec![EnemyEntry::default()],
            ..FloorSpec::default()
        };
        assert_eq!(
            Fingerprint::of(hash_floors([&spec].into_iter())).0,
            "33c597c6ceb35324063ab0bc4add3e6ba2be9ef5e20bac2166ba430d9262746a"
        );
    }
}
