//! What follows from an edit, in the course and in the files beside it.

mod append;
mod bank;
mod grid;
mod lightmaps;

use levelwright_base::Diagnostic;
use levelwright_core::{Effects, Error, File, Result};

pub(crate) use self::bank::settle_bank;
use crate::course::Course;
use crate::neighbours::{Found, Neighbours};
use crate::pbd::Pbd;
use crate::ssf::{Behaviour, Properties, Rail};

/// Completes an edited course and brings its neighbours into step, or refuses it.
pub(crate) fn settle(
    file: File<'_>,
    before: Option<&Course>,
    after: &mut Course,
) -> Result<Effects> {
    let neighbours = Neighbours::of(file);
    let mut effects = Effects::default();
    append::keep_identities(before.cloned(), after)?;
    append::complete(after, &neighbours, &mut effects)?;
    lightmaps::assign_tiles(after, &neighbours, &mut effects)?;
    let pbd = Pbd::parse(&after.compile()?.to_bytes()?)?;
    effects.warnings.extend(new_tears(before, &pbd)?);
    update_behaviour(before, after, &neighbours, &mut effects)?;
    grid::update(before, after, &pbd, &neighbours, &mut effects)?;
    note_baked_light(after, &mut effects);
    Ok(effects)
}

fn update_behaviour(
    before: Option<&Course>,
    after: &Course,
    neighbours: &Neighbours,
    effects: &mut Effects,
) -> Result<()> {
    let Some(Found {
        path,
        content: mut behaviour,
    }) = neighbours.behaviour()?
    else {
        let is_hidden = |course: &Course| {
            course
                .instances
                .iter()
                .any(|instance| instance.visible == Some(false))
        };
        if before.is_some() && is_hidden(after) {
            effects
                .warnings
                .push(missing(".ssf", "`visible` was not stored"));
        }
        if after.instances.len() > after.as_read.instances
            || after.splines.len() > after.as_read.splines
        {
            effects
                .warnings
                .push(missing(".ssf", "the new records have no entries in it"));
        }
        return Ok(());
    };
    let old = behaviour.write()?;
    update_properties(after, &mut behaviour);
    for (index, spline) in after.splines.iter().enumerate() {
        if index == behaviour.splines.len() {
            let like = spline
                .index
                .and_then(|original| behaviour.splines.get(original))
                .or(behaviour.splines.last());
            behaviour.splines.push(like.copied().unwrap_or(Rail::METAL));
        }
        let rail = &mut behaviour.splines[index];
        rail.style = spline.style.unwrap_or(rail.style);
    }
    effects
        .files
        .extend(Some((path, behaviour.write()?)).filter(|(_, new)| *new != old));
    Ok(())
}

fn update_properties(course: &Course, behaviour: &mut Behaviour) {
    for (index, instance) in course.instances.iter().enumerate() {
        let is_new = index >= behaviour.instances.len();
        // Collision shapes belong to a model, so only an instance of the same model will do as a pattern.
        let pattern = || {
            let mut patterns = instance
                .index
                .into_iter()
                .chain(0..index)
                .filter(|&other| other < index);
            behaviour.of(patterns.find(|&other| course.instances[other].model == instance.model)?)
        };
        let old = if is_new {
            pattern()
        } else {
            behaviour.of(index)
        };
        let like = old.unwrap_or(Properties::SCENERY);
        let needs_record =
            is_new || old.is_none_or(|old| Some(old.has(Properties::VISIBLE)) != instance.visible);
        match instance.visible {
            Some(visible) if needs_record => behaviour.assign(index, like.shown(visible)),
            None if is_new => behaviour.assign(index, like),
            _ => {}
        }
    }
}

fn new_tears(before: Option<&Course>, after: &Pbd) -> Result<Vec<Diagnostic>> {
    let mut tears = crate::check::torn_patches(after);
    if let Some(before) = before.filter(|_| !tears.is_empty()) {
        let old = crate::check::torn_patches(&before.compile()?);
        tears.retain(|tear| !old.contains(tear));
    }
    Ok(tears)
}

fn note_baked_light(course: &Course, effects: &mut Effects) {
    let patches = course
        .patches
        .iter()
        .take(course.as_read.patches)
        .enumerate();
    let mut reshaped =
        patches.filter(|(_, patch)| patch.derived.is_some() && patch.stored_shape().is_none());
    if let Some((first, _)) = reshaped.next() {
        let message = format!(
            "the light on terrain is baked, and the reshaped patches ({}) keep their old shading",
            1 + reshaped.count()
        );
        effects.warnings.push(
            Diagnostic::note("ssx-baked-light", message).at_field(format!("patches.{first}")),
        );
    }
}

fn missing(suffix: &str, consequence: &str) -> Diagnostic {
    Diagnostic::warning(
        "ssx-missing-neighbour",
        format!("there is no {suffix} beside this file, so {consequence}"),
    )
    .help("edit the course inside its .big, or in a folder with its other files")
}

fn refused(field: String, reason: impl Into<String>) -> Error {
    Error::from(crate::Error::refused(reason)).at_field(field)
}
