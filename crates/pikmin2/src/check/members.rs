//! A unit's own files, as the checks of other files need them.

use std::sync::Arc;

use levelwright_base::Diagnostic;
use levelwright_core::{Error, File};

use super::error;
use crate::caves::{self, Folders};
use crate::files::layout::Layout;
use crate::files::route::Route;
use crate::text::{Document, Span};

/// Why the game cannot use a file. That file's own check says it in full.
#[derive(Clone)]
pub(super) struct Damage {
    code: &'static str,
    /// As the user would type it.
    path: String,
    message: String,
}

impl Damage {
    /// That which `error` tells of; it is in the file `located` unless it names another.
    pub fn new(error: Error, located: &str) -> Self {
        let finding = error.into_diagnostic();
        let named = Some(finding.path).filter(|path| !path.is_empty());
        Self {
            code: finding.code,
            path: named.unwrap_or_else(|| located.to_owned()),
            message: finding.message,
        }
    }

    /// The finding for a file that names, at `span`, something that this keeps from loading.
    pub fn spoils(&self, what: &str, span: Span) -> Diagnostic {
        let message = format!("{what} cannot be loaded: {}: {}", self.path, self.message);
        error(self.code, span, message).following_from(&self.path)
    }
}

pub(super) struct Members {
    pub layout: Layout,
    pub route: Route,
    /// As the user would type it.
    pub route_path: String,
}

impl Members {
    /// Those of the unit `name`. A survey reads them once.
    pub fn of(name: &str, file: File<'_>, folders: &Folders) -> Arc<Result<Self, Damage>> {
        let archive = format!("{}/texts.szs", folders.unit(name));
        file.shared(&folders.root.locate(&archive), || {
            let root = &folders.root;
            root.list(&archive)
                .map_err(|error| Damage::new(error.into(), &root.locate(&archive)))?;
            let [layout, route] = ["layout.txt", "route.txt"].map(|member| {
                let path = folders.unit_text(name, member);
                // The archive may exist only as an unpacked folder, under that folder's name.
                root.entry(&path).map_or(path, |entry| entry.path)
            });
            Ok(Self {
                layout: read(folders, &layout)?,
                route: read(folders, &route)?,
                route_path: root.locate(&route),
            })
        })
    }
}

/// A missing file is an empty one to the game.
fn read<D: Document>(folders: &Folders, path: &str) -> Result<D, Damage> {
    let read = caves::read(&folders.root, path);
    match read.and_then(|(document, report)| report.require_readable().map(|()| document)) {
        Ok(document) => Ok(document),
        Err(Error::Source(error)) if error.is_not_found() => Ok(D::default()),
        Err(error) => Err(Damage::new(error, &folders.root.locate(path))),
    }
}
