//! What the game would get wrong, in one scene file and across a disc.

use std::collections::HashSet;

use levelwright_core::{Diagnostic, Result, Severity};
use levelwright_vfs::{Source, path};

use crate::archive::index::Index;
use crate::ccs::{Anime, Body, Ccs, Material};
use crate::disc::Library;
use crate::tables::{Row, Tables};
use crate::town::catalog::{self, Area};
use crate::town::files::{Files, Key, SceneFile};
use crate::town::{can_morph, picture};

const BAD_ALPHA: &str = "ccsf-bad-alpha";

pub(crate) fn scene_file(path: &str, ccs: &Ccs) -> Vec<Diagnostic> {
    let files = Files(vec![SceneFile::new(path, ccs)]);
    let findings = files.chunks(0).flat_map(|(key, body)| {
        chunk(&files, key, body)
            .into_iter()
            .map(move |finding| finding.at_field(format!("chunks.{}", key.chunk)))
    });
    findings.collect()
}

/// Refuses an edit that brings an error or an impossible alpha. The faults that the file had
/// already are the user's to keep.
pub(crate) fn refuse_new_faults(path: &str, before: &Ccs, after: &Ccs) -> Result<()> {
    let mut faults = scene_file(path, after);
    faults.retain(|it| it.severity == Severity::Error || it.code == BAD_ALPHA);
    if !faults.is_empty() {
        let known = scene_file(path, before).into_iter().map(|it| it.message);
        let known: HashSet<_> = known.collect();
        faults.retain(|it| !known.contains(&it.message));
    }
    faults.into_iter().next().map_or(Ok(()), |mut fault| {
        fault.message.insert_str(0, "edit refused: ");
        Err(fault.into())
    })
}

fn material(files: &Files<'_>, material: &Material) -> Vec<Diagnostic> {
    let Material {
        name,
        texture,
        alpha,
        ..
    } = material;
    let mut findings = Vec::new();
    let taken = files.resolve(0, texture).map(|key| files.body(key));
    if taken.is_some_and(|body| !matches!(body, Body::Texture(_))) {
        let message = format!("{name} takes {texture} as its texture, which is not one");
        findings.push(Diagnostic::error("ccsf-not-a-texture", message));
    }
    if !(0.0..=1.0).contains(alpha) {
        let finding = Diagnostic::warning(BAD_ALPHA, format!("{name} has an alpha of {alpha}"));
        findings.push(finding.help("give one from 0 (clear) to 1 (solid)"));
    }
    findings
}

fn chunk(files: &Files<'_>, key: Key, body: &Body) -> Vec<Diagnostic> {
    let finding = match body {
        Body::Other(other) if other.is_malformed() => {
            let message = format!(
                "a chunk of kind {:#06x} does not have that kind's layout; it is kept as bytes and not used",
                other.code
            );
            Diagnostic::warning("ccsf-malformed-chunk", message)
        }
        Body::Texture(texture) => match picture(files, key, texture) {
            Err(cause) => Diagnostic::warning(
                "ccsf-bad-texture",
                format!("{} cannot be drawn: {cause}", texture.name),
            ),
            Ok(_) => return Vec::new(),
        },
        Body::Material(own) if files.resolve(0, &own.name) == Some(key) => {
            return material(files, own);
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
                .map(|(target, _)| (&weights.morpher, target)),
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
        findings.extend(
            catalog::areas(&tables, &library)
                .iter()
                .flat_map(|area| placement(area, &tables, &library)),
        );
    }
    if library.is_member(scope) {
        findings.retain(|finding| finding.path.eq_ignore_ascii_case(scope));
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

/// The names that an area's constructor and tables ask for in vain.
fn placement(area: &Area<'_>, tables: &Tables, library: &Library<'_>) -> Vec<Diagnostic> {
    let absent = area
        .set
        .iter()
        .flat_map(|set| set.files.iter().map(|file| (&set.class, file)));
    let absent = absent
        .filter(|(_, file)| area.is_town && library.path_of(file).is_none())
        .map(|(class, file)| {
            Diagnostic::warning(
                "town-missing-file",
                format!("{class} asks for the scene file {file}, which is missing"),
            )
            .in_file(&library.path)
        });
    let mut findings: Vec<_> = absent.collect();
    for (path, ccs) in area.versions().filter_map(|file| library.load(file).ok()) {
        let file = SceneFile::new(path, &ccs);
        let mut seen = HashSet::new();
        for room in catalog::rooms(area, &ccs, tables) {
            let models = room
                .models
                .iter()
                .flat_map(|table| &table.rows)
                .map(|row| (row.piece(), row.position.dummy()));
            let objects = room
                .objects
                .iter()
                .flat_map(|table| &table.rows)
                .map(|row| (row.piece(), row.position.dummy()));
            let named = models.chain(objects).flat_map(|(piece, dummy)| {
                [
                    (piece, "town-missing-piece", "it cannot be drawn"),
                    (
                        dummy,
                        "town-missing-dummy",
                        "what stands there stays at the origin",
                    ),
                ]
            });
            for (name, code, outcome) in named {
                if let Some(name) =
                    name.filter(|name| file.named(name).is_none() && seen.insert(name.to_string()))
                {
                    let message = format!(
                        "the placement tables name {name}, which this file lacks; {outcome}"
                    );
                    findings.push(Diagnostic::warning(code, message).in_file(path));
                }
            }
        }
    }
    findings
}
