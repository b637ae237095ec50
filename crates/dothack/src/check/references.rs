//! References between chunks that lead nowhere, or to the wrong kind of chunk.

use std::collections::HashSet;

use levelwright_base::Diagnostic;

use crate::ccs::{Body, Ccs, Id, MorphTarget, Part};
use crate::town::files::Files;

/// What a reference must lead to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wanted {
    /// Any row, with a chunk or without.
    Row,
    Object,
    Model,
    Material,
    Texture,
    Palette,
    Morpher,
}

impl Wanted {
    fn fits(self, body: &Body) -> bool {
        matches!(
            (self, body),
            (Self::Row, _)
                | (Self::Object, Body::Object(_) | Body::Instance(_))
                | (Self::Model, Body::Model(_))
                | (Self::Material, Body::Material(_))
                | (Self::Texture, Body::Texture(_))
                | (Self::Palette, Body::Palette(_))
                | (Self::Morpher, Body::Morpher(_))
        )
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Object => "object",
            Self::Model => "model",
            Self::Material => "material",
            Self::Texture => "texture",
            Self::Palette => "palette",
            Self::Morpher => "morpher",
        }
    }
}

fn references(body: &Body) -> Vec<(&Id, Wanted)> {
    use Wanted::*;
    match body {
        Body::Object(it) => vec![(&it.parent, Row), (&it.model, Model), (&it.shadow, Row)],
        Body::Instance(it) => vec![(&it.parent, Row), (&it.target, Object)],
        Body::Material(it) => vec![(&it.texture, Texture)],
        Body::Texture(it) => vec![(&it.palette, Palette), (&it.group, Row)],
        Body::Palette(it) => vec![(&it.group, Row)],
        Body::Model(it) => {
            let materials = it.parts.iter().filter_map(Part::material);
            materials.map(|id| (id, Material)).collect()
        }
        Body::Clump(it) => it.nodes.iter().map(|id| (id, Object)).collect(),
        Body::Collision(it) => vec![(&it.model, Row)],
        Body::Bounds(it) => vec![(&it.target, Row)],
        Body::Morpher(it) => vec![(&it.base, Model)],
        Body::ObjectSettings(it) => vec![(&it.object, Row), (&it.morpher, Morpher)],
        Body::ObjectTracks(it) => vec![(&it.object, Object)],
        Body::MaterialTracks(it) => vec![(&it.material, Material)],
        Body::MorphWeights(it) => {
            let targets = it.targets.iter().map(|MorphTarget(id, _)| (id, Model));
            targets.chain([(&it.morpher, Morpher)]).collect()
        }
        Body::Animation(it) => it
            .records
            .iter()
            .flat_map(|record| references(&record.body))
            .collect(),
        Body::Dummy(_) | Body::Top(_) | Body::Other(_) => Vec::new(),
    }
}

/// The rows that are defined where we cannot look: in another file, or by a chunk that is only kept.
pub(super) struct Unseen(HashSet<Id>);

impl Unseen {
    pub fn of(ccs: &Ccs) -> Self {
        let labels = ccs.labels();
        let is_elsewhere = |row: &usize| {
            let file = ccs.files.get(usize::from(ccs.objects[*row].file));
            file.is_some_and(|file| file.bytes().starts_with(b"#"))
        };
        let kept = ccs.bodies().filter_map(|body| match body {
            Body::Other(other) => other.row(),
            _ => None,
        });
        let rows = (0..ccs.objects.len()).filter(is_elsewhere).chain(kept);
        Self(rows.filter_map(|row| labels.get(row).cloned()).collect())
    }

    pub fn faults(&self, files: &Files<'_>, body: &Body) -> Vec<Diagnostic> {
        let name = body.id().map_or("a chunk".to_owned(), Id::to_string);
        let own = body.id().map(|id| (id, Wanted::Row));
        let mut seen = HashSet::new();
        let all = own.into_iter().chain(references(body));
        all.filter(|&reference| !reference.0.is_none() && seen.insert(reference))
            .filter_map(|(id, wanted)| self.fault(files, &name, id, wanted))
            .collect()
    }

    fn fault(&self, files: &Files<'_>, name: &str, id: &Id, wanted: Wanted) -> Option<Diagnostic> {
        let (code, noun) = ("ccsf-broken-reference", wanted.noun());
        if let Some(row) = id.dangling_row() {
            let message = format!("{name} refers to row {row}, past the end of `objects`");
            return Some(Diagnostic::error(code, message).help("add the row, or name another"));
        }
        let (code, cause) = match files.resolve(0, id).map(|key| files.body(key)) {
            Some(found) if wanted.fits(found) => return None,
            None if wanted == Wanted::Row || self.0.contains(id) => return None,
            Some(_) if wanted == Wanted::Texture => ("ccsf-not-a-texture", "which is not one"),
            Some(_) => (code, "which is not one"),
            None => (code, "which no chunk defines"),
        };
        let finding = Diagnostic::error(code, format!("{name} takes {id} as its {noun}, {cause}"));
        Some(finding.help(format!("name one of the file's {noun}s")))
    }
}
