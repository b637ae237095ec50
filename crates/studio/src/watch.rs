//! Noticing files that another program saves.
//!
//! It compares sizes and times instead of asking for events, because that also works on the
//! network drives and WSL folders where hacks are often kept.

use std::collections::VecDeque;
use std::fs::{self, Metadata};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use levelwright::Project;
use levelwright::api::{MOST_FILES_SEARCHED, Workspace};

use crate::shared::Shared;

const SHORTEST_REST: Duration = Duration::from_millis(400);

/// Resting this many times as long as a look took keeps it to a small part of one core.
const REST_PER_LOOK: u32 = 20;

/// Watches for as long as the process runs, but only while a tab is showing.
pub fn start(shared: Shared) {
    let mut known = fingerprint(&shared.snapshot().project);
    thread::spawn(move || {
        loop {
            let start = Instant::now();
            if shared.is_followed() {
                let project = &shared.snapshot().project;
                let found = fingerprint(project);
                if std::mem::replace(&mut known, found) != found {
                    shared.change(Workspace::refresh);
                }
            }
            thread::sleep(SHORTEST_REST.max(start.elapsed() * REST_PER_LOOK));
        }
    });
}

/// A number that changes when any file of the project does.
fn fingerprint(project: &Project) -> u64 {
    let source = project.source();
    // A loose file may lie in the user's home folder, of which only its neighbours matter.
    let is_loose = project.games().is_empty() && source.is_file(project.scope());
    let mut folders = VecDeque::<PathBuf>::new();
    let mut sum = 0_u64;
    let option_files = project.option_files().map(Path::to_owned);
    for root in source.host_roots().into_iter().chain(option_files) {
        match fs::metadata(&root) {
            Ok(file) if file.is_file() => sum = sum.wrapping_add(stamp(&root, &file)),
            _ => folders.push_back(root),
        }
    }
    let mut room = MOST_FILES_SEARCHED;
    while let Some(folder) = folders.pop_front() {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        for entry in entries.take(room) {
            room -= 1;
            match entry.metadata() {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                Ok(file) if !file.is_dir() => sum = sum.wrapping_add(stamp(&entry.path(), &file)),
                Ok(_) if !is_loose => folders.push_back(entry.path()),
                _ => {}
            }
        }
    }
    sum
}

fn stamp(path: &Path, file: &Metadata) -> u64 {
    let mut hasher = DefaultHasher::new();
    (path, file.len(), file.modified().ok()).hash(&mut hasher);
    hasher.finish()
}
