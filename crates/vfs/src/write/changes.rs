//! New contents for files, gathered to be written together.

use crate::Blob;

/// New contents for some files of a [`Source`](crate::Source), to be committed together.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub(crate) writes: Vec<Write>,
    pub(crate) expected: Vec<(String, Option<Blob>)>,
    copied_as: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Write {
    pub path: String,
    pub blob: Blob,
    pub label: Label,
}

/// What the maker of a file's new content knows of it, and its bytes may not show.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Its format.
    pub format: Option<&'static str>,
    /// Whether it was made from the file that it replaces.
    pub is_edit: bool,
    /// The codes of errors that it has and the file that it was first dumped from had not.
    pub new_errors: Vec<&'static str>,
}

impl Label {
    /// The label of a file of `format` with some of its fields changed.
    pub fn edit_of(format: &'static str) -> Self {
        Self {
            format: Some(format),
            is_edit: true,
            ..Self::default()
        }
    }
}

impl Changes {
    /// No changes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces or creates the file at `path`, with any folders on the way to it.
    pub fn write(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> &mut Self {
        self.put(path.into(), Blob::from(bytes.into()), Label::default());
        self
    }

    /// Says what is known of the content that is to be written to `path`.
    #[doc(hidden)]
    pub fn label(&mut self, path: &str, label: Label) -> &mut Self {
        if let Some(write) = self.write_to(path) {
            write.label = label;
        }
        self
    }

    pub(crate) fn put(&mut self, path: String, blob: Blob, label: Label) {
        match self.write_to(&path) {
            Some(known) => {
                // An edit to what an earlier write put there is no edit of the stored file.
                let is_edit = known.label.is_edit && label.is_edit;
                let format = label
                    .format
                    .or(known.label.format.filter(|_| label.is_edit));
                known.blob = blob;
                known.label = Label {
                    format,
                    is_edit,
                    ..label
                };
            }
            None => self.writes.push(Write { path, blob, label }),
        }
    }

    fn write_to(&mut self, path: &str) -> Option<&mut Write> {
        let mut writes = self.writes.iter_mut();
        writes.find(|write| write.path.eq_ignore_ascii_case(path))
    }

    /// Makes a commit fail with [`ErrorKind::Changed`](crate::ErrorKind::Changed) unless `path`
    /// still holds `original`, or for `None` is still missing. The first expectation of a path is
    /// the one that counts.
    pub fn expect(&mut self, path: impl Into<String>, original: Option<Vec<u8>>) -> &mut Self {
        self.put_expected(path.into(), original.map(Blob::from));
        self
    }

    fn put_expected(&mut self, path: String, original: Option<Blob>) {
        if !self
            .expected
            .iter()
            .any(|(known, _)| known.eq_ignore_ascii_case(&path))
        {
            self.expected.push((path, original));
        }
    }

    /// Adds `later` to these changes. Its writes win.
    pub fn append(&mut self, later: Changes) -> &mut Self {
        for Write { path, blob, label } in later.writes {
            self.put(path, blob, label);
        }
        for (path, original) in later.expected {
            self.put_expected(path, original);
        }
        self
    }

    /// Makes the first write to `path` as well.
    #[doc(hidden)]
    pub fn repeat_at(&mut self, path: &str) {
        if let Some(Write { blob, label, .. }) = self.writes.first().cloned() {
            self.put(path.to_owned(), blob, label);
        }
    }

    /// Says that the writes are all to one file, which a game holds in several places, and that a
    /// copy of anything less than the whole disc is a copy of the one at `path`.
    #[doc(hidden)]
    pub fn copy_as(&mut self, path: &str) {
        self.copied_as = Some(path.to_owned());
    }

    /// What goes into a copy of the edited file. See [`Self::copy_as`].
    #[cfg(feature = "host")]
    pub(crate) fn for_copy(&self) -> Self {
        let mut copied = self.clone();
        if let Some(path) = &self.copied_as {
            copied.writes.truncate(1);
            copied
                .writes
                .iter_mut()
                .for_each(|it| it.path.clone_from(path));
        }
        copied
    }

    /// Each path to be written and its new contents, in the order of the first write to it.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Blob)> {
        let writes = self.writes.iter();
        writes.map(|write| (write.path.as_str(), &write.blob))
    }

    /// Each path that is [expected](Self::expect) to be unchanged, and what it held.
    #[doc(hidden)]
    pub fn expected(&self) -> &[(String, Option<Blob>)] {
        &self.expected
    }

    /// Whether nothing would be written.
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }
}
