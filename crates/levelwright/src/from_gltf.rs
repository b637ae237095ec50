//! Taking back an export that was edited in Blender.

use levelwright_core::{Diagnostic, Error, File, Game, Level, Result, Revision};
use levelwright_ssx::{SsxTricky, moves_from_gltf};

use crate::Project;

impl Project {
    /// Works out what to write for an SSX Tricky course's props to stand as they do in `gltf`, a
    /// `.glb` or `.gltf` file that began as the course's export.
    pub fn build_from_gltf(&self, level: &Level, gltf: &[u8]) -> Result<Revision> {
        if level.game != SsxTricky.id() {
            return Err(Error::refused(format!(
                "{} is not an SSX Tricky course, and only those can be built from glTF",
                level.title
            )));
        }
        let mut moves = moves_from_gltf(File::new(self.source(), &level.path), gltf)?;
        let summary = format!("objects moved: {}", moves.moved);
        moves
            .warnings
            .push(Diagnostic::note("ssx-gltf-moves", summary));
        let mut revision = self.file(&level.path)?.edit(&moves.edits)?;
        let named = |finding: Diagnostic| finding.in_file(&level.path);
        revision
            .warnings
            .extend(moves.warnings.into_iter().map(named));
        Ok(revision)
    }
}
