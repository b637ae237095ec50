//! Floors, doors and waypoints are known by their places, so adding or removing one moves the rest.

use levelwright_core::{Action, Edit};

use super::caveinfo::CaveInfo;
use super::route::Route;
use super::unit_list::UnitList;

/// What an edit did to the order of a list.
#[derive(Clone, Copy)]
enum Shift {
    Removed(i32),
    Inserted(i32),
}

impl Shift {
    fn of(action: &Action, step: &str) -> Option<Self> {
        match action {
            Action::Remove => step.parse().ok().map(Self::Removed),
            Action::Insert(_) => step.parse().ok().map(Self::Inserted),
            _ => None,
        }
    }

    /// Where the entry that was at `index` is now.
    fn apply(self, index: i32) -> Option<i32> {
        match self {
            Self::Removed(at) if index == at => None,
            Self::Removed(at) => Some(index - i32::from(index > at)),
            Self::Inserted(at) => Some(index.saturating_add((index >= at).into())),
        }
    }

    /// A new entry's own references are already in the new order.
    fn is_new(self, index: i32) -> bool {
        matches!(self, Self::Inserted(at) if at == index)
    }
}

pub(super) fn waypoints(route: &mut Route, edit: &Edit) {
    let ["waypoints", step] = edit.field.steps()[..] else {
        return;
    };
    let Some(shift) = Shift::of(&edit.action, step) else {
        return;
    };
    for (_, waypoint) in (0..)
        .zip(&mut route.waypoints)
        .filter(|&(index, _)| !shift.is_new(index))
    {
        waypoint.links.retain_mut(|link| {
            let moved = shift
                .apply(link.to.into())
                .and_then(|to| i16::try_from(to).ok());
            moved.map(|to| link.to = to).is_some()
        });
    }
}

pub(super) fn doors(list: &mut UnitList, edit: &Edit) {
    let ["units", unit, "doors", step] = edit.field.steps()[..] else {
        return;
    };
    let unit = unit
        .parse()
        .ok()
        .and_then(|unit: usize| list.units.get_mut(unit));
    let Some((unit, shift)) = unit.zip(Shift::of(&edit.action, step)) else {
        return;
    };
    for (_, door) in (0..)
        .zip(&mut unit.doors)
        .filter(|&(index, _)| !shift.is_new(index))
    {
        door.links
            .retain_mut(|link| shift.apply(link.door).map(|to| link.door = to).is_some());
    }
}

/// In the usual cave, which has one record for each floor, keeps it so when one comes or goes.
pub(super) fn floors(info: &mut CaveInfo, edit: &Edit) {
    let ["floors", step] = edit.field.steps()[..] else {
        return;
    };
    let Ok(count) = i32::try_from(info.floors.len()) else {
        return;
    };
    let shift = match Shift::of(&edit.action, step) {
        Some(shift) => shift,
        None if count - 1 == info.floor_count && (edit.action == Action::Copy || step == "+") => {
            Shift::Inserted(count - 1)
        }
        None => return,
    };
    let mut old = (0..)
        .zip(&info.floors)
        .filter(|&(index, _)| !shift.is_new(index));
    let was_in_order = old.all(|(index, floor)| {
        floor.first_floor == floor.last_floor && shift.apply(floor.first_floor) == Some(index)
    });
    if was_in_order && count.abs_diff(info.floor_count) == 1 {
        info.floor_count = count;
        for (index, floor) in (0..).zip(&mut info.floors) {
            (floor.first_floor, floor.last_floor) = (index, index);
        }
    }
}
