//! Records may be added at the end of their lists, and nowhere else.

use std::collections::HashSet;

use glam::Vec3;
use levelwright_core::{Effects, Result};

use super::refused;
use crate::course::{Course, Roster};
use crate::names::NAME_COLUMNS;
use crate::neighbours::{Found, Neighbours};
use crate::pbd::{HashEntry, Hashes, NONE, name_hash};

/// Scripts and sounds find records by place and by name, and we cannot rewrite those.
pub(super) fn keep_identities(mut before: Option<Course>, after: &mut Course) -> Result<()> {
    let mut before = before.as_mut().map(|before| before.rosters().into_iter());
    for Roster {
        list,
        count_as_read,
        labels,
        ..
    } in after.rosters()
    {
        let old = before
            .as_mut()
            .and_then(Iterator::next)
            .map(|roster| roster.labels)
            .unwrap_or_default();
        let is_displaced = |&at: &usize| {
            labels.get(at).is_none_or(|(index, _)| {
                at < count_as_read && index.is_some_and(|index| index != at)
            })
        };
        if let Some(at) = (0..count_as_read.max(old.len())).find(is_displaced) {
            let instead = match list {
                "instances" => "; to take a prop out of the course, set its `listed` to \"never\"",
                _ => "",
            };
            let reason = format!(
                "the course's other files and scripts name records by their place, so none can be removed or reordered, and new ones go at the end{instead}"
            );
            return Err(refused(format!("{list}.{at}"), reason));
        }
        let pairs = old.iter().zip(&labels).take(count_as_read);
        if let Some(at) = pairs
            .map(|((_, old), (_, new))| old.as_ref().zip(new.as_ref()))
            .position(|names| names.is_some_and(|(old, new)| old != new))
        {
            return Err(refused(
                format!("{list}.{at}.name"),
                "the game and the course's sounds find records by name, so names cannot change",
            ));
        }
    }
    Ok(())
}

/// Gives new records their links, light, names and hashes.
pub(super) fn complete(
    course: &mut Course,
    neighbours: &Neighbours,
    effects: &mut Effects,
) -> Result<()> {
    link_instances(course);
    light_instances(course);
    // A copy of a spline still names the original's segments.
    course
        .splines
        .iter_mut()
        .skip(course.as_read.splines)
        .for_each(|spline| spline.derived = None);

    let mut hashes = course.hashes.take();
    let mut added = Vec::new();
    for roster in course
        .rosters()
        .into_iter()
        .filter(|roster| roster.labels.len() > roster.count_as_read)
    {
        let (block, table) = (
            roster.block,
            hashes
                .as_mut()
                .and_then(|hashes| hash_list(hashes, &roster)),
        );
        added.push((block, name_records(roster, table)?));
    }
    course.hashes = hashes;
    if let Some(Found { path, mut content }) = if added.is_empty() {
        None
    } else {
        neighbours.names()?
    } {
        added
            .iter()
            .for_each(|(block, rows)| content.add(block, rows));
        effects.files.push((path, content.write()?));
    }
    Ok(())
}

/// The hash list that follows a list of records. Some tools write only those of instances and lights.
fn hash_list<'a>(hashes: &'a mut Hashes, roster: &Roster) -> Option<&'a mut Vec<HashEntry>> {
    match roster.list {
        "instances" => Some(&mut hashes.instances),
        "lights" => Some(&mut hashes.lights),
        "patches" => Some(&mut hashes.patches).filter(|list| !list.is_empty()),
        "splines" => Some(&mut hashes.splines).filter(|list| !list.is_empty()),
        _ => None,
    }
}

/// A record without a name, or a copy with its original's, gets its index added.
fn name_records(
    roster: Roster,
    mut table: Option<&mut Vec<HashEntry>>,
) -> Result<Vec<(usize, String)>> {
    let Roster {
        list,
        count_as_read,
        labels,
        ..
    } = roster;
    table
        .iter_mut()
        .for_each(|table| table.retain(|entry| (entry.index as usize) < count_as_read));
    let named = labels
        .iter()
        .take(count_as_read)
        .filter_map(|(_, name)| name.as_deref().map(name_hash));
    let mut taken: HashSet<u32> = named
        .chain(
            table
                .iter()
                .flat_map(|table| table.iter().map(|entry| entry.hash)),
        )
        .collect();
    let mut rows = Vec::new();
    for (at, (_, label)) in labels.into_iter().enumerate().skip(count_as_read) {
        let mut name = label.take().unwrap_or_else(|| format!("Added_{list}_{at}"));
        while !taken.insert(name_hash(&name)) && name.len() < NAME_COLUMNS {
            name += &format!("_{at}");
        }
        let is_plain = name
            .bytes()
            .all(|byte| byte == b' ' || byte.is_ascii_graphic())
            && name.trim() == name
            && !name.starts_with('#');
        if !is_plain || !(1..NAME_COLUMNS).contains(&name.len()) {
            return Err(refused(
                format!("{list}.{at}.name"),
                format!("a name is 1 to {} plain ASCII characters", NAME_COLUMNS - 1),
            ));
        }
        table
            .iter_mut()
            .for_each(|table| HashEntry::insert(table, &name, at));
        rows.push((at, label.insert(name).clone()));
    }
    Ok(rows)
}

/// Where all instances form one chain, new ones continue it. Otherwise they stand alone.
fn link_instances(course: &mut Course) {
    let (count, all) = (course.as_read.instances, &mut course.instances);
    let is_one_chain = count > 1
        && all
            .iter()
            .take(count - 1)
            .zip(1..)
            .all(|(instance, next)| instance.next == next);
    for at in count..all.len() {
        (all[at].previous, all[at].next) = (NONE, NONE);
        if is_one_chain {
            (all[at].previous, all[at - 1].next) = (at as i32 - 1, at as i32);
        }
    }
}

/// An instance without lighting is lit as the nearest one that has some.
fn light_instances(course: &mut Course) {
    let all = &mut course.instances;
    let lit: Vec<_> = all
        .iter()
        .filter_map(|instance| Some((instance.lighting?, instance.derived?.matrix)))
        .collect();
    for instance in all
        .iter_mut()
        .filter(|instance| instance.lighting.is_none())
    {
        let distance = |matrix: &crate::pbd::Matrix| {
            Vec3::from_slice(&matrix[3]).distance_squared(instance.position.into())
        };
        let nearest = lit
            .iter()
            .min_by(|(_, a), (_, b)| distance(a).total_cmp(&distance(b)));
        // Lighting is given for the placement as read, where there is one.
        let own = instance
            .derived
            .map(|placed| placed.matrix)
            .or(instance.pose().matrix(None).ok());
        instance.lighting = nearest
            .zip(own)
            .map(|((lighting, theirs), own)| lighting.turned(Some(theirs), &own));
    }
}
