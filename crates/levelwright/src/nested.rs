//! Games that lie below the opened folder, as in a folder of several hacks or disc images.

use crate::{Project, games};

/// How many folders down a game is looked for.
const DEPTH: usize = 3;

impl Project {
    /// Each game below the scope as a project of its own, with its path. Its files can only be
    /// checked against each other from its own root.
    pub(crate) fn nested(&self) -> Vec<(String, Project)> {
        let mut found = Vec::new();
        if self.games().is_empty() && self.source().is_folder(self.scope()) {
            self.find_nested(self.scope(), DEPTH, &mut found);
        }
        found
    }

    fn find_nested(&self, folder: &str, depth: usize, found: &mut Vec<(String, Project)>) {
        // Whatever cannot be listed or opened is reported by the survey that follows.
        for entry in self.source().list(folder).unwrap_or_default() {
            let Ok(source) = self.source().at(&entry.path) else {
                continue;
            };
            if games::is_root(&source) {
                let game = Project::around(source, String::new())
                    .with_lifted_limits(self.lifts_limits())
                    .with_unplayed(self.checks_unplayed());
                found.push((entry.path, game));
            } else if entry.is_folder && depth > 1 {
                self.find_nested(&entry.path, depth - 1, found);
            }
        }
    }
}
