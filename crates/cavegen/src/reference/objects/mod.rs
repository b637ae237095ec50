//! Putting objects on the finished map, with a file for each step.
//!
//! Candidates are always listed by unit in placed order, and then in the order of the unit's files.

mod alcoves;
mod amounts;
mod battle;
mod enemies;
mod exits;
mod gates;
mod groups;
mod plants;
mod quotas;
mod scores;
mod start;
mod treasures;

pub use amounts::{Amount, enemy_list};

use super::Cave;
use super::arithmetic::Position;
use super::map::DoorId;
use crate::entries::ObjectKind;
use crate::layout::Object;
use crate::placement::{Category, Place};
use crate::spec::{SpawnType, Spot};

const PASSES: usize = 100;
const LIFTED_PASSES: usize = 1_000_000;

/// Where an object can stand: a spot, a door or the centre of a placed unit.
#[derive(Clone, Copy, PartialEq)]
pub struct Site {
    unit: usize,
    place: Place,
}

impl Site {
    fn centre(unit: usize) -> Self {
        let place = Place::Centre;
        Self { unit, place }
    }

    fn door(DoorId { unit, number }: DoorId) -> Self {
        let place = Place::Door(number as u16);
        Self { unit, place }
    }

    fn of(&Object { unit, place, .. }: &Object) -> Self {
        Self { unit, place }
    }
}

impl<'a> Cave<'a> {
    /// The loop that places each type of enemy, the plants, the treasures and the gates. A pass is told
    /// how many are placed, and says how many it added. The first that fails ends the loop for good.
    /// Returns how many are placed in the end.
    fn make_passes(
        &mut self,
        mut placed: i32,
        wanted: i32,
        mut pass: impl FnMut(&mut Self, i32) -> Option<i32>,
    ) -> i32 {
        for _ in 0..self.loop_limit(PASSES, LIFTED_PASSES) {
            if placed >= wanted {
                break;
            }
            match pass(self, placed) {
                Some(added) => placed += added,
                None => break,
            }
        }
        placed
    }

    /// A unit's spots of one type that nothing stands on.
    fn free_spots(&self, unit: usize, spawn_type: SpawnType) -> Vec<Site> {
        (self.units[unit].spots(spawn_type))
            .map(|number| Site {
                unit,
                place: Place::Spot(number),
            })
            .filter(|&site| self.is_free(site))
            .collect()
    }

    fn is_free(&self, site: Site) -> bool {
        self.objects_at(site).next().is_none()
    }

    fn objects_at(&self, site: Site) -> impl Iterator<Item = &Object> {
        (self.objects.iter()).filter(move |object| Site::of(object) == site)
    }

    /// The objects that stand in a door, or in the one that it is joined to.
    fn objects_on_seam(&self, door: DoorId) -> impl Iterator<Item = &Object> {
        let sides = [Some(door), self.door(door).across].into_iter().flatten();
        sides.flat_map(|side| self.objects_at(Site::door(side)))
    }

    /// The doors with no gate or enemy on their seam. A seam is listed twice, once from each side.
    fn free_doors(&self) -> Vec<DoorId> {
        self.doors()
            .filter(|&door| self.objects_on_seam(door).next().is_none())
            .collect()
    }

    fn position(&self, site: Site) -> Position {
        self.units[site.unit].position(site.place)
    }

    /// A site's spot as its unit's file has it, not turned or moved.
    fn spot(&self, site: Site) -> Spot {
        match site.place {
            Place::Spot(number) => self.units[site.unit].spec.spots[usize::from(number)],
            Place::Centre | Place::Door(_) => Spot::default(),
        }
    }

    /// Adds one object, right on its site.
    fn put(&mut self, category: Category, entry: usize, site: Site) {
        let facing = self.units[site.unit].facing(site.place);
        self.put_at(category, entry, site, self.position(site), facing);
    }

    fn put_at(&mut self, category: Category, entry: usize, site: Site, at: Position, facing: f32) {
        let spec = self.spec;
        let enemy = |enemy: &'a crate::EnemyEntry| (ObjectKind::Enemy, &*enemy.name, Some(enemy));
        let (kind, name, enemy) = match category {
            Category::Ship => (ObjectKind::Ship, "ship", None),
            Category::Onion => (ObjectKind::Onion, ["red", "blue"][entry], None),
            Category::Hole => (ObjectKind::Hole, "hole", None),
            Category::Geyser => (ObjectKind::Geyser, "geyser", None),
            Category::Gate => (ObjectKind::Gate, "gate", None),
            Category::Treasure => (ObjectKind::Treasure, &*spec.treasures[entry].name, None),
            Category::GroundDeadEnd | Category::FallingDeadEnd => {
                enemy(&spec.dead_end_objects[entry])
            }
            Category::SeamEnemy
            | Category::SpecialEnemy
            | Category::HardEnemy
            | Category::EasyEnemy
            | Category::Plant => enemy(&spec.enemies[entry]),
        };
        // A layout gives facings in degrees, to the nearest thousandth.
        let thousandths = (f64::from(facing).to_degrees() * 1000.0).round();
        self.objects.push(Object {
            kind,
            name: name.to_owned(),
            carrying: enemy.and_then(|enemy| enemy.carrying.clone()),
            x: at[0],
            y: at[1],
            z: at[2],
            facing: (thousandths.rem_euclid(360_000.0).abs() / 1000.0) as f32,
            fall: enemy.map_or(0, |enemy| enemy.fall),
            category,
            entry,
            unit: site.unit,
            place: site.place,
        });
    }
}
