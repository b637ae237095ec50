//! Bytes that are read only when asked for.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex};
use std::{fmt, ops::Range};

use levelwright_base::order::Order;

use crate::{Error, Result, limits, lock};

/// How much is held at a time while a blob is streamed.
const CHUNK: u64 = 1 << 20;

/// Whatever stands behind a [`Blob`]. It is asked only for bytes within the blob's length.
pub trait ReadAt: Send + Sync {
    /// Fills all of `buffer` with the bytes from `offset`.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()>;

    /// Says that many reads will follow, so that a file is best not opened anew for each.
    #[doc(hidden)]
    fn keep_open(&self) {}
}

/// A run of bytes in memory, in a file, or inside a disc image; cheap to clone, slice and join.
///
/// A rebuilt container is usually a [`Blob::concat`] of new bytes and slices of the old one, so
/// that a disc is rewritten without ever being in memory.
#[derive(Clone)]
pub struct Blob {
    store: Arc<dyn ReadAt>,
    start: u64,
    len: u64,
}

impl Blob {
    /// The first `len` bytes of `store`.
    pub fn new(store: impl ReadAt + 'static, len: u64) -> Self {
        Self {
            store: Arc::new(store),
            start: 0,
            len,
        }
    }

    /// `len` zero bytes, which take no memory.
    #[doc(hidden)]
    pub fn zeros(len: u64) -> Self {
        Self::new(Zeros, len)
    }

    /// The parts one after another.
    #[doc(hidden)]
    pub fn concat(parts: impl IntoIterator<Item = Blob>) -> Self {
        let mut len = 0_u64;
        let mut placed = Vec::new();
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            let start = len;
            len = len.saturating_add(part.len);
            placed.push((start, part));
        }
        Self::new(Joined(placed), len)
    }

    /// These bytes with each patch written at its offset, and zeros up to one that is past the end.
    #[doc(hidden)]
    pub fn patched(&self, patches: impl IntoIterator<Item = (u64, Blob)>) -> Result<Blob> {
        let mut patches: Vec<_> = patches.into_iter().collect();
        patches.order_by_key(|(offset, patch)| (*offset, patch.len));
        let (mut parts, mut end) = (Vec::new(), 0);
        for (offset, patch) in patches {
            let gap = offset
                .checked_sub(end)
                .ok_or_else(|| Error::malformed("parts of the disc overlap"))?;
            let kept = self.clip(end..offset);
            end = offset + patch.len;
            parts.extend([kept.clone(), Self::zeros(gap - kept.len), patch]);
        }
        parts.push(self.clip(end..self.len));
        Ok(Self::concat(parts))
    }

    /// The same bytes, telling `progress` where each read ends and how many there are in all.
    pub(crate) fn observed(self, progress: impl Fn(u64, u64) + Send + Sync + 'static) -> Blob {
        let len = self.len;
        Self::new(Observed(self, progress), len)
    }

    /// See [`ReadAt::keep_open`].
    #[doc(hidden)]
    pub fn keep_open(&self) {
        self.store.keep_open();
    }

    /// The number of bytes.
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `len` bytes from `offset`, still unread. Fails if they are not all there.
    pub fn slice(&self, offset: u64, len: u64) -> Result<Blob> {
        if offset > self.len || len > self.len - offset {
            return Err(Error::malformed(format!(
                "the file is cut off: {len} bytes are needed at {offset:#x}, but it ends at {:#x}",
                self.len
            )));
        }
        Ok(Self {
            store: self.store.clone(),
            start: self.start + offset,
            len,
        })
    }

    /// As much of `range` as there is.
    #[doc(hidden)]
    pub fn clip(&self, range: Range<u64>) -> Blob {
        let start = range.start.min(self.len);
        let len = range.end.clamp(start, self.len) - start;
        Self {
            store: self.store.clone(),
            start: self.start + start,
            len,
        }
    }

    /// Fills `buffer` from `offset`.
    pub fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let part = self.slice(offset, buffer.len() as u64)?;
        part.store.read_at(part.start, buffer)
    }

    /// Reads `len` bytes from `offset`.
    pub fn read(&self, offset: u64, len: u64) -> Result<Vec<u8>> {
        self.slice(offset, len)?.to_vec()
    }

    /// Reads the first `len` bytes, or all of them if there are fewer.
    pub fn head(&self, len: u64) -> Result<Vec<u8>> {
        self.clip(0..len).to_vec()
    }

    /// Reads everything, up to [`limits::FILE_BYTES`].
    pub fn to_vec(&self) -> Result<Vec<u8>> {
        limits::check("the file's size in bytes", self.len, limits::FILE_BYTES)?;
        let mut bytes = vec![0; self.len as usize];
        self.read_into(0, &mut bytes)?;
        Ok(bytes)
    }

    /// A stream over the bytes. It is not buffered.
    pub fn reader(&self) -> impl Read + Seek + Clone + Send + Sync + use<> {
        Reader {
            blob: self.clone(),
            position: 0,
        }
    }

    /// The bytes in order, a mebibyte at a time.
    #[doc(hidden)]
    pub fn chunks(&self) -> impl Iterator<Item = Result<Vec<u8>>> {
        (0..self.len.div_ceil(CHUNK))
            .map(|index| self.clip(index * CHUNK..(index + 1) * CHUNK).to_vec())
    }

    pub(crate) fn write_to(&self, out: &mut impl Write) -> Result<()> {
        self.chunks()
            .try_for_each(|chunk| Ok(out.write_all(&chunk?)?))
    }

    /// The offset of the first byte that differs, or at which only one of the two ends.
    pub(crate) fn first_difference(&self, other: &Blob) -> Result<Option<u64>> {
        let mut offset = 0;
        for (ours, theirs) in self.chunks().zip(other.chunks()) {
            let (ours, theirs) = (ours?, theirs?);
            if ours != theirs {
                let same = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
                return Ok(Some(offset + same as u64));
            }
            offset += ours.len() as u64;
        }
        Ok((self.len != other.len).then_some(offset))
    }

    /// Whether one is a clone of the other. It reads nothing.
    #[doc(hidden)]
    pub fn is_clone_of(&self, other: &Blob) -> bool {
        Arc::ptr_eq(&self.store, &other.store) && (self.start, self.len) == (other.start, other.len)
    }

    /// Whether the two hold the same bytes.
    pub fn same_as(&self, other: &Blob) -> Result<bool> {
        Ok(self.len == other.len && self.first_difference(other)?.is_none())
    }
}

impl fmt::Debug for Blob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blob({} bytes)", self.len)
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        let len = bytes.len() as u64;
        Self::new(bytes, len)
    }
}

impl From<&[u8]> for Blob {
    fn from(bytes: &[u8]) -> Self {
        bytes.to_vec().into()
    }
}

impl ReadAt for Vec<u8> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

impl<R: Read + Seek + Send> ReadAt for Mutex<R> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let mut stream = lock(self);
        stream.seek(SeekFrom::Start(offset))?;
        Ok(stream.read_exact(buffer)?)
    }
}

struct Observed<F>(Blob, F);

impl<F: Fn(u64, u64) + Send + Sync> ReadAt for Observed<F> {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.1(offset + buffer.len() as u64, self.0.len);
        self.0.read_into(offset, buffer)
    }
}

struct Zeros;

impl ReadAt for Zeros {
    fn read_at(&self, _: u64, buffer: &mut [u8]) -> Result<()> {
        buffer.fill(0);
        Ok(())
    }
}

/// Parts, each with the offset at which it starts.
struct Joined(Vec<(u64, Blob)>);

impl ReadAt for Joined {
    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> Result<()> {
        let first = self
            .0
            .partition_point(|(start, part)| start + part.len <= offset);
        for (start, part) in &self.0[first..] {
            if buffer.is_empty() {
                break;
            }
            let within = offset - start;
            let count = (part.len - within).min(buffer.len() as u64);
            let (now, later) = buffer.split_at_mut(count as usize);
            part.read_into(within, now)?;
            offset += count;
            buffer = later;
        }
        Ok(())
    }
}

#[derive(Clone)]
struct Reader {
    blob: Blob,
    position: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let part = self
            .blob
            .clip(self.position..self.position.saturating_add(buffer.len() as u64));
        part.read_into(0, &mut buffer[..part.len as usize])
            .map_err(io::Error::other)?;
        self.position += part.len;
        Ok(part.len as usize)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(delta) => self.blob.len.checked_add_signed(delta),
            SeekFrom::Current(delta) => self.position.checked_add_signed(delta),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
