//! What is left of the host in a build without it.

use std::path::Path;

use crate::{Error, Result, Source};

impl Source {
    /// Fails, as there is no host on which to look for `path`.
    #[doc(hidden)]
    pub fn open_outside(&self, path: impl AsRef<Path>) -> Result<(Source, String)> {
        let cause = "files of the computer cannot be opened by name here";
        Err(Error::unsupported(cause).at(path.as_ref().display()))
    }
}
