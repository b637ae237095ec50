//! Water where it should not be: on carry routes, and in other units.

use std::collections::HashMap;

use levelwright_cavegen::{CELL_SIZE, FloorSpec, Layout, PlacedUnit, Terrain, UnitSpec, WaterBox};

use super::log::Notes;
use super::{Cause, Trouble};

/// The game takes a body to be in water when its centre is this far below the surface.
const WADING_DEPTH: f32 = 3.0;
/// The gap between the points at which depth is sounded: about a Pikmin's reach.
const SOUNDING_GAP: f32 = 15.0;
const MOST_SOUNDINGS: f32 = 64.0;
/// A box that passes its unit's edge by less than this is taken to end there.
const OVERHANG: f32 = 1.0;
const MOST_REMEMBERED: usize = 4096;

/// The least and greatest x, and the same for z.
type Area = [[f32; 2]; 2];

fn area(a: [f32; 3], b: [f32; 3]) -> Area {
    [0, 2].map(|axis| [a[axis].min(b[axis]), a[axis].max(b[axis])])
}

/// The middles of equal steps from 0 to 1, for a line of this length.
fn soundings(length: f32) -> impl Iterator<Item = f32> + Clone {
    let count = (length / SOUNDING_GAP).ceil().clamp(1.0, MOST_SOUNDINGS);
    (0..count as u32).map(move |step| (step as f32 + 0.5) / count)
}

fn half_size(unit: &UnitSpec) -> [f32; 2] {
    [unit.width, unit.depth].map(|cells| cells as f32 * CELL_SIZE / 2.0)
}

/// The water of one layout at a time.
pub(super) struct Waters<'f> {
    spec: &'f FloorSpec,
    terrain: &'f Terrain,
    /// Each box in the world, with the index of its placed unit.
    boxes: Vec<(usize, WaterBox)>,
    /// Whether an area of a unit is below a height. Units meet in few ways, so these recur.
    flooded: HashMap<(usize, [[u32; 2]; 2], u32), bool>,
}

impl<'f> Waters<'f> {
    pub fn new(spec: &'f FloorSpec, terrain: &'f Terrain) -> Self {
        Self {
            spec,
            terrain,
            boxes: Vec::new(),
            flooded: HashMap::new(),
        }
    }

    pub fn fill(&mut self, layout: &Layout) {
        self.boxes.clear();
        for (index, unit) in layout.units.iter().enumerate() {
            let own = self.spec.units[unit.index].water.iter();
            self.boxes
                .extend(own.map(|water| (index, unit.water_in_world(water))));
        }
    }

    /// Whether the ground is under water anywhere along a straight line.
    pub fn cover(&self, layout: &Layout, from: [f32; 3], to: [f32; 3]) -> bool {
        let between = |a: [f32; 3], b: [f32; 3], t: f32| {
            [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * t)
        };
        self.boxes.iter().any(|(owner, water)| {
            let Some(part) = clip(from, to, area(water.first, water.second)) else {
                return false;
            };
            let [from, to] = part.map(|t| between(from, to, t));
            soundings((to[0] - from[0]).hypot(to[2] - from[2])).any(|t| {
                let ground = self.ground(layout, &layout.units[*owner], between(from, to, t));
                ground.is_some_and(|ground| ground <= water.second[1] - WADING_DEPTH)
            })
        })
    }

    /// The height of the ground at a point that is most likely in `unit`.
    fn ground(&self, layout: &Layout, unit: &PlacedUnit, point: [f32; 3]) -> Option<f32> {
        let Some(ground) = self.terrain.unit(unit.index) else {
            return Some(point[1]);
        };
        let [x, _, z] = unit.to_local(point);
        (ground.floor_at(x, z)).or_else(|| self.terrain.floor_at(layout, point[0], point[2]))
    }

    pub fn check_spills<'l>(&mut self, layout: &'l Layout, notes: &mut Notes<'_, 'l>) {
        for index in 0..self.boxes.len() {
            let (owner, water) = self.boxes[index];
            let source = &*layout.units[owner].name;
            for unit in &layout.units {
                if notes.has(Trouble::WaterSpill, source) {
                    break;
                }
                if let Some(area) = self.reach_into_dry(unit, &water) {
                    let is_flooded = self.floods(unit.index, area, water.second[1]);
                    let kind = if is_flooded {
                        Trouble::WaterSpill
                    } else {
                        Trouble::BuriedWater
                    };
                    notes.add(kind, source, Cause::OversizedWaterbox, || {
                        format!("into {}", unit.name)
                    });
                }
            }
        }
    }

    /// The part of a unit with no water of its own that a box covers, in the unit's coordinates.
    fn reach_into_dry(&self, unit: &PlacedUnit, water: &WaterBox) -> Option<Area> {
        let spec = Some(&self.spec.units[unit.index]).filter(|spec| spec.water.is_empty())?;
        let (covered, half) = (
            area(unit.to_local(water.first), unit.to_local(water.second)),
            half_size(spec),
        );
        let shared = [0, 1].map(|axis| {
            [
                covered[axis][0].max(-half[axis]),
                covered[axis][1].min(half[axis]),
            ]
        });
        shared
            .iter()
            .all(|[low, high]| high - low >= OVERHANG)
            .then_some(shared)
    }

    fn floods(&mut self, unit: usize, area: Area, surface: f32) -> bool {
        if self.flooded.len() >= MOST_REMEMBERED {
            self.flooded.clear();
        }
        let terrain = self.terrain;
        let key = (
            unit,
            area.map(|ends| ends.map(f32::to_bits)),
            surface.to_bits(),
        );
        *self.flooded.entry(key).or_insert_with(|| {
            let [xs, zs] =
                area.map(|[low, high]| soundings(high - low).map(move |t| low + (high - low) * t));
            let mut points = xs.flat_map(|x| zs.clone().map(move |z| (x, z)));
            points.any(|(x, z)| {
                let ground = terrain.unit(unit).map_or(Some(0.0), |it| it.floor_at(x, z));
                ground.is_some_and(|ground| ground <= surface - WADING_DEPTH)
            })
        })
    }
}

/// The part of a line that lies over an area, as shares of its length.
fn clip(from: [f32; 3], to: [f32; 3], area: Area) -> Option<[f32; 2]> {
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for (axis, [low, high]) in [0, 2].into_iter().zip(area) {
        let run = to[axis] - from[axis];
        if run != 0.0 {
            let [a, b] = [low, high].map(|edge| (edge - from[axis]) / run);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        } else if !(low..=high).contains(&from[axis]) {
            return None;
        }
    }
    (enter <= leave).then_some([enter, leave])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_to_the_part_over_an_area() {
        let pool = [[25.0, 75.0], [-10.0, 10.0]];
        assert_eq!(clip([0.0; 3], [100.0, 0.0, 0.0], pool), Some([0.25, 0.75]));
        assert_eq!(
            clip([100.0, 0.0, 0.0], [50.0, 0.0, 5.0], pool),
            Some([0.5, 1.0])
        );
        assert_eq!(clip([0.0; 3], [100.0, 0.0, 100.0], pool), None);
        assert_eq!(clip([30.0, 0.0, 20.0], [30.0, 0.0, 20.0], pool), None);
    }
}
