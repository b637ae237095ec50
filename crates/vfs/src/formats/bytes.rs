//! Fields at offsets that came from a file, and so may be anywhere.
#![allow(missing_docs)]

use crate::{Error, Result};

/// Checked access to the fields of a header or table.
pub trait Fields {
    fn range(&self, offset: usize, len: usize) -> Result<&[u8]>;

    /// The bytes from `offset` up to a zero.
    fn c_string(&self, offset: usize) -> Result<&[u8]>;

    fn array<const N: usize>(&self, offset: usize) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.range(offset, N)?);
        Ok(array)
    }

    fn byte(&self, offset: usize) -> Result<u8> {
        self.array(offset).map(u8::from_be_bytes)
    }

    fn be16(&self, offset: usize) -> Result<u16> {
        self.array(offset).map(u16::from_be_bytes)
    }

    fn le16(&self, offset: usize) -> Result<u16> {
        self.array(offset).map(u16::from_le_bytes)
    }

    fn le32(&self, offset: usize) -> Result<u32> {
        self.array(offset).map(u32::from_le_bytes)
    }

    fn le64(&self, offset: usize) -> Result<u64> {
        self.array(offset).map(u64::from_le_bytes)
    }

    fn be64(&self, offset: usize) -> Result<u64> {
        self.array(offset).map(u64::from_be_bytes)
    }

    fn be32(&self, offset: usize) -> Result<u32> {
        self.array(offset).map(u32::from_be_bytes)
    }
}

impl Fields for [u8] {
    fn range(&self, offset: usize, len: usize) -> Result<&[u8]> {
        self.get(offset..).and_then(|rest| rest.get(..len)).ok_or_else(|| {
            Error::malformed(format!(
                "the file is cut off or damaged: {len} bytes are needed at {offset:#x} of a part that has {:#x}",
                self.len()
            ))
        })
    }

    fn c_string(&self, offset: usize) -> Result<&[u8]> {
        let rest = self.get(offset..).unwrap_or_default();
        let end = rest
            .iter()
            .take(crate::limits::PATH_BYTES as usize)
            .position(|byte| *byte == 0);
        end.map(|end| &rest[..end]).ok_or_else(|| {
            Error::malformed(format!(
                "the file is cut off or damaged: the name at {offset:#x} of its table has no end"
            ))
        })
    }
}

/// `value` as a 32-bit field. `what` begins the message if it does not fit.
pub fn fit32(what: &'static str, value: u64) -> Result<u32> {
    crate::limits::check(what, value, u32::MAX.into()).map(|()| value as u32)
}
