//! What the game would get wrong, in one scene file and across a disc.

mod placement;
mod references;

use std::collections::HashSet;

use levelwright_base::{Diagnostic, Severity};
use levelwright_vfs::{Source, path};

use self::references::Unseen;
use crate::archive::index::Index;
use crate::ccs::{
    Anime, Body, Ccs, Chunk, FIRST_VERSION, Material, MorphTarget, OWN_VERSION, TextureError,
};
use crate::disc::Library;
use crate::town::files::{Files, SceneFile};
use crate::town::{can_morph, catalog};

pub(crate) fn scene_file(path: &str, ccs: &Ccs) -> Vec<Diagnostic> {
    if let Err(cause) = Ccs::check_version(ccs.version) {
        return vec![Diagnostic::error("ccsf-bad-version", cause.to_string()).at_field("version")];
    }
    let unseen = Unseen::of(ccs);
    let files = Files(vec![SceneFile::new(path, ccs)]);
    let findings = files.chunks(0).flat_map(|(key, body)| {
        let mut found = Vec::from_iter(framing(&ccs.chunks[key.chunk], ccs.version));
        // Of two materials with one name, the game reads the first.
        if !matches!(body, Body::Material(own) if files.resolve(0, &own.name) != Some(key)) {
            found.extend(unseen.faults(&files, body));
            found.extend(chunk(&files, body));
        }
        let placed = move |finding: Diagnostic| finding.at_field(format!("chunks.{}", key.chunk));
        found.into_iter().map(placed)
    });
    let too_old = (ccs.version < FIRST_VERSION).then(|| {
        let message = format!("the game halts on a version below {FIRST_VERSION:#x}");
        Diagnostic::error("ccsf-bad-version", message).at_field("version")
    });
    // One cause may fill a file, and is said once.
    let mut said = HashSet::new();
    let findings = findings.filter(|finding| said.insert(finding.message.clone()));
    too_old.into_iter().chain(findings).collect()
}

/// The game goes by a chunk's kind and never by its size, so one odd chunk loses it all the rest.
fn framing(chunk: &Chunk, version: u16) -> Option<Diagnostic> {
    let is_ours = version <= OWN_VERSION;
    let message = match &chunk.body {
        Body::Other(other) if other.is_malformed() => format!(
            "a chunk of kind {:#06x} does not have that kind's layout, so the game misreads all that follows",
            other.code
        ),
        Body::Other(other) if is_ours && !other.is_known_to_game() => format!(
            "the game knows no chunk of kind {:#06x}, and halts on it",
            other.code
        ),
        _ if is_ours && chunk.rest.is_some() => {
            "the game takes the bytes in `rest` for the next chunk".to_owned()
        }
        _ => return None,
    };
    Some(Diagnostic::error("ccsf-malformed-chunk", message))
}

fn chunk(files: &Files<'_>, body: &Body) -> Vec<Diagnostic> {
    let finding = match body {
        Body::Texture(texture) => {
            let (severity, cause) = match texture.indices() {
                // The console has other formats, which the game may well draw.
                Err(cause @ TextureError::Format(_)) => (Severity::Warning, cause.to_string()),
                Err(cause) => (Severity::Error, cause.to_string()),
                Ok(_) if texture.palette.is_none() => (Severity::Error, "it has no palette".into()),
                Ok(_) => return Vec::new(),
            };
            let message = format!("{} cannot be drawn: {cause}", texture.name);
            Diagnostic::new(severity, "ccsf-bad-texture", message)
        }
        Body::Material(Material { name, alpha, .. }) if !(0.0..=1.0).contains(alpha) => {
            Diagnostic::error("ccsf-bad-alpha", format!("{name} has an alpha of {alpha}"))
                .help("give one from 0 (clear) to 1 (solid)")
        }
        Body::Dummy(dummy) if !dummy.is_finite() => Diagnostic::error(
            "ccsf-bad-dummy",
            format!(
                "{} has a position or rotation that is not a number",
                dummy.name
            ),
        ),
        Body::Animation(anime) => return morphs(files, anime),
        _ => return Vec::new(),
    };
    vec![finding]
}

fn morphs(files: &Files<'_>, anime: &Anime) -> Vec<Diagnostic> {
    let body = |id| files.resolve(0, id).map(|key| files.body(key));
    let pairs = anime.timeline().filter_map(|(_, record)| match record {
        Body::MorphWeights(weights) => Some(
            weights
                .targets
                .iter()
                .map(|MorphTarget(target, _)| (&weights.morpher, target)),
        ),
        _ => None,
    });
    let mut seen = HashSet::new();
    let findings = pairs
        .flatten()
        .filter(|&pair| seen.insert(pair))
        .filter_map(|(morpher, target)| {
            let Body::Morpher(morpher) = body(morpher)? else {
                return None;
            };
            let (Body::Model(base), Body::Model(target)) = (body(&morpher.base)?, body(target)?)
            else {
                return None;
            };
            let message = || {
                format!(
                    "{} morphs {} into {}, which has other vertex counts",
                    anime.name, base.name, target.name
                )
            };
            (!can_morph(base, target)).then(|| Diagnostic::error("ccsf-morph-mismatch", message()))
        });
    findings.collect()
}

pub(crate) fn disc(source: &Source, scope: &str) -> Vec<Diagnostic> {
    let Ok(Some(library)) = Library::find(source, scope) else {
        return Vec::new();
    };
    let mut findings = index(&library);
    // Tables that cannot be read are the overlay's own finding.
    if let Ok(Some(tables)) = library.tables() {
        let is_in_scope = |file: &String| {
            let is_scope = |path: &str| path.eq_ignore_ascii_case(source.wrapped(scope));
            !library.is_member(scope) || library.path_of(file).is_some_and(is_scope)
        };
        findings.extend(
            catalog::areas(&tables, &library)
                .iter()
                .filter(|area| area.versions().any(is_in_scope))
                .flat_map(|area| placement::faults(area, &tables, &library)),
        );
    }
    if library.is_member(scope) {
        findings.retain(|finding| finding.path.eq_ignore_ascii_case(source.wrapped(scope)));
    }
    findings
}

fn index(library: &Library<'_>) -> Vec<Diagnostic> {
    let Some((archive, boot)) = library.indexed() else {
        return Vec::new();
    };
    let executable = library.source.read(&boot.path).unwrap_or_default();
    let Some(index) = Index::find(&executable, &archive) else {
        let message = format!(
            "{} is missing or has no index of this archive, so edits to it will be refused",
            path::name(&boot.path)
        );
        return vec![Diagnostic::warning("index-not-found", message).in_file(&library.path)];
    };
    let stale = index.records().filter_map(|record| {
        let message = format!(
            "the executable's index is wrong about {}: {}; the game will load garbage",
            record.name,
            record.disagreement(&archive)?
        );
        let finding = Diagnostic::error("index-stale", message)
            .help("use the executable and the archive from the same edit");
        Some(
            finding.in_file(
                library
                    .path_of(path::stem(&record.name))
                    .unwrap_or(&library.path),
            ),
        )
    });
    stale.collect()
}
