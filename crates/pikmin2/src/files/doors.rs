//! A room's doors are in the unit lists, and name waypoints of the room's own route.

use levelwright_cavegen::CELL_SIZE;
use levelwright_core::{Effects, File, Result};
use levelwright_scene::glam::Vec2;
use levelwright_vfs::path;

use super::layout::Spot;
use super::renumber;
use super::route::{Route, Waypoint};
use super::unit_list::{Door, Unit, UnitList};
use crate::caves::{Folders, Listing};
use crate::text;

/// The game and the name of the unit of which `file` is the `member` that the game reads.
pub(crate) fn unit_of<'a>(file: File<'a>, member: &str) -> Option<(Folders, &'a str)> {
    let texts = path::parent(file.path);
    let is_member = file.name().eq_ignore_ascii_case(member)
        && path::stem(texts).eq_ignore_ascii_case("texts")
        && file.source.unread_edit(file.path).is_none();
    let folders = Folders::of_file(file).filter(|_| is_member)?;
    let folder = path::parent(texts);
    let is_unit = path::name(path::parent(folder)).eq_ignore_ascii_case(path::name(&folders.units));
    is_unit.then_some((folders, path::name(folder)))
}

impl Unit {
    /// Half its width and depth.
    pub fn half_size(&self) -> Vec2 {
        Vec2::new(self.width.into(), self.depth.into()) * CELL_SIZE / 2.0
    }

    /// Whether an x and z are within its cells.
    pub fn holds(&self, place: Vec2) -> bool {
        place.abs().cmple(self.half_size() + 1.0).all()
    }

    /// The x and z of the middle of one of its doors; `None` if that is not on its edge.
    pub fn middle_of(&self, door: &Door) -> Option<Vec2> {
        let (half, along) = (self.half_size(), (door.offset as f32 + 0.5) * CELL_SIZE);
        let (middle, cells) = match door.direction.0 {
            0 => (Vec2::new(along - half.x, -half.y), self.width),
            1 => (Vec2::new(half.x, along - half.y), self.depth),
            2 => (Vec2::new(along - half.x, half.y), self.width),
            3 => (Vec2::new(-half.x, along - half.y), self.depth),
            _ => return None,
        };
        (0..cells.into()).contains(&door.offset).then_some(middle)
    }
}

impl Spot {
    /// Its x and z.
    pub fn place(&self) -> Vec2 {
        Vec2::new(self.position[0].0, self.position[2].0)
    }
}

impl Waypoint {
    /// Its x and z.
    pub fn place(&self) -> Vec2 {
        Vec2::new(self.position[0].0, self.position[2].0)
    }

    pub fn distance_to(&self, place: Vec2) -> f32 {
        self.place().distance(place)
    }

    /// Whether it stands in the doorway with this middle. Retail's are exactly on it.
    pub fn is_in_doorway(&self, middle: Vec2) -> bool {
        self.distance_to(middle) < CELL_SIZE / 2.0
    }
}

impl Route {
    pub fn waypoint(&self, number: impl TryInto<usize>) -> Option<&Waypoint> {
        self.waypoints.get(number.try_into().ok()?)
    }

    /// The number of the waypoint nearest the middle of a doorway, if any is in it.
    fn waypoint_in(&self, middle: Vec2) -> Option<i64> {
        let inside = (0..).zip(&self.waypoints);
        let inside = inside.filter(|(_, waypoint)| waypoint.is_in_doorway(middle));
        let nearest =
            inside.min_by(|a, b| a.1.distance_to(middle).total_cmp(&b.1.distance_to(middle)));
        nearest.map(|(number, _)| number)
    }
}

/// Rewrites the unit lists whose doors name waypoints that have moved in the route.
pub(super) fn follow_route(file: File<'_>, before: &Route, after: &Route) -> Result<Effects> {
    let mut effects = Effects::default();
    let moves = renumber::moves(&renumber::numbering(&before.waypoints), &after.waypoints);
    let is_in_place = |at: usize| moves.origin(at) == Some(at);
    if before.waypoints.len() == after.waypoints.len()
        && (0..after.waypoints.len()).all(is_in_place)
    {
        return Ok(effects);
    }
    let Some((folders, name)) = unit_of(file, "route.txt") else {
        return Ok(effects);
    };
    // A door whose waypoint is gone keeps its number, and `check` reports it.
    let renumbered = |unit: &Unit, door: &Door| {
        let followed = moves.follow(door.waypoint.into());
        let middle = unit.middle_of(door);
        let fits = |&number: &i64| {
            let placed = after.waypoint(number).zip(middle);
            placed.is_some_and(|(waypoint, middle)| waypoint.is_in_doorway(middle))
        };
        let number = (followed.filter(fits))
            .or_else(|| after.waypoint_in(middle?))
            .or(followed);
        number
            .and_then(|it| it.try_into().ok())
            .unwrap_or(door.waypoint)
    };
    let is_stale = |Listing { unit, .. }: &&Listing| {
        let mut doors = unit.doors.iter();
        doors.any(|door| renumbered(unit, door) != door.waypoint)
    };
    let listings = folders.listings_for(name, file);
    let stale = listings.of(name).iter().filter(is_stale);
    let mut lists: Vec<_> = stale.map(|listing| &listing.list).collect();
    lists.dedup();
    for path in lists {
        let Some(own_path) = folders.path_from(file, path) else {
            continue;
        };
        let mut list: UnitList = text::parse_losslessly(&super::read(&folders.root, path)?);
        let units = list.units.iter_mut();
        for unit in units.filter(|unit| unit.name.eq_ignore_ascii_case(name)) {
            let numbers: Vec<_> = unit.doors.iter().map(|it| renumbered(unit, it)).collect();
            for (door, number) in unit.doors.iter_mut().zip(numbers) {
                door.waypoint = number;
            }
        }
        let bytes = text::write(&list).map_err(|error| error.in_file(folders.root.locate(path)))?;
        effects.files.push((own_path, bytes));
    }
    Ok(effects)
}
