//! The names that an area's constructor and tables ask for in vain.

use std::collections::HashSet;

use levelwright_base::Diagnostic;

use crate::ccs::Body;
use crate::disc::Library;
use crate::tables::{Row, Tables};
use crate::town::catalog::{self, Area, Room};
use crate::town::files::SceneFile;

pub(super) fn faults(area: &Area<'_>, tables: &Tables, library: &Library<'_>) -> Vec<Diagnostic> {
    let asked = area
        .set
        .iter()
        .flat_map(|set| set.files.iter().map(|file| (&set.class, file)));
    let absent = asked
        .filter(|(_, file)| area.is_town && library.path_of(file).is_none())
        .map(|(class, file)| {
            let message = format!("{class} asks for the scene file {file}, which is missing");
            Diagnostic::warning("town-missing-file", message).in_file(&library.path)
        });
    let mut findings: Vec<_> = absent.collect();
    let (mut placed, mut empty) = (false, Vec::new());
    for (path, ccs) in area.versions().filter_map(|file| library.load(file).ok()) {
        let file = SceneFile::new(path, &ccs);
        let rooms = catalog::rooms_asked_of(area, &ccs, tables, library);
        if rooms
            .iter()
            .flat_map(names)
            .any(|(name, _)| file.named(name).is_some())
        {
            placed = true;
        } else {
            empty.push(path);
        }
        let mut seen = HashSet::new();
        let named = rooms.iter().flat_map(names).filter(|it| seen.insert(*it));
        findings
            .extend(named.filter_map(|(name, role)| Some(role.fault(name, &file)?.in_file(path))));
    }
    // Only where the town's other version shows that its tables were found.
    findings.extend(
        empty
            .into_iter()
            .filter(|_| placed && area.is_town)
            .map(|path| {
                let message =
                    "this file has none of the town's pieces, so the town cannot be drawn";
                let finding = Diagnostic::error("town-missing-piece", message);
                finding
                    .in_file(path)
                    .help("put the town's own scene file back")
            }),
    );
    findings
}

/// What a table's row takes a name for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Model,
    Figure,
    Dummy,
}

fn names<'a>(room: &Room<'a>) -> Vec<(&'a str, Role)> {
    let models = room.models.iter().flat_map(|table| &table.rows);
    let models = models.map(|row| (row.piece(), Role::Model, &row.position));
    let objects = room.objects.iter().flat_map(|table| &table.rows);
    let objects = objects.map(|row| (row.piece(), Role::Figure, &row.position));
    let named = models.chain(objects).flat_map(|(piece, role, position)| {
        [
            piece.zip(Some(role)),
            position.dummy().zip(Some(Role::Dummy)),
        ]
    });
    named.flatten().collect()
}

impl Role {
    fn fault(self, name: &str, file: &SceneFile<'_>) -> Option<Diagnostic> {
        let cause = match (self, file.named(name)) {
            (Self::Model, Some(Body::Model(_)))
            | (Self::Figure, Some(Body::Clump(_) | Body::Animation(_)))
            | (Self::Dummy, Some(Body::Dummy(_))) => return None,
            (_, Some(_)) => "which is a chunk of another kind",
            (_, None) => "which this file lacks",
        };
        let (code, outcome) = match self {
            Self::Dummy => (
                "town-missing-dummy",
                "what stands there stays at the origin",
            ),
            _ => ("town-missing-piece", "it cannot be drawn"),
        };
        let message = format!("the placement tables name {name}, {cause}; {outcome}");
        let help = "the tables are in the game's code, so keep a chunk of this name";
        Some(Diagnostic::error(code, message).help(help))
    }
}
