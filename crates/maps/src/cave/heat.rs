//! Counts of where an object lands, over layouts that share no map.
//!
//! Positions in the world mean nothing from one seed to the next. Two things do: a place in a kind
//! of unit, and a cell counted from the room that the ship is in, as if that room were unturned.

use std::collections::{BTreeMap, BTreeSet};

use levelwright_base::order::Order;
use levelwright_cavegen::{CELL_SIZE, FloorSpec, Layout, ObjectKind, Place};
use serde::{Deserialize, Serialize};

/// Farther cells count as this far, which bounds the memory.
const FARTHEST_CELL: f32 = 100.0;

/// How often an object lands where, for [`CaveArt::draw_heat`](super::CaveArt::draw_heat).
///
/// Each count is of layouts with at least one of the objects in that place. Memory does not grow
/// with the number of layouts. Checkpoints store it, so its serialised form must stay readable.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Heat {
    #[serde(serialize_with = "to_pairs", deserialize_with = "from_pairs")]
    counts: Counts,
}

type Counts = BTreeMap<Event, u64>;

/// JSON's keys can only be strings.
fn to_pairs<S: serde::Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(counts)
}

fn from_pairs<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Counts, D::Error> {
    Vec::deserialize(deserializer).map(Counts::from_iter)
}

/// Something that is true of a layout or not. Units are indices in the floor's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event {
    Counted,
    Absent,
    StartsIn(usize),
    /// With this starting room, it is in this cell from the room's north-west corner.
    Near(usize, [i32; 2]),
    InStartingRoom,
    InUnit(usize),
    AtSite(usize, Site),
}

/// A [`Place`] that can be ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Site {
    Spot(u16),
    Centre,
    Door(u16),
}

/// The figures of a [`Heat`], each as a share of its layouts.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeatShares {
    /// Those without the object.
    pub absent: f64,
    /// Those that have it in the ship's room.
    pub in_starting_room: f64,
    /// The units that it lands in, commonest first.
    pub units: Vec<UnitShare>,
}

/// How often an object lands in one kind of unit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UnitShare {
    /// The unit's name.
    pub name: String,
    /// The share of layouts that have it there.
    pub share: f64,
    /// Where in the unit, commonest first.
    pub places: Vec<PlaceShare>,
}

/// How often an object lands in one place of a unit.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlaceShare {
    /// Such as `spot 3`, `door 0` or `centre`. Numbers count from 0 in the unit's files.
    pub place: String,
    /// The share of layouts that have it there.
    pub share: f64,
}

impl Heat {
    /// Counts one layout, given the indices in it of the objects in question.
    pub fn add(&mut self, layout: &Layout, objects: impl IntoIterator<Item = usize>) {
        let mut starts = layout.objects.iter();
        let start =
            starts.find(|object| matches!(object.kind, ObjectKind::Ship | ObjectKind::Onion));
        let room = start.and_then(|start| layout.units.get(start.unit));
        let mut events = BTreeSet::new();
        for object in objects
            .into_iter()
            .filter_map(|index| layout.objects.get(index))
        {
            let Some(unit) = layout.units.get(object.unit) else {
                continue;
            };
            let site = match object.place {
                Place::Spot(spot) => Site::Spot(spot),
                Place::Centre => Site::Centre,
                Place::Door(door) => Site::Door(door),
            };
            events.extend([Event::InUnit(unit.index), Event::AtSite(unit.index, site)]);
            if start.is_some_and(|start| start.unit == object.unit) {
                events.insert(Event::InStartingRoom);
            }
            if let Some(room) = room {
                let [x, _, z] = room.to_local(object.position());
                let (width, depth) = if room.turn % 2 == 0 {
                    (room.width, room.depth)
                } else {
                    (room.depth, room.width)
                };
                let cell = [(x, width), (z, depth)].map(|(along, cells)| {
                    let cell = (along / CELL_SIZE + cells as f32 / 2.0).floor();
                    cell.clamp(-FARTHEST_CELL, FARTHEST_CELL) as i32
                });
                events.insert(Event::Near(room.index, cell));
            }
        }
        if events.is_empty() {
            events.insert(Event::Absent);
        }
        events.insert(Event::Counted);
        events.extend(room.map(|room| Event::StartsIn(room.index)));
        self.count_all(events.into_iter().map(|event| (event, 1)));
    }

    /// Adds the counts of other layouts of the same floor.
    pub fn merge(&mut self, other: Self) {
        self.count_all(other.counts);
    }

    fn count_all(&mut self, events: impl IntoIterator<Item = (Event, u64)>) {
        for (event, count) in events {
            let total = self.counts.entry(event).or_default();
            *total = total.saturating_add(count);
        }
    }

    /// How many layouts were counted.
    pub fn layouts(&self) -> u64 {
        self.count(Event::Counted)
    }

    /// What its picture shows, for the floor that it is of.
    pub fn shares(&self, spec: &FloorSpec) -> HeatShares {
        let share = |count| count as f64 / self.layouts().max(1) as f64;
        let places = |unit| {
            let sites = self.ranked(|event| match event {
                Event::AtSite(own, Site::Spot(spot)) if own == unit => Some(format!("spot {spot}")),
                Event::AtSite(own, Site::Door(door)) if own == unit => Some(format!("door {door}")),
                Event::AtSite(own, Site::Centre) if own == unit => Some("centre".to_owned()),
                _ => None,
            });
            let shares = sites.into_iter().map(|(place, count)| PlaceShare {
                place,
                share: share(count),
            });
            shares.collect()
        };
        let units = self.ranked(|event| match event {
            Event::InUnit(unit) => Some((unit, spec.units.get(unit)?)),
            _ => None,
        });
        let units = units.into_iter().map(|((index, unit), count)| UnitShare {
            name: unit.name.clone(),
            share: share(count),
            places: places(index),
        });
        HeatShares {
            absent: share(self.count(Event::Absent)),
            in_starting_room: share(self.count(Event::InStartingRoom)),
            units: units.collect(),
        }
    }

    pub(super) fn count(&self, event: Event) -> u64 {
        self.counts.get(&event).copied().unwrap_or(0)
    }

    /// What `pick` takes from the events, with its count, commonest first.
    pub(super) fn ranked<T>(&self, pick: impl Fn(Event) -> Option<T>) -> Vec<(T, u64)> {
        let picked =
            (self.counts.iter()).filter_map(|(&event, &count)| Some((pick(event)?, count)));
        let mut ranked: Vec<_> = picked.collect();
        ranked.order_by_key(|&(_, count)| std::cmp::Reverse(count));
        ranked
    }
}
