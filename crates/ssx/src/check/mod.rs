//! What the game would get wrong with a course.

mod beside;
mod boxes;
mod chains;
mod indices;
mod tears;

use levelwright_base::order::by_key;
use levelwright_base::{Advice, Diagnostic, Remedy, Severity};

pub(crate) use self::beside::{bank, with_neighbours};
use crate::pbd::Pbd;

/// The game refuses a file with more.
const MAX_MODELS: usize = 4000;
/// The game hangs on an animated model with more.
const MAX_ANIMATED_NODES: usize = 27;
/// The game's own batches have about 50 vertices; how many more fit the vector unit is not known.
const USUAL_BATCH_VERTICES: usize = 64;

/// What can be told from the `.pbd` alone.
pub(crate) fn alone(pbd: &Pbd) -> Vec<Diagnostic> {
    run(
        pbd,
        &[
            indices::check,
            chains::check,
            boxes::check,
            tears::check,
            limits,
        ],
    )
}

/// The same without torn patches, which are slow to find and are never errors.
pub(crate) fn without_tears(pbd: &Pbd) -> Vec<Diagnostic> {
    run(pbd, &[indices::check, chains::check, boxes::check, limits])
}

/// The patches that are torn from their neighbours.
pub(crate) fn torn_patches(pbd: &Pbd) -> Vec<Diagnostic> {
    run(pbd, &[tears::check])
}

fn run(pbd: &Pbd, checks: &[fn(&Pbd, &mut Findings)]) -> Vec<Diagnostic> {
    let mut found = Findings::default();
    checks.iter().for_each(|check| check(pbd, &mut found));
    found.0
}

/// The errors among some findings, each with a key that stays the same while the fault does.
pub(crate) fn errors(findings: &[Diagnostic]) -> impl Iterator<Item = (String, &Diagnostic)> {
    let errors = findings
        .iter()
        .filter(|finding| finding.severity == Severity::Error);
    errors.map(|error| {
        (
            format!(
                "{} {}",
                error.code,
                error.field.as_deref().unwrap_or_default()
            ),
            error,
        )
    })
}

#[derive(Default)]
struct Findings(Vec<Diagnostic>);

impl Findings {
    fn error(
        &mut self,
        code: &'static str,
        field: String,
        message: impl Into<String>,
        help: impl Into<Advice>,
    ) {
        self.0
            .push(Diagnostic::error(code, message).at_field(field).help(help));
    }

    fn warning(
        &mut self,
        code: &'static str,
        field: String,
        message: impl Into<String>,
        help: impl Into<Advice>,
    ) {
        self.0.push(
            Diagnostic::warning(code, message)
                .at_field(field)
                .help(help),
        );
    }

    /// Reports an index that names none of `count` things.
    fn index(
        &mut self,
        index: impl Into<i64>,
        what: &str,
        count: usize,
        field: impl FnOnce() -> String,
    ) {
        let index = index.into();
        if !usize::try_from(index).is_ok_and(|index| index < count) {
            let help = count
                .checked_sub(1)
                .map_or(format!("add a {what} first"), |last| {
                    format!("choose one from 0 to {last}")
                });
            self.error(
                "ssx-index-out-of-range",
                field(),
                format!("there is no {what} {index}, so the game reads outside its table"),
                help,
            );
        }
    }

    /// The same, where -1 stands for none.
    fn optional_index(
        &mut self,
        index: impl Into<i64>,
        what: &str,
        count: usize,
        field: impl FnOnce() -> String,
    ) {
        let index = index.into();
        if index != -1 {
            self.index(index, what, count, field);
        }
    }
}

/// The advice to have a record's derived fields worked out again.
fn recompute(list: &str, index: impl std::fmt::Display) -> Advice {
    let field = format!("{list}.{index}.derived");
    Remedy::Reset { field }.to("work it out again")
}

fn limits(pbd: &Pbd, found: &mut Findings) {
    if pbd.models.len() > MAX_MODELS {
        let message = format!(
            "the game refuses a course with more than {MAX_MODELS} models, and this has {}",
            pbd.models.len()
        );
        found.error(
            "ssx-too-many-models",
            "models".into(),
            message,
            "let instances share models",
        );
    }
    for (index, model) in pbd.models.iter().enumerate() {
        if (model.is_animated() || model.animation_frames > 0.0)
            && model.nodes.len() > MAX_ANIMATED_NODES
        {
            let message = format!(
                "an animated model of {} nodes hangs the game",
                model.nodes.len()
            );
            found.error(
                "ssx-too-many-nodes",
                format!("models.{index}.nodes"),
                message,
                format!("keep to {MAX_ANIMATED_NODES}"),
            );
        }
    }
    for (index, chain) in pbd.mesh_data.chains.iter().enumerate() {
        let largest = chain
            .batches
            .iter()
            .map(|batch| batch.positions.len())
            .max();
        if let Some(largest) = largest.filter(|&largest| largest > USUAL_BATCH_VERTICES) {
            let message = format!(
                "a batch of {largest} vertices may overrun the vector unit's memory; the game's own have about 50"
            );
            found.warning(
                "ssx-large-batch",
                format!("mesh_data.chains.{index}"),
                message,
                "build the mesh with smaller batches",
            );
        }
    }
    crowding(pbd, found);
}

/// How far the game sees is not known, so this looks only for what is certainly in view at once.
fn crowding(pbd: &Pbd, found: &mut Findings) {
    const MAX_PATCHES_IN_VIEW: usize = 2048;
    let squares = by_key(pbd.patches.iter().map(|patch| {
        let square = (patch.shape.bounds.centre() / 10_000.0).floor();
        ((square.x as i32, square.y as i32), ())
    }));
    let counts = squares
        .iter()
        .map(|(square, patches)| (*square, patches.len()));
    for ((x, y), count) in counts.filter(|&(_, count)| count > MAX_PATCHES_IN_VIEW) {
        let (x, y) = (i64::from(x) * 10_000, i64::from(y) * 10_000);
        let message = format!(
            "{count} patches lie in the 100 m square from ({x}, {y}), and more than {MAX_PATCHES_IN_VIEW} in view overrun a buffer of the game"
        );
        found.error(
            "ssx-too-many-patches",
            "patches".into(),
            message,
            "use fewer, larger patches there",
        );
    }
}
