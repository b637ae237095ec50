//! The bytes of the computer's own files, and how long each is open.

use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use crate::error::At;
use crate::node::Held;
use crate::{Blob, ErrorKind, ReadAt, Result, lock};

/// How many files stay open between reads. A walk through a folder of discs meets many more.
const MOST_OPEN: usize = 8;

type Handle = Mutex<Option<File>>;

/// The files that stay open, the oldest first.
static OPEN: Mutex<Vec<Weak<Handle>>> = Mutex::new(Vec::new());

/// The bytes of the file at `path`, for as long as it is not saved again.
pub(super) fn content(path: &Path, metadata: &Metadata) -> Held {
    let version = version(path, metadata);
    let file = HostFile {
        path: path.to_owned(),
        version,
        stays_open: AtomicBool::new(false),
        handle: Arc::default(),
    };
    let blob = Blob::new(file, metadata.len());
    Held { blob, version }
}

/// A number that changes when the file at `path` is saved again.
pub(super) fn version(path: &Path, metadata: &Metadata) -> u64 {
    let mut hasher = DefaultHasher::new();
    (path, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
    hasher.finish()
}

/// Closes every file that stays open, until its next read. Windows replaces no file that is open.
pub(super) fn close_all() {
    close_oldest(&mut lock(&OPEN), 0);
}

fn close_oldest(open: &mut Vec<Weak<Handle>>, left: usize) {
    open.retain(|handle| handle.strong_count() > 0);
    let oldest = open.drain(..open.len().saturating_sub(left));
    for handle in oldest.filter_map(|handle| handle.upgrade()) {
        *lock(&handle) = None;
    }
}

/// A file that is open only while it is read, so that a plan may hold thousands and other programs
/// may replace it; unless it is [told to stay open](ReadAt::keep_open).
struct HostFile {
    path: PathBuf,
    version: u64,
    stays_open: AtomicBool,
    handle: Arc<Handle>,
}

impl HostFile {
    fn read_from(&self, mut file: &File, offset: u64, buffer: &mut [u8]) -> Result<()> {
        if version(&self.path, &file.metadata()?) != self.version {
            return Err(ErrorKind::Changed.into());
        }
        file.seek(SeekFrom::Start(offset))?;
        Ok(file.read_exact(buffer)?)
    }
}

impl ReadAt for HostFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let shown = self.path.display();
        let mut handle = lock(&self.handle);
        if let Some(file) = &*handle {
            // A drive that was unplugged, or a share that dropped, may be back by the next read.
            let outcome = self.read_from(file, offset, buffer);
            return outcome.inspect_err(|_| *handle = None).at(shown);
        }
        drop(handle);
        let file = File::open(&self.path).at(&shown)?;
        self.read_from(&file, offset, buffer).at(shown)?;
        if self.stays_open.load(Relaxed) {
            let mut open = lock(&OPEN);
            close_oldest(&mut open, MOST_OPEN - 1);
            *lock(&self.handle) = Some(file);
            open.push(Arc::downgrade(&self.handle));
        }
        Ok(())
    }

    fn keep_open(&self) {
        self.stays_open.store(true, Relaxed);
    }
}
