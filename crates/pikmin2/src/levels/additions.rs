//! New water, spots and waypoints for a unit, each put where it does no harm.

use levelwright_base::order::Order;
use levelwright_cavegen::{CELL_SIZE, SpawnType};
use levelwright_core::{Edit, Error, Level, Result, json};
use levelwright_scene::glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use levelwright_vfs::{Source, path};
use serde::Deserialize;

use super::places::UNIT;
use crate::Collision;
use crate::caves::read;
use crate::check::{self, MAX_LINKS};
use crate::files::layout::{Layout, Spot};
use crate::files::named::SpotType;
use crate::files::route::{Link, Route, Waypoint};
use crate::files::waterbox::{Waterbox, Waterboxes};
use crate::text::{Document, Real};

/// Places are tried this far apart, and this many each way from the one that is asked for.
const STRIDE: f32 = 15.0;
const STRIDES: i16 = 40;
/// How far a new thing keeps from walls and edges, and from the things that are there.
const CLEARANCE: f32 = 25.0;
const SPACING: f32 = 45.0;
/// A greater rise within [`CLEARANCE`] is a wall or a ledge.
const STEP: f32 = 15.0;
/// Ground this far above or below the nearest waypoint's is a wall's top, or a pit.
const STOREY: f32 = 40.0;
/// Enough to cover a Pikmin's feet on uneven ground.
const WATER_DEPTH: f32 = 15.0;
const BOX_HEIGHT: f32 = 100.0;
const WAYPOINT_RADIUS: f32 = 20.0;

/// Something that a unit can be given one more of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Addition {
    /// A shallow pool, at most a cell wide.
    Water,
    /// A spot for one enemy.
    Spot,
    /// A waypoint, linked both ways with the route.
    Waypoint,
}

impl Addition {
    /// The file to edit, and the edits that put one on open ground `near` an x and z of `unit`.
    pub fn edits(
        self,
        source: &Source,
        unit: &Level,
        near: [f32; 2],
    ) -> Result<(String, Vec<Edit>)> {
        if unit.kind != UNIT {
            return Err(Error::refused(format!("{} is not a cave unit", unit.id)));
        }
        let texts = path::join(&unit.path, "texts.szs");
        let site = Site::read(source, &texts)?;
        let (name, edits) = match self {
            Self::Water => ("waterbox.txt", site.add_water(near.into())),
            Self::Spot => ("layout.txt", site.add_spot(near.into())),
            Self::Waypoint => ("route.txt", site.add_waypoint(near.into())),
        };
        Ok((path::join(&texts, name), edits?))
    }
}

/// A unit as it is.
struct Site {
    collision: Option<Collision>,
    half_size: Vec2,
    water: Waterboxes,
    layout: Layout,
    route: Route,
}

impl Site {
    fn read(source: &Source, texts: &str) -> Result<Self> {
        // Without collision there is the height of the route to go by.
        let collision = Collision::load(source, texts, &mut Vec::new()).ok();
        let faces = Vec::from_iter(collision.iter().flat_map(Collision::faces));
        let one_cell = Vec2::splat(CELL_SIZE / 2.0);
        Ok(Self {
            half_size: check::half_size(&faces).map_or(one_cell, |it| it.max(one_cell)),
            collision,
            water: optional(source, &path::join(texts, "waterbox.txt"))?,
            layout: optional(source, &path::join(texts, "layout.txt"))?,
            route: optional(source, &path::join(texts, "route.txt"))?,
        })
    }

    fn add_water(&self, near: Vec2) -> Result<Vec<Edit>> {
        let middle = |it: &Waterbox| vec2(it.x1.0 + it.x2.0, it.z1.0 + it.z2.0) / 2.0;
        let taken = Vec::from_iter(self.water.boxes.iter().map(middle));
        let place = self.open_ground(near, &taken);
        let reach = (self.half_size.min(Vec2::splat(CELL_SIZE)) / 2.0).floor();
        let low = (place.xz() - reach).max(-self.half_size);
        let high = (place.xz() + reach).min(self.half_size);
        let surface = (place.y + WATER_DEPTH).round();
        let water = Waterbox {
            x1: Real(low.x),
            y1: Real(surface - BOX_HEIGHT),
            z1: Real(low.y),
            x2: Real(high.x),
            y2: Real(surface),
            z2: Real(high.y),
            ..Waterbox::default()
        };
        Ok(vec![Edit::set("boxes.+", json::to_value(&water)?)])
    }

    fn add_spot(&self, near: Vec2) -> Result<Vec<Edit>> {
        let kind = [SpawnType::Hard, SpawnType::Easy]
            .into_iter()
            .find(|&kind| check::has_room_for(&self.layout, kind))
            .ok_or_else(|| Error::refused("the game has no room for more enemy spots here"))?;
        let place = self.open_ground(near, &self.markers());
        let spot = Spot {
            r#type: SpotType(kind as i32),
            position: place.to_array().map(Real),
            min_group: 1,
            max_group: 1,
            ..Spot::default()
        };
        Ok(vec![Edit::set("spots.+", json::to_value(&spot)?)])
    }

    /// One with no links would cut the ship off if it were the nearest to a start spot.
    fn add_waypoint(&self, near: Vec2) -> Result<Vec<Edit>> {
        let place = self.open_ground(near, &self.markers());
        let link = |to: usize| -> Result<Link> {
            let to = to.try_into();
            Ok(Link {
                to: to.map_err(|_| Error::refused("the route has no room for more waypoints"))?,
                ..Link::default()
            })
        };
        let neighbour = self.neighbour_for(place)?;
        let waypoint = Waypoint {
            position: place.to_array().map(Real),
            radius: Real(WAYPOINT_RADIUS),
            links: Vec::from_iter(neighbour.map(link).transpose()?),
            ..Waypoint::default()
        };
        let mut edits = vec![Edit::set("waypoints.+", json::to_value(&waypoint)?)];
        if let Some(neighbour) = neighbour {
            let back = json::to_value(&link(self.route.waypoints.len())?)?;
            edits.push(Edit::set(format!("waypoints.{neighbour}.links.+"), back));
        }
        Ok(edits)
    }

    /// The best waypoint to link a new one with, of those that lead to and from the first door's.
    fn neighbour_for(&self, place: Vec3) -> Result<Option<usize>> {
        let all = &self.route.waypoints;
        if all.is_empty() {
            return Ok(None);
        }
        let [from_door, to_door] = [false, true].map(|back| check::reach(&self.route, [0], back));
        let rank = |&at: &usize| {
            let other = &all[at];
            // It may be a door's, which shares its room with the door that it is joined to.
            let is_crowded = other.links.len() >= MAX_LINKS / 2;
            let is_blocked = !self.is_walkable(place.xz(), other.place());
            (is_crowded, is_blocked, other.distance_to(place.xz()) as u32)
        };
        let best = (0..all.len())
            .filter(|&at| from_door[at] && to_door[at] && all[at].links.len() < MAX_LINKS)
            .min_by_key(rank);
        let full = || Error::refused("no waypoint has room for a link to a new one");
        best.ok_or_else(full).map(Some)
    }

    fn markers(&self) -> Vec<Vec2> {
        let waypoints = self.route.waypoints.iter().map(Waypoint::place);
        (self.layout.spots.iter().map(Spot::place).chain(waypoints)).collect()
    }

    /// The nearest place that is level, on the ground that the route runs over, and not `taken`.
    /// A cramped unit gets the one that fails in the least of these.
    fn open_ground(&self, near: Vec2, taken: &[Vec2]) -> Vec3 {
        let limit = self.half_size - CLEARANCE;
        let near = near.max(-limit).min(limit).round();
        let strides = || (-STRIDES..=STRIDES).map(|count| f32::from(count) * STRIDE);
        let places = strides().flat_map(|x| strides().map(move |z| near + vec2(x, z)));
        let flaws = |&place: &Vec2| {
            let floor = self.floor_at(place);
            let is_near = |y: Option<f32>, within| {
                (floor.zip(y)).is_some_and(|(floor, y)| (floor - y).abs() <= within)
            };
            let mut around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
            [
                floor.is_none(),
                !is_near(self.route_height(place), STOREY),
                taken.iter().any(|other| other.distance(place) < SPACING),
                !around.all(|way| is_near(self.floor_at(place + way * CLEARANCE), STEP)),
            ]
        };
        let mut inside = Vec::from_iter(places.filter(|place| place.abs().cmple(limit).all()));
        inside.order_by_key(|place| place.distance(near) as u32);
        let flawless = inside.iter().find(|place| !flaws(place).contains(&true));
        let best = flawless.or_else(|| inside.iter().min_by_key(|place| flaws(place)));
        let place = best.copied().unwrap_or(near);
        let height = self.floor_at(place).or_else(|| self.route_height(place));
        Vec3::new(place.x, height.unwrap_or(0.0).round(), place.y)
    }

    fn floor_at(&self, place: Vec2) -> Option<f32> {
        self.collision.as_ref()?.floor_at(place.x, place.y)
    }

    /// The height of the ground at the nearest waypoint.
    fn route_height(&self, place: Vec2) -> Option<f32> {
        let waypoints = self.route.waypoints.iter();
        let nearest =
            waypoints.min_by(|a, b| a.distance_to(place).total_cmp(&b.distance_to(place)))?;
        (self.floor_at(nearest.place())).or(Some(nearest.position[1].0))
    }

    /// Whether the ground between two places has no gap or wall. The far end may be on its edge.
    fn is_walkable(&self, from: Vec2, to: Vec2) -> bool {
        let count = (from.distance(to) / STRIDE).min(f32::from(STRIDES)) as u8;
        let along = |at: u8| self.floor_at(from.lerp(to, f32::from(at) / f32::from(count)));
        (1..count)
            .all(|at| (along(at - 1).zip(along(at))).is_some_and(|(a, b)| (a - b).abs() <= STEP))
    }
}

/// A missing file is an empty one to the game.
fn optional<D: Document>(source: &Source, path: &str) -> Result<D> {
    match read(source, path) {
        Ok((document, _)) => Ok(document),
        Err(Error::Source(error)) if error.is_not_found() => Ok(D::default()),
        Err(error) => Err(error),
    }
}
