//! The ids of the records in the files that have been looked at.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use levelwright_core::{Field, Identities, Value};

use crate::GameFile;

/// A file's content at one time, and which record in it is which.
#[derive(Debug)]
pub(crate) struct Version {
    pub file: GameFile,
    pub ids: Identities,
}

impl Version {
    /// The value at each address, if there is one, with ids for its links.
    pub(super) fn values(&self, addresses: &[&Field]) -> Vec<Option<Value>> {
        let fields = Vec::from_iter(addresses.iter().map(|it| self.ids.field(it).ok()));
        // Reading a large file once is worth a try, though one missing field fails all.
        let all = fields.iter().cloned().collect::<Option<Vec<_>>>();
        let mut all = all.and_then(|all| Some(self.file.get_all(&all).ok()?.into_iter()));
        let value_of = |field: Option<Field>| {
            let field = field?;
            let value = match &mut all {
                Some(all) => all.next()?,
                None => self.file.get(field.clone()).ok()?,
            };
            Some(self.ids.value_with_ids(&field, value, self.file.links()))
        };
        fields.into_iter().map(value_of).collect()
    }
}

/// The latest version of each file. A snapshot shares it, and adds the files that it reads.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ledger(Arc<Mutex<HashMap<String, Arc<Version>>>>);

impl Ledger {
    /// A file with its ids, which are carried over if it has changed since it was last seen.
    pub fn identify(&self, file: GameFile) -> Arc<Version> {
        let mut versions = self.versions();
        let key = key_of(&file);
        let ids = match versions.get(&key) {
            None => Identities::default(),
            Some(last) if last.file.bytes() == file.bytes() => last.ids.clone(),
            Some(last) => match (last.file.dump_tree(), file.dump_tree()) {
                (Ok(old), Ok(new)) => last.ids.after_outside_change(&old, &new, file.links()),
                (Err(_), _) => Identities::default(),
                // It may be mended, and the last readable version is the one to compare with then.
                (_, Err(_)) => {
                    let ids = last.ids.clone();
                    return Arc::new(Version { file, ids });
                }
            },
        };
        let version = Arc::new(Version { file, ids });
        versions.insert(key, version.clone());
        version
    }

    /// Notes a version whose ids are known, apart from any snapshot that still shows an older one.
    pub(super) fn put(&mut self, version: &Arc<Version>) {
        let mut versions = self.versions().clone();
        versions.insert(key_of(&version.file), version.clone());
        self.0 = Arc::new(Mutex::new(versions));
    }

    fn versions(&self) -> MutexGuard<'_, HashMap<String, Arc<Version>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn key_of(file: &GameFile) -> String {
    file.path().to_lowercase()
}
