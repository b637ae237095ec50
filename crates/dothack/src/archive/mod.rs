//! `DATA.BIN`: gzip members, each at the start of a sector, with no directory of its own.

mod gzip;
pub(crate) mod index;
mod listing;

use levelwright_vfs::{
    Blob, Container, ContainerFormat, Edits, Error, Member, Place, Rebuilt, Result, limits, path,
};

pub(crate) use self::gzip::deflate;
use self::index::{Change, Index};
use crate::boot::Boot;

pub(crate) const SECTOR: u64 = 2048;

/// Why an archive with no executable near it is not changed.
pub(crate) const NO_EXECUTABLE: &str = "the game finds this archive's members through an index in its executable, \
    which must change too and is not beside it; edit the whole disc or its extracted folder, or a member that you `extract`";

/// Whether `file` opens with a member like `town01.cmp`.
pub(crate) fn sniff(file: &Blob) -> bool {
    file.head(128).is_ok_and(|head| {
        gzip::name(&head).is_some_and(|name| path::extension(name).eq_ignore_ascii_case("cmp"))
    })
}

pub(crate) struct ArchiveFormat;

impl ContainerFormat for ArchiveFormat {
    fn open(&self, file: &Blob, _: Place<'_>) -> Result<Option<Box<dyn Container>>> {
        Ok(Archive::open(file)?.map(|archive| Box::new(archive) as _))
    }
}

pub(crate) struct Archive {
    file: Blob,
    members: Vec<Member>,
    /// Where each member starts.
    offsets: Vec<u64>,
}

impl Archive {
    pub fn open(file: &Blob) -> Result<Option<Self>> {
        if !sniff(file) {
            return Ok(None);
        }
        let (offsets, members) = listing::list(file)?.into_iter().unzip();
        Ok(Some(Self {
            file: file.clone(),
            members,
            offsets,
        }))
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
        let mut stream =
            deflate(&self.members[index].path, &content.to_vec()?).map_err(Error::malformed)?;
        // The old time stamp and system byte stay.
        self.file.read_into(offset, &mut stream[..10])?;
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
        ".hack DATA.BIN"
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
