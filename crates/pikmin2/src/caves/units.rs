//! From a unit list and its units' files to what the generator takes.

use levelwright_cavegen::{Direction, DoorLink, DoorSpec, UnitKind, UnitSpec};
use levelwright_core::{Diagnostic, Error, Result};

use super::Caves;
use super::load::read;
use crate::check::{self, Report};
use crate::files::layout::{Layout, Spot};
use crate::files::route::Route;
use crate::files::unit_list::{Door, Unit, UnitList};
use crate::files::waterbox::{Waterbox, Waterboxes};
use crate::text::Document;

impl Caves {
    /// The units of the list with this file name.
    pub(crate) fn units(
        &self,
        list: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<UnitSpec>> {
        let (list, mut report) = read::<UnitList>(self.source(), &self.folders.unit_list(list))?;
        report.require_readable()?;
        let units = list
            .units
            .iter()
            .map(|unit| self.unit(unit, &mut report, warnings));
        let units = units.collect();
        warnings.extend(report.into_warnings());
        units
    }

    fn unit(
        &self,
        unit: &Unit,
        list: &mut Report,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<UnitSpec> {
        if let Some(missing) = check::missing_unit(unit, &self.folders) {
            return Err(list.fail(missing));
        }
        let kinds = [UnitKind::DeadEnd, UnitKind::Room, UnitKind::Corridor];
        let kind = kinds.into_iter().find(|&kind| kind as i32 == unit.kind.0);
        let layout: Layout = self.member(unit, "layout.txt", warnings)?;
        let route: Route = self.member(unit, "route.txt", warnings)?;
        let water: Waterboxes = self.member(unit, "waterbox.txt", warnings)?;
        Ok(UnitSpec {
            name: unit.name.clone(),
            width: unit.width.into(),
            depth: unit.depth.into(),
            kind: kind.ok_or_else(|| list.fail(check::unknown_kind(unit)))?,
            doors: unit
                .doors
                .iter()
                .map(|door| door_spec(unit, door, list))
                .collect::<Result<_>>()?,
            spots: layout.spots.iter().map(Spot::spec).collect(),
            waypoints: route
                .waypoints
                .iter()
                .map(|waypoint| waypoint.spec(route.waypoints.len()))
                .collect(),
            water: water.boxes.iter().map(Waterbox::spec).collect(),
        })
    }

    /// A file of a unit, as far as it can be read: a fault in one unit need not stop the whole floor.
    fn member<D: Document>(
        &self,
        unit: &Unit,
        name: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<D> {
        match read(self.source(), &self.folders.unit_text(&unit.name, name)) {
            Ok((document, report)) => {
                warnings.extend(report.into_warnings());
                Ok(document)
            }
            Err(Error::Source(error)) if error.is_not_found() => Ok(D::default()),
            Err(error) => Err(error),
        }
    }
}

fn door_spec(unit: &Unit, door: &Door, list: &mut Report) -> Result<DoorSpec> {
    let direction = Direction::ALL
        .into_iter()
        .find(|&direction| direction as i32 == door.direction.0);
    let mut links = Vec::new();
    for link in &door.links {
        match unit.door_index(link) {
            Some(door) => links.push(DoorLink {
                distance: link.distance.0,
                door,
                passes_enemies: link.passes_enemies,
            }),
            None => list.add(check::link_to_no_door(unit, link)),
        }
    }
    Ok(DoorSpec {
        direction: direction.ok_or_else(|| list.fail(check::unknown_direction(door)))?,
        offset: door.offset,
        waypoint: usize::try_from(door.waypoint).unwrap_or(usize::MAX),
        links,
    })
}
