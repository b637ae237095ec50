//! `DATA.BIN`: gzip members, each at the start of a sector, with no directory of its own.

mod gzip;
pub(crate) mod index;
mod listing;

use levelwright_vfs::{
    Blob, Container, ContainerFormat, Edits, Error, Member, Place, Rebuilt, Result, Source, limits,
    path,
};

pub(crate) use self::gzip::{deflate, is_gzip};
use self::index::{Change, Index};
use crate::boot::Boot;
use crate::disc::{ARCHIVE, is_scene_name};

pub(crate) const SECTOR: u64 = 2048;
pub(crate) const FORMAT: &str = ".hack DATA.BIN";

/// Why an archive with no executable near it is not changed.
pub(crate) const NO_EXECUTABLE: &str = "the game finds this archive's members through an index in its executable, \
    which must change too and is not beside it; edit the whole disc or its extracted folder, or extract the member and edit that";

/// Whether `file` opens with a scene file in a gzip stream.
pub(crate) fn sniff(file: &Blob) -> bool {
    file.head(SECTOR)
        .is_ok_and(|head| gzip::member_name(&head).is_some_and(|name| is_scene_name(&name)))
}

pub(crate) struct ArchiveFormat;

impl ContainerFormat for ArchiveFormat {
    fn open(&self, file: &Blob, place: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        Ok(Archive::open(file, place.source, place.path)?.map(|archive| Box::new(archive) as _))
    }
}

pub(crate) struct Archive {
    file: Blob,
    members: Vec<Member>,
    /// Where each member starts.
    offsets: Vec<u64>,
}

impl Archive {
    /// `file` lies at `path` in `source`.
    pub fn open(file: &Blob, source: &Source, path: &str) -> Result<Option<Self>> {
        if !sniff(file) {
            return Ok(None);
        }
        let (offsets, members) = listing::list(file)?.into_iter().unzip();
        let mut archive = Self {
            file: file.clone(),
            members,
            offsets,
        };
        // A member that was cut out of the archive is a compressed file like any other.
        if archive.members.len() == 1
            && !path::name(path).eq_ignore_ascii_case(path::name(ARCHIVE))
            && archive.inflate(0).is_ok()
        {
            return Ok(None);
        }
        archive.name_by_index(source, path);
        Ok(Some(archive))
    }

    /// The name in a member's gzip header.
    fn stated_name(&self, index: usize) -> Option<String> {
        let head = self
            .between(self.offsets[index], self.file.len())
            .ok()?
            .head(128)
            .ok()?;
        gzip::name(&head).map(str::to_owned)
    }

    /// The game goes by its index alone, so that names each member whose gzip header does not.
    fn name_by_index(&mut self, source: &Source, path: &str) -> Option<()> {
        let is_unnamed =
            |at: &usize| self.stated_name(*at).as_ref() != Some(&self.members[*at].path);
        let unnamed: Vec<_> = (0..self.members.len()).filter(is_unnamed).collect();
        unnamed.first()?;
        let executable = source
            .read(&Boot::near(source, path::parent(path))?.path)
            .ok()?;
        for record in Index::find(&executable, self)?.records() {
            if let Some(at) = record
                .member(self)
                .filter(|at| unnamed.binary_search(at).is_ok())
                && record.has_its_sizes(self)
            {
                self.members[at].path =
                    format!("{}.cmp", path::stem(&record.name).to_ascii_lowercase());
            }
        }
        Some(())
    }

    fn between(&self, start: u64, end: u64) -> Result<Blob> {
        self.file.slice(start, end.saturating_sub(start))
    }

    fn inflate(&self, index: usize) -> Result<(Vec<u8>, u64)> {
        gzip::inflate(&self.between(self.offsets[index], self.file.len())?)
    }

    /// Where the sectors of a member end, going by its stream where that can be read.
    fn slot_end(&self, index: usize) -> u64 {
        let stream_end = self.offsets[index] + self.inflate(index).map_or(1, |(_, stored)| stored);
        self.offsets[index..]
            .iter()
            .copied()
            .find(|&next| next >= stream_end)
            .unwrap_or(self.file.len())
    }

    /// A member's new sectors. It keeps the ones that it had, so that later members move only if they must.
    fn restore(&self, index: usize, content: &Blob) -> Result<(Vec<u8>, Change)> {
        limits::check(
            "the inflated size of a member",
            content.len(),
            gzip::MAX_INFLATED,
        )?;
        let (offset, old_end) = (self.offsets[index], self.slot_end(index));
        let mut stream = deflate(self.stated_name(index).as_deref(), &content.to_vec()?)
            .map_err(Error::malformed)?;
        // The old time stamp and system byte stay.
        self.file.read_into(offset + 4, &mut stream[4..10])?;
        let stored = stream.len() as u64;
        let slot = stored.next_multiple_of(SECTOR).max(old_end - offset);
        stream.resize(slot as usize, 0);
        Ok((
            stream,
            Change {
                offset,
                old_end,
                growth: offset + slot - old_end,
                stored,
                inflated: content.len(),
            },
        ))
    }

    /// The executable with its index brought up to date.
    fn reindex(&self, changes: &[Change], place: Place<'_>) -> Result<(String, Vec<u8>)> {
        let boot = Boot::near(place.source, path::parent(place.path))
            .ok_or_else(|| Error::unsupported(NO_EXECUTABLE))?;
        let refuse = |cause: &dyn std::fmt::Display| {
            let name = path::name(&boot.path);
            Error::unsupported(format!(
                "the index in {name} must change with this archive, but {cause}; nothing was written"
            ))
        };
        let mut bytes = place
            .source
            .read(&boot.path)
            .map_err(|cause| refuse(&format!("it cannot be read ({cause})")))?;
        let index = Index::find(&bytes, self)
            .ok_or_else(|| refuse(&"none that lists these members was found there"))?;
        index
            .update(&mut bytes, changes)
            .map_err(|cause| refuse(&cause))?;
        Ok((boot.path, bytes))
    }
}

impl Container for Archive {
    fn format(&self) -> &str {
        FORMAT
    }

    fn members(&self) -> &[Member] {
        &self.members
    }

    fn read(&self, index: usize) -> Result<Blob> {
        Ok(self.inflate(index)?.0.into())
    }

    fn rebuild(&self, edits: &Edits, place: Place<'_>) -> Result<Rebuilt> {
        if let Some((name, _)) = edits.added.first() {
            return Err(Error::unsupported(format!(
                "{name} cannot be added: the game's index has no room for new members; replace one instead"
            )));
        }
        let (mut parts, mut changes, mut done) = (Vec::new(), Vec::new(), 0);
        for (&index, content) in &edits.replaced {
            let (sectors, change) = self.restore(index, content)?;
            parts.extend([self.between(done, change.offset)?, sectors.into()]);
            done = change.old_end;
            changes.push(change);
        }
        parts.push(self.between(done, self.file.len())?);
        let rebuilt = Rebuilt::new(Blob::concat(parts));
        if changes.is_empty() {
            return Ok(rebuilt);
        }
        let (path, executable) = self.reindex(&changes, place)?;
        Ok(rebuilt.with_companion(path, executable))
    }
}
