//! The traits by which an archive or disc format joins the tree.

use std::collections::BTreeMap;

use levelwright_base::Diagnostic;

use crate::disc::{Console, DiscFormat};
use crate::{Blob, Result, Source};

/// A kind of file that holds other files. Register one with [`Source::with_formats`].
pub trait ContainerFormat: Send + Sync {
    /// Opens `file` if its content is of this format, and gives `None` if it is not.
    ///
    /// Every file of a walk is offered, so decide from a few bytes where that is possible.
    fn open(&self, file: &Blob, place: Place<'_>) -> Result<Option<Box<dyn Container>>>;

    /// Builds a new container of `files` for [`Source::pack`], if `name` has this format's extension.
    fn create(&self, name: &str, files: &[(String, Blob)]) -> Result<Option<Blob>> {
        let _ = (name, files);
        Ok(None)
    }

    /// Builds the archive at `place` from `files`, with any index beside it, if the game reads this
    /// format there. Gives each new file's path and content, the archive first.
    fn create_at(
        &self,
        place: Place<'_>,
        files: &[(String, Blob)],
    ) -> Result<Option<Vec<(String, Blob)>>> {
        let _ = (place, files);
        Ok(None)
    }

    /// What more it can do, if its containers are disc images.
    fn as_disc_format(&self) -> Option<&dyn DiscFormat> {
        None
    }
}

/// An opened archive or disc. It is cached by its source, so it must not keep a [`Source`].
pub trait Container: Send + Sync {
    /// What people call the format: `RARC in Yaz0`.
    fn format(&self) -> &str;

    /// The format without its wrapper or variant: `RARC`. An archive may replace one of its family.
    fn family(&self) -> &str {
        self.format()
    }

    /// Whether it is only compression around one file.
    fn is_wrapper(&self) -> bool {
        false
    }

    /// The console that it is for, if it is a disc.
    fn console(&self) -> Option<Console> {
        None
    }

    /// Everything held. The other methods name a member by its index here.
    fn members(&self) -> &[Member];

    /// A member's bytes, decompressed.
    fn read(&self, index: usize) -> Result<Blob>;

    /// The container's bytes with `edits` made. Untouched members keep their stored bytes.
    fn rebuild(&self, edits: &Edits, place: Place<'_>) -> Result<Rebuilt>;

    /// What is unusual about the container itself, for `check`.
    fn oddities(&self) -> Vec<Diagnostic> {
        Vec::new()
    }

    /// Round-trips the container, whose bytes are `file`, and says how the result differs.
    ///
    /// By default, a rebuild with no edits must give the same bytes, in companion files too.
    fn round_trip(&self, file: &Blob, place: Place<'_>) -> Result<Option<String>> {
        let rebuilt = self.rebuild(&Edits::default(), place)?;
        if let Some(offset) = rebuilt.file.first_difference(file)? {
            return Ok(Some(format!(
                "the rebuilt file differs from byte {offset:#x}"
            )));
        }
        for (path, companion) in &rebuilt.companions {
            if let Some(offset) = companion.first_difference(&place.source.blob(path)?)? {
                return Ok(Some(format!(
                    "the rebuilt {path} differs from byte {offset:#x}"
                )));
            }
        }
        Ok(None)
    }
}

/// Where a container lies, for formats that keep their index in another file.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// A source that holds the container and all around it. During a commit, it shows the
    /// changes made so far.
    pub source: &'a Source,
    /// The container's path in `source`. [`path::parent`](crate::path::parent) and
    /// [`path::join`](crate::path::join) lead from it to its neighbours.
    pub path: &'a str,
}

/// One file or folder of a [`Container`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// Its path in the container, with slashes.
    pub path: String,
    /// Its size in bytes, decompressed if that is known without reading it.
    pub size: u64,
    /// Whether it is a folder. Only empty folders have to be listed.
    pub is_folder: bool,
}

impl Member {
    /// A file.
    pub fn file(path: impl Into<String>, size: u64) -> Self {
        Self {
            path: path.into(),
            size,
            is_folder: false,
        }
    }

    /// A folder.
    pub fn folder(path: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            size: 0,
            is_folder: true,
        }
    }
}

/// What a [`Container::rebuild`] has to change. Contents are given decompressed.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// New contents for existing members, by index. None equals what is there.
    pub replaced: BTreeMap<usize, Blob>,
    /// New members, by path.
    pub added: Vec<(String, Blob)>,
}

/// The outcome of a [`Container::rebuild`].
#[derive(Clone, Debug)]
pub struct Rebuilt {
    pub(crate) file: Blob,
    pub(crate) companions: Vec<(String, Blob)>,
}

impl Rebuilt {
    /// The container's new bytes.
    pub fn new(file: impl Into<Blob>) -> Self {
        Self {
            file: file.into(),
            companions: Vec::new(),
        }
    }

    /// Also writes `path` (in [`Place::source`]) in the same transaction.
    #[must_use]
    pub fn with_companion(mut self, path: impl Into<String>, bytes: impl Into<Blob>) -> Self {
        self.companions.push((path.into(), bytes.into()));
        self
    }
}
