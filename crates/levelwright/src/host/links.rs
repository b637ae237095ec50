//! Symbolic links that lead out of a project.

use std::path::Path;

use levelwright_vfs::real_path;

use crate::Project;

impl Project {
    /// Whether a symbolic link takes the path, or the part of it that exists, out of its folder.
    pub(crate) fn is_linked_out(&self, path: &str) -> bool {
        let source = self.source();
        let mut ancestors = Path::new(path).ancestors().filter_map(Path::to_str);
        let existing = ancestors.find(|path| source.exists(path));
        let real = |path: &Path| real_path(path).ok();
        let Some(target) = existing.and_then(|path| real(&source.host_path(path)?)) else {
            return false;
        };
        let roots = source.host_roots();
        !(roots.iter().filter_map(|root| real(root))).any(|root| target.starts_with(root))
    }
}
