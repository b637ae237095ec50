//! Bounds-checked reading of files that are made of offsets to tables.

use std::io::Cursor;

use binrw::{BinRead, BinReaderExt};

use super::GraphicsError;

/// Big-endian bytes from some offset to the end of their file or section.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub bytes: &'a [u8],
    /// What they hold, for the error when they run out.
    what: &'static str,
}

impl<'a> Table<'a> {
    pub fn new(bytes: &'a [u8], what: &'static str) -> Self {
        Self { bytes, what }
    }

    /// The value at a byte offset.
    pub fn at<T>(self, offset: usize) -> Result<T, GraphicsError>
    where
        T: for<'b> BinRead<Args<'b> = ()>,
    {
        let mut rest = Cursor::new(self.skip(offset).bytes);
        rest.read_be()
            .map_err(|_| GraphicsError::CutShort(self.what))
    }

    /// An entry of a table of plain numbers, or of arrays of them.
    pub fn entry<T>(self, index: impl Into<usize>) -> Result<T, GraphicsError>
    where
        T: for<'b> BinRead<Args<'b> = ()>,
    {
        self.at(index.into().saturating_mul(size_of::<T>()))
    }

    /// What follows an offset; nothing, if that is past the end.
    pub fn skip(self, offset: usize) -> Self {
        Self::new(self.bytes.get(offset..).unwrap_or_default(), self.what)
    }

    /// Exactly this many bytes.
    pub fn take(self, length: usize) -> Result<&'a [u8], GraphicsError> {
        let bytes = self.bytes.get(..length);
        bytes.ok_or(GraphicsError::CutShort(self.what))
    }

    /// The table that the word at `offset` points to. It is empty if the word is 0.
    pub fn follow(self, offset: usize, what: &'static str) -> Result<Self, GraphicsError> {
        Ok(match self.at::<u32>(offset)? {
            0 => Self::new(&[], what),
            start => Self::new(self.skip(start as usize).bytes, what),
        })
    }
}
