//! What `check` and `verify` ask about a container.

use std::collections::BTreeSet;

use crate::error::At;
use crate::node::Node;
use crate::{ErrorKind, Oddity, Place, Result, Source, path};

pub(crate) const UNPACKED_DIFFERS: &str = "unpacked-differs";

impl Source {
    /// What is unusual about the container at `path`, including a folder unpacked beside it that
    /// no longer matches it. Anything but a container has no oddities.
    pub fn oddities(&self, path: &str) -> Result<Vec<Oddity>> {
        let Node::File(file) = self.resolve(path)? else {
            return Ok(Vec::new());
        };
        let Some(inside) = self.open_container(&file)? else {
            return Ok(Vec::new());
        };
        let mut oddities = inside
            .mount()
            .map(|mount| mount.container.oddities())
            .unwrap_or_default();
        let around = self.enter(self.resolve_absolute(path::parent(&file.path))?)?;
        if let Some(unpacked) = self.unpacked(&around, path::name(&file.path))? {
            oddities.extend(self.top().compare_unpacked(&file.path, &unpacked.path)?);
        }
        Ok(oddities)
    }

    /// What to say of an edit to `path`, if it lies in a folder unpacked beside an archive that
    /// holds it too. Under a mod folder there is nothing to say, as the edit overrides the member.
    #[doc(hidden)]
    pub fn unread_edit(&self, path: &str) -> Option<Oddity> {
        if !self.mods.is_empty() {
            return None;
        }
        let (top, absolute) = (self.top(), self.absolute(path).ok()?);
        let member = absolute.rmatch_indices('/').find_map(|(at, _)| {
            let (folder, inside) = absolute.split_at(at);
            path::archives_beside(folder)
                .into_iter()
                .filter(|archive| top.is_file(archive))
                .map(|archive| archive + inside)
                .find(|member| top.is_file(member))
        })?;
        Some(Oddity::warning(
            UNPACKED_DIFFERS,
            "the game never reads this file, because the archive beside its folder holds it too",
            format!(
                "edit {} instead, or `pack` the folder over the archive",
                self.shown(&member)
            ),
        ))
    }

    fn compare_unpacked(&self, archive: &str, unpacked: &str) -> Result<Option<Oddity>> {
        let (inside, beside) = (self.at(archive)?, self.at(unpacked)?);
        let mut names = BTreeSet::new();
        for entry in inside.files("").chain(beside.files("")) {
            names.insert(entry?.path.to_ascii_lowercase());
        }
        // A folder that only happens to have the archive's name shares no file with it.
        let is_related = path::extension(unpacked) == "d"
            || names
                .iter()
                .any(|name| inside.is_file(name) && beside.is_file(name));
        let mut differing = Vec::new();
        for name in &names {
            if !(inside.is_file(name)
                && beside.is_file(name)
                && inside.blob(name)?.same_as(&beside.blob(name)?)?)
            {
                differing.push(name.as_str());
            }
        }
        let (folder, archive) = (path::name(unpacked), path::name(archive));
        Ok((is_related && !differing.is_empty()).then(|| {
            Oddity::warning(
                UNPACKED_DIFFERS,
                format!(
                    "the folder `{folder}` differs from this archive in {}; the game reads only the archive",
                    Oddity::name_some(&differing)
                ),
                format!("if the folder is the newer, run `levelwright pack {folder} -o {archive}`; if not, delete it"),
            )
        }))
    }

    /// Reads every member of the container at `path` and rebuilds it in memory. Gives `None` if
    /// nothing was lost, or else a description of the difference.
    #[doc(hidden)]
    pub fn round_trip(&self, path: &str) -> Result<Option<String>> {
        let inside = self.enter(self.resolve(path)?)?;
        let mount = inside
            .mount()
            .ok_or(ErrorKind::NotContainer)
            .at(self.locate(path))?;
        for (member, index) in mount
            .index
            .iter()
            .filter(|(member, _)| !member.ends_with('/'))
        {
            mount
                .container
                .read(*index)
                .at(self.locate(&path::join(path, member)))?;
        }
        let place = Place {
            source: &self.top(),
            path: &mount.path,
        };
        mount
            .container
            .round_trip(&self.blob(path)?, place)
            .at(self.locate(path))
    }
}

impl Oddity {
    /// The first few of `names`, for a message.
    pub(crate) fn name_some(names: &[&str]) -> String {
        let shown = names
            .iter()
            .take(3)
            .map(|name| format!("`{name}`"))
            .collect::<Vec<_>>()
            .join(", ");
        match names.len().saturating_sub(3) {
            0 => shown,
            more => format!("{shown} and {more} more"),
        }
    }
}
