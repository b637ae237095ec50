//! Work that the files of one survey share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Shared = Arc<dyn Any + Send + Sync>;
type Entries = HashMap<(TypeId, String), Shared>;

/// Values by type and key, for [`File::shared`](crate::File::shared). It notices no change to the
/// files that they came from, so keep one only for one pass over a source.
#[derive(Debug, Default)]
pub struct Memo(Mutex<Entries>);

impl Memo {
    pub(crate) fn get_or_make<T: Any + Send + Sync>(
        &self,
        key: &str,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let known = self.get(TypeId::of::<T>(), key);
        known.and_then(|it| it.downcast().ok()).unwrap_or_else(|| {
            // Made without the lock: two threads may both do the work, but neither waits.
            let made = Arc::new(make());
            self.insert(TypeId::of::<T>(), key, made.clone());
            made
        })
    }

    fn get(&self, kind: TypeId, key: &str) -> Option<Shared> {
        let key = (kind, key.to_owned());
        self.entries().get(&key).cloned()
    }

    fn insert(&self, kind: TypeId, key: &str, value: Shared) {
        self.entries().insert((kind, key.to_owned()), value);
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
