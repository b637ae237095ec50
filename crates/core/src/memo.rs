//! Work that the files of one survey share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

type Entries = HashMap<(TypeId, String), Arc<dyn Any + Send + Sync>>;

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
        let key = (TypeId::of::<T>(), key.to_owned());
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().get(&key).cloned();
        known.and_then(|it| it.downcast().ok()).unwrap_or_else(|| {
            // Made without the lock: two threads may both do the work, but neither waits.
            let made = Arc::new(make());
            entries().insert(key, made.clone());
            made
        })
    }
}
