//! The ids of the records in the files that have been looked at.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use levelwright_core::{Field, Identities, Value};

use crate::{GameFile, Severity};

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

/// What is known of each file. A snapshot shares it, and adds the files that it reads.
#[derive(Debug, Clone, Default)]
pub(crate) struct Ledger(Arc<Mutex<HashMap<String, Seen>>>);

#[derive(Debug, Clone)]
struct Seen {
    latest: Arc<Version>,
    /// While the file is broken, its last sound version, which says more about a mended one.
    sound: Option<Arc<Version>>,
}

impl Ledger {
    /// A file with its ids, which are carried over if it has changed since it was last seen.
    pub fn identify(&self, file: GameFile) -> Arc<Version> {
        let mut files = self.files();
        let key = key_of(&file);
        let seen = match files.get(&key) {
            None => Seen::new(file, Identities::default(), None),
            Some(last) if last.latest.file.bytes() == file.bytes() => {
                Seen::new(file, last.latest.ids.clone(), last.sound.clone())
            }
            Some(last) => last.changed_to(file),
        };
        let version = seen.latest.clone();
        files.insert(key, seen);
        version
    }

    /// Notes a version whose ids are known, apart from any snapshot that still shows an older one.
    pub(super) fn put(&mut self, version: &Arc<Version>) {
        let (mut files, key) = (self.files().clone(), key_of(&version.file));
        let sound = files.remove(&key).and_then(|seen| seen.sound);
        let sound = sound.filter(|_| is_misread(&version.file));
        let latest = version.clone();
        files.insert(key, Seen { latest, sound });
        self.0 = Arc::new(Mutex::new(files));
    }

    fn files(&self) -> MutexGuard<'_, HashMap<String, Seen>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Seen {
    fn new(file: GameFile, ids: Identities, sound: Option<Arc<Version>>) -> Self {
        let latest = Arc::new(Version { file, ids });
        Self { latest, sound }
    }

    fn changed_to(&self, file: GameFile) -> Self {
        let (base, new) = (
            self.sound.as_ref().unwrap_or(&self.latest),
            file.dump_tree(),
        );
        let ids = match (base.file.dump_tree(), &new) {
            (Ok(old), Ok(new)) => base.ids.after_outside_change(&old, new, file.links()),
            _ => base.ids.clone(),
        };
        let is_broken = new.is_err() || is_misread(&file);
        let sound = (is_broken && !is_misread(&base.file)).then(|| base.clone());
        Self::new(file, ids, sound)
    }
}

fn is_misread(file: &GameFile) -> bool {
    (file.misreadings().iter()).any(|it| it.severity == Severity::Error)
}

fn key_of(file: &GameFile) -> String {
    file.path().to_lowercase()
}
