//! The lie of the land in one unit, as functions of x and z.
//!
//! Everything that varies fades out towards the unit's edge, so that any two doors meet exactly.

use levelwright_cavegen::{CELL_SIZE, UnitKind};
use levelwright_scene::glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::noise::{hills, ramp};
use super::theme::Theme;
use crate::art::pikmin2::plan::{Ground, Plan};

/// The distance between the terrain's vertices.
pub(super) const STEP: f32 = CELL_SIZE / 8.0;
const WALL_HEIGHT: f32 = 56.0;
const HALF_DOOR: f32 = 3.0 * STEP;

pub(super) struct Terrain<'a> {
    pub plan: &'a Plan,
    pub theme: &'static Theme,
    /// From the centre to the greatest corner.
    pub half: Vec2,
    pub salt: u32,
    /// From each door to the middle of its cell.
    doorways: Vec<[Vec2; 2]>,
    /// The middle and the half size of the pool.
    pool: Option<[Vec2; 2]>,
}

impl<'a> Terrain<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let flat = |point| Vec3::from(point).xz();
        let doorway = |&door| [plan.door_middle(door), plan.middle(plan.door_cell(door))].map(flat);
        let wet = plan
            .open_cells()
            .filter(|&cell| plan.ground(cell) == Ground::Pool);
        let wet: Vec<_> = wet.map(|cell| flat(plan.middle(cell))).collect();
        let pool = wet.first().zip(wet.last());
        Self {
            plan,
            theme: Theme::of(&plan.name),
            half: IVec2::from(plan.size()).as_vec2() * CELL_SIZE / 2.0,
            salt: plan
                .name
                .bytes()
                .fold(0, |salt, byte| salt.rotate_left(5) ^ u32::from(byte)),
            doorways: plan.doors.iter().map(doorway).collect(),
            pool: pool
                .map(|(&first, &last)| [first.midpoint(last), (last - first + CELL_SIZE) / 2.0]),
        }
    }

    /// How far a point is inside the unit's edge.
    pub(super) fn inset(&self, point: Vec2) -> f32 {
        (self.half - point.abs()).min_element()
    }

    /// A point's cell, and its place from that cell's middle.
    fn locate(&self, point: Vec2) -> ([i32; 2], Vec2) {
        let cells = (point + self.half) / CELL_SIZE;
        (
            cells.floor().as_ivec2().into(),
            (cells.fract_gl() - 0.5) * CELL_SIZE,
        )
    }

    /// How far a point is from the routes, which join the middles of cells.
    pub(super) fn clearance(&self, point: Vec2) -> f32 {
        self.locate(point).1.abs().min_element()
    }

    /// How far a point is into the rock. It is negative on open ground.
    pub(super) fn rock(&self, point: Vec2) -> f32 {
        let wobble = (hills(point / 80.0, self.salt) - 0.5) * ramp(0.0, 60.0, self.inset(point));
        let wobble = wobble * self.theme.wildness;
        let doorways = self.doorways.iter().map(|&line| from_line(point, line));
        let doorways = doorways.fold(CELL_SIZE * 9.0, f32::min) - HALF_DOOR + 18.0 * wobble;
        match self.plan.kind {
            UnitKind::Room => doorways.min(1.6 * STEP + 36.0 * wobble - self.headroom(point)),
            _ if self.doorways.len() == 2 && self.half.y > self.half.x => {
                point.x.abs() - HALF_DOOR + 18.0 * wobble
            }
            _ => doorways,
        }
    }

    /// How far a point is from the nearest cell of rock, with the room's corners rounded off.
    fn headroom(&self, point: Vec2) -> f32 {
        const ROUNDING: f32 = 75.0;
        let ([x, z], place) = self.locate(point);
        let is_rock = |dx, dz| self.plan.ground([x + dx, z + dz]) == Ground::Rock;
        let [dx, dz] = place.signum().as_ivec2().into();
        let gap = CELL_SIZE / 2.0 - place.abs();
        match [
            is_rock(0, 0),
            is_rock(dx, 0),
            is_rock(0, dz),
            is_rock(dx, dz),
        ] {
            [true, ..] => 0.0,
            [_, true, true, _] if gap.max_element() < ROUNDING + STEP => {
                ROUNDING + STEP - (ROUNDING + STEP - gap).length()
            }
            [_, true, _, _] => gap.x,
            [_, _, true, _] => gap.y,
            [.., true] => gap.length(),
            _ => CELL_SIZE,
        }
    }

    /// From 0 on dry land to 1 in the deep of the pool.
    pub(super) fn depth(&self, point: Vec2) -> f32 {
        self.pool.map_or(0.0, |[middle, half]| {
            let beyond = (point - middle).abs() - half + 80.0;
            let shore = 80.0 - beyond.max(Vec2::ZERO).length();
            ramp(
                0.0,
                50.0,
                shore - 24.0 * self.theme.wildness * hills(point / 60.0, self.salt + 1),
            )
        })
    }

    /// The height at a point that is `rock` into the rock.
    pub(super) fn height(&self, point: Vec2, rock: f32) -> f32 {
        if rock > 0.0 {
            let crags = hills(point / 50.0, self.salt + 2) * ramp(0.0, 40.0, self.inset(point));
            return WALL_HEIGHT + 30.0 * crags * self.theme.wildness;
        }
        match self.locate(point) {
            (cell, place) if self.plan.ground(cell) == Ground::Mound => {
                Ground::Mound.height() * ramp(CELL_SIZE / 2.0, 25.0, place.length())
            }
            _ => Ground::Pool.height() * self.depth(point),
        }
    }

    /// The direction in which the rock deepens.
    pub(super) fn uphill(&self, point: Vec2) -> Vec2 {
        let slope = Vec2::AXES.map(|axis| self.rock(point + axis) - self.rock(point - axis));
        Vec2::from(slope).normalize_or_zero()
    }
}

fn from_line(point: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
