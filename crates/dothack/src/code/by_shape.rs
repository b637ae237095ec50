//! Finds tables and constructors in code that has no symbols.
//!
//! `GetCCSAdrs` is the function that is called with towns' names, and a constructor is a function
//! that calls it. Tables are runs of well-shaped rows. They often touch, so the code that refers to
//! them says where each starts, and the bound of the loop that builds one says where it ends.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use levelwright_base::order::{Order, by_key, distinct};

use super::memory::Memory;
use super::mips::{self, Event};
use super::rows::{Extent, Kind, Shape};
use crate::known::{self, EVENT_CLASS, TOWN_CLASS};
use crate::tables::{MAX_ROWS, MAX_TABLES, SceneSet, TableError, Tables, within};

/// How many words after the call that builds a row its loop's bound may come.
const BOUND_REACH: usize = 12;

pub(super) fn find(memory: &Memory<'_>) -> Result<Tables, TableError> {
    let traces: Vec<_> = mips::functions(memory.text())
        .map(|code| mips::trace(code, memory.global_pointer))
        .collect();
    let mut tables = Tables::default();
    for extent in extents(memory, &references(&traces, memory))? {
        let name = format!("{}_{:08X}", extent.kind.word(), extent.address);
        extent.read_into(&mut tables, name, memory)?;
    }
    if let Some(get_scene) = get_scene(&traces, memory) {
        let calls_it =
            |event: &Event| matches!(event, Event::Call { target, .. } if *target == get_scene);
        let callers = traces.iter().filter(|events| events.iter().any(calls_it));
        let sets = callers.map(|events| tables.scene_set(String::new(), events, get_scene, memory));
        tables.scene_sets = classes(sets.collect());
    }
    Ok(tables)
}

/// The function that is called with the most towns' names and, of those, the most names at all.
pub(super) fn get_scene(traces: &[Vec<Event>], memory: &Memory<'_>) -> Option<u32> {
    let calls = traces.iter().flatten().filter_map(|event| match *event {
        Event::Call {
            target,
            argument: Some(address),
            ..
        } => Some((target, memory.string(address)?)),
        _ => None,
    });
    let scored = by_key(calls).into_iter().map(|(target, names)| {
        let names = distinct(names);
        (
            names
                .iter()
                .filter(|name| known::town_number(name).is_some())
                .count(),
            names.len(),
            target,
        )
    });
    scored
        .max()
        .filter(|&(towns, ..)| towns > 0)
        .map(|(.., target)| target)
}

/// Names the callers of `GetCCSAdrs` that are towns or event areas, and drops the rest.
fn classes(callers: Vec<SceneSet>) -> Vec<SceneSet> {
    let town = |set: &SceneSet| set.files.iter().find_map(|file| known::town_number(file));
    let (mut towns, others): (Vec<_>, Vec<_>) =
        callers.into_iter().partition(|set| town(set).is_some());
    // Other code may ask for a town's file too; the constructor is the one that builds its tables.
    towns.order_by_key(|set| (town(set), set.tables.is_empty(), Reverse(set.files.len())));
    towns.dedup_by_key(|set| town(set));
    for set in &mut towns {
        set.class = format!("{TOWN_CLASS}{:02}", town(set).unwrap_or_default());
    }
    let mut seen = HashSet::new();
    let areas = others.into_iter().filter_map(|set| {
        let built = set.files.first().filter(|_| !set.tables.is_empty());
        let file = set
            .files
            .iter()
            .find(|file| known::is_event_file(file))
            .or(built)?;
        seen.insert(set.files.clone())
            .then(|| format!("{EVENT_CLASS}_{file}"))
            .map(|class| SceneSet { class, ..set })
    });
    towns.extend(areas);
    towns
}

/// The kind of table that starts at `address`. Its first row may be blank.
fn kind_at(memory: &Memory<'_>, address: u32) -> Option<Kind> {
    let starts = |blanks: u32, kind: Kind| {
        let shape = |row: u32| kind.shape(memory, address.wrapping_add(row * kind.row_len()));
        (0..blanks).all(|row| shape(row) == Shape::Blank) && shape(blanks) == Shape::Row
    };
    (0..2).find_map(|blanks| Kind::ALL.into_iter().find(|&kind| starts(blanks, kind)))
}

/// Each table that the code refers to, with the bound of the loop over it where that is plain.
fn references(traces: &[Vec<Event>], memory: &Memory<'_>) -> BTreeMap<u32, Option<u32>> {
    let mut found = BTreeMap::new();
    for events in traces {
        let mut open = Vec::new();
        let mut last_call = None;
        for &event in events {
            match event {
                Event::Address(address)
                    if address.is_multiple_of(4) && kind_at(memory, address).is_some() =>
                {
                    found.entry(address).or_insert(None);
                    open.push(address);
                    last_call = None;
                }
                Event::Call { at, .. } => last_call = Some(at),
                Event::Bound { at, limit }
                    if last_call.is_some_and(|call| at - call <= BOUND_REACH) =>
                {
                    open.dedup();
                    if let [table] = open[..] {
                        found.insert(table, found[&table].max(Some(limit)));
                    }
                    open.clear();
                }
                _ => {}
            }
        }
    }
    found
}

fn extents(
    memory: &Memory<'_>,
    references: &BTreeMap<u32, Option<u32>>,
) -> Result<Vec<Extent>, TableError> {
    let mut extents = Vec::new();
    let mut address = memory.overlay.address;
    while memory.overlay.from(address).is_some() {
        let found =
            counted(memory, address, references).or_else(|| run(memory, address, references));
        address = found.map_or(address + 4, Extent::end);
        // Chance can shape a row, but hardly one with known values that the code refers to.
        extents.extend(found.filter(|extent| {
            let known = extent
                .row_addresses()
                .filter(|&row| extent.kind.has_known_values(memory, row));
            references.contains_key(&extent.address) || 2 * known.count() >= extent.rows as usize
        }));
        within(MAX_TABLES, extents.len(), "tables")?;
    }
    Ok(extents)
}

/// The table at `address` by its loop's bound, if the rows bear that out.
fn counted(
    memory: &Memory<'_>,
    address: u32,
    references: &BTreeMap<u32, Option<u32>>,
) -> Option<Extent> {
    let rows = references
        .get(&address)
        .copied()?
        .filter(|rows| (1..=MAX_ROWS as u32).contains(rows))?;
    let extent = Extent {
        kind: kind_at(memory, address)?,
        address,
        rows,
    };
    let whole = extent
        .row_addresses()
        .all(|row| extent.kind.shape(memory, row) != Shape::Neither);
    // A bound that reaches into another counted table was some other loop's.
    let alone = references
        .range(address + 1..extent.end())
        .all(|(_, bound)| bound.is_none());
    (whole && alone).then_some(extent)
}

/// The rows from `address` up to the next table that the code refers to.
fn run(
    memory: &Memory<'_>,
    address: u32,
    references: &BTreeMap<u32, Option<u32>>,
) -> Option<Extent> {
    let kind = Kind::ALL
        .into_iter()
        .find(|kind| kind.shape(memory, address) == Shape::Row);
    let referred = references.contains_key(&address);
    let kind = if referred {
        kind_at(memory, address)
    } else {
        kind
    }?;
    let limit = references
        .range(address + 1..)
        .next()
        .map_or(u32::MAX, |(&next, _)| next);
    let mut extent = Extent {
        kind,
        address,
        rows: 0,
    };
    let most = Extent {
        rows: MAX_ROWS as u32 + 1,
        ..extent
    };
    for (row, at) in (1..).zip(most.row_addresses().take_while(|&at| at < limit)) {
        match kind.shape(memory, at) {
            Shape::Row => extent.rows = row,
            Shape::Blank if referred && extent.rows + 1 == row => {}
            _ => break,
        }
    }
    (extent.rows > 0).then_some(extent)
}
