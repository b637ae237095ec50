//! Visiting every file of a project, on all cores if there are threads.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use levelwright_core::{AnyFormat, Error, File, HEAD_LEN, Memo, Recognition, Result};
use levelwright_vfs::limits;

use crate::{Project, games};

/// What a survey found at one path.
pub(crate) enum Found<'a> {
    /// An archive or disc, and the name of its format. Its members follow.
    Container(&'a str),
    /// A file of a known format, and its content.
    Known(&'static AnyFormat, &'a [u8]),
    /// A file of no known format.
    Other,
    /// A file, folder or container that could not be read.
    Unreadable(Error),
}

impl Project {
    /// Calls `visit` for every file in the scope but those of `nested` games, and gives the results
    /// in order of path.
    pub(crate) fn survey<T: Send>(
        &self,
        nested: &[(String, Project)],
        visit: impl Fn(File<'_>, Found<'_>) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.survey_except(nested.iter().map(|(root, _)| root.as_str()), visit)
    }

    /// The same, for every file that is not at or below one of the paths `left_out`.
    pub(crate) fn survey_except<'a, T: Send>(
        &self,
        left_out: impl Iterator<Item = &'a str>,
        visit: impl Fn(File<'_>, Found<'_>) -> T + Sync,
    ) -> Result<Vec<T>> {
        self.survey_up_to(
            limits::WALK,
            left_out.map(str::to_lowercase).collect(),
            visit,
        )
    }

    fn survey_up_to<T: Send>(
        &self,
        most_files: u64,
        left_out: HashSet<String>,
        visit: impl Fn(File<'_>, Found<'_>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let entry = self.source().entry(self.scope())?;
        let survey = Survey {
            project: self,
            left_out,
            visit,
            memo: Memo::default(),
            listed: AtomicU64::new(0),
            most_files,
        };
        let results = if entry.is_folder {
            survey.below(self.scope())
        } else {
            survey.file(self.scope())
        };
        limits::check(
            "the number of files",
            survey.listed.into_inner(),
            most_files,
        )
        .map_err(|error| Error::from(error).in_file(self.source().locate(self.scope())))?;
        Ok(results)
    }
}

struct Survey<'a, V> {
    project: &'a Project,
    /// In lower case.
    left_out: HashSet<String>,
    visit: V,
    memo: Memo,
    /// Files found so far. A few kilobytes of archives, each of which lists the next many times,
    /// can hold billions.
    listed: AtomicU64,
    most_files: u64,
}

impl<T: Send, V: Fn(File<'_>, Found<'_>) -> T + Sync> Survey<'_, V> {
    fn below(&self, folder: &str) -> Vec<T> {
        let source = self.project.source();
        let entries: Vec<_> = source.files(folder).collect();
        self.listed.fetch_add(entries.len() as u64, Relaxed);
        flat_map(entries, |entry| match entry {
            _ if self.listed.load(Relaxed) > self.most_files => Vec::new(),
            Ok(entry) if self.is_left_out(&entry.path) => Vec::new(),
            Ok(entry) => self.file(&entry.path),
            Err(error) => vec![(self.visit)(
                File::new(source, folder),
                Found::Unreadable(error.into()),
            )],
        })
    }

    fn is_left_out(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        let mut ends = path
            .match_indices('/')
            .map(|(at, _)| at)
            .chain([path.len()]);
        ends.any(|end| self.left_out.contains(&path[..end]))
    }

    fn file(&self, path: &str) -> Vec<T> {
        let file = self.project.place(path).with_memo(&self.memo);
        self.try_file(file)
            .unwrap_or_else(|error| vec![(self.visit)(file, Found::Unreadable(error))])
    }

    fn try_file(&self, file: File<'_>) -> Result<Vec<T>> {
        if let Some(format) = file.source.entry(file.path)?.container {
            let mut results = vec![(self.visit)(file, Found::Container(&format))];
            results.append(&mut self.below(file.path));
            return Ok(results);
        }
        let blob = file.source.blob(file.path)?;
        let head = blob.head(HEAD_LEN as u64)?;
        let recognised = || {
            let (format, recognition) = games::recognise(file, &head)?;
            (recognition > Recognition::Guess || self.project.is_scope(file.path)).then_some(format)
        };
        Ok(vec![
            match self.project.named_format(file.path).or_else(recognised) {
                Some(format) => (self.visit)(file, Found::Known(format, &blob.to_vec()?)),
                None => (self.visit)(file, Found::Other),
            },
        ])
    }
}

/// All that `work` gives for `items`, in their order. Calls nest, so a disc of small archives and a
/// disc that is one huge archive both keep every core busy.
#[cfg(feature = "threads")]
fn flat_map<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> Vec<T> + Send + Sync) -> Vec<T> {
    use rayon::prelude::*;
    // One file may take longer than all its neighbours together, so each is a job of its own.
    let jobs = items.into_par_iter().with_max_len(1);
    jobs.flat_map_iter(work).collect()
}

#[cfg(not(feature = "threads"))]
fn flat_map<I, T>(items: Vec<I>, work: impl Fn(I) -> Vec<T>) -> Vec<T> {
    items.into_iter().flat_map(work).collect()
}

#[cfg(test)]
mod tests {
    use levelwright_vfs::{PackOptions, Source};

    use super::*;

    #[test]
    fn the_limit_on_files_counts_those_of_all_nested_archives_together() {
        let folder = tempfile::tempdir().unwrap();
        let (archive, mut bytes) = (folder.path().join("a.arc"), Vec::new());
        for _ in 0..3 {
            let copies = Source::from_memory(["a", "b", "c"].map(|name| (name, bytes.clone())));
            copies
                .pack(&archive, PackOptions::default(), |_, _| ())
                .unwrap();
            bytes = std::fs::read(&archive).unwrap();
        }
        let project = Project::open(&archive).unwrap();
        let visits = AtomicU64::new(0);
        let survey =
            |most| project.survey_up_to(most, HashSet::new(), |_, _| visits.fetch_add(1, Relaxed));
        let refusal = survey(9).unwrap_err().to_string();
        assert!(refusal.contains("past the limit of 9"), "{refusal}");
        assert!(visits.load(Relaxed) <= 10);
        assert_eq!(survey(3 + 9 + 27).unwrap().len(), 40);
    }
}
