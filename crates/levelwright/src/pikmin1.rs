//! What only Pikmin has: the labels in its executable, and archives that are pairs of files.

pub use levelwright_pikmin1::{DeclaredLabel, builtin_labels};
use levelwright_pikmin1::{labels_in_dol, pack_archive};
use levelwright_vfs::{Changes, Source};

use crate::{Error, Project, Result};

impl Project {
    /// The parameter labels that Pikmin looks for, by the opened `main.dol` or that of the opened game.
    pub fn labels(&self) -> Result<Vec<DeclaredLabel>> {
        let (source, scope) = (self.source(), self.scope());
        let place = source.locate(scope);
        let dol = if scope.is_empty() || source.is_folder(scope) {
            source.system_file("main.dol").ok_or_else(|| {
                // A game in memory has no path.
                let game = if place.is_empty() {
                    "this game"
                } else {
                    &place
                };
                Error::refused(format!("{game} has no sys/main.dol; name the file itself"))
            })?
        } else {
            source.blob(scope)?
        };
        labels_in_dol(&dol.to_vec()?).map_err(|cause| cause.in_file(place))
    }

    /// The changes that pack `folder` as one of Pikmin's `.arc` and `.dir` pairs, if the opened path
    /// names one.
    pub fn pack_pair(&self, folder: &Source) -> Result<Option<Changes>> {
        pack_archive(folder, self.source(), self.scope())
    }
}
