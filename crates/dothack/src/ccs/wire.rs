//! What the chunks' `binrw` structs share: references, names, and lengths in words.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::{Read, Seek, SeekFrom, Write};

use binrw::{BinRead, BinResult, BinWrite, Endian};
use levelwright_base::binary::{Numbers, ReadError, Reader, write_numbers};
use levelwright_core::Bytes;

use super::name::{Id, Name};

/// What a chunk's bytes depend on: the file's version, and its object table.
#[derive(Default)]
pub(crate) struct Context {
    pub version: u16,
    labels: Vec<Id>,
    /// The inverse of `labels`, which only writing needs.
    rows: OnceCell<HashMap<Id, u32>>,
}

impl Context {
    pub fn new(version: u16, labels: Vec<Id>) -> Self {
        Self {
            version,
            labels,
            rows: OnceCell::new(),
        }
    }

    fn row(&self, id: &Id) -> Option<u32> {
        let invert = || self.labels.iter().cloned().zip(0..).collect();
        let row = self.rows.get_or_init(invert).get(id);
        row.copied().or_else(|| id.dangling_row())
    }
}

/// Stored as the number of its row.
impl BinRead for Id {
    type Args<'a> = &'a Context;

    fn read_options<R: Read + Seek>(input: &mut R, _: Endian, cx: &Context) -> BinResult<Self> {
        let row = u32::read_le(input)?;
        let label = cx.labels.get(row as usize).cloned();
        Ok(label.unwrap_or_else(|| Self::dangling(row)))
    }
}

impl BinWrite for Id {
    type Args<'a> = &'a Context;

    fn write_options<W: Write + Seek>(
        &self,
        out: &mut W,
        _: Endian,
        cx: &Context,
    ) -> BinResult<()> {
        let row = cx.row(self);
        row.ok_or_else(|| refused(format!("`objects` has no row named {self}")))?
            .write_le(out)
    }
}

/// Stored in a field of the given width.
impl BinRead for Name {
    type Args<'a> = (usize,);

    fn read_options<R: Read + Seek>(
        input: &mut R,
        _: Endian,
        (width,): (usize,),
    ) -> BinResult<Self> {
        let mut field = vec![0; width];
        input.read_exact(&mut field)?;
        Ok(Self::from_field(&field))
    }
}

impl BinWrite for Name {
    type Args<'a> = (usize,);

    fn write_options<W: Write + Seek>(
        &self,
        out: &mut W,
        _: Endian,
        (width,): (usize,),
    ) -> BinResult<()> {
        let mut field = self.bytes().to_vec();
        if field.len() > width {
            return Err(refused(format!(
                "the name {self} is longer than {width} bytes"
            )));
        }
        field.resize(width, 0);
        Ok(out.write_all(&field)?)
    }
}

/// The error for values that have no stored form, or bytes that have no meaning.
pub(super) fn refused(reason: impl Into<String>) -> binrw::Error {
    binrw::Error::AssertFail {
        pos: 0,
        message: reason.into(),
    }
}

/// The length of a list, as the file stores it.
pub(super) fn count<T: TryFrom<usize>>(len: usize) -> Result<T, String> {
    T::try_from(len).map_err(|_| format!("{len} entries are too many"))
}

/// Writes a list whose length is stored elsewhere or implied.
pub(super) fn exactly<T: Numbers, List: AsRef<[T]>, W: Write + Seek>(
    needed: usize,
    field: &'static str,
) -> impl Fn(&List, &mut W, Endian, ()) -> BinResult<()> {
    move |list, out, endian, ()| match list.as_ref().len() {
        len if len == needed => write_numbers(list, out, endian, ()),
        len => Err(refused(format!(
            "`{field}` has {len} entries and needs {needed}"
        ))),
    }
}

/// Splits off the next `words` words.
pub(super) fn section<'a>(r: &mut Reader<'a>, words: u32) -> Result<Reader<'a>, ReadError> {
    r.section((words as usize).saturating_mul(4))
}

/// Writes bytes that a size in words will cover.
pub(super) fn write_words(out: &mut impl Write, field: &str, bytes: &Bytes) -> BinResult<()> {
    if !bytes.len().is_multiple_of(4) {
        return Err(refused(format!(
            "`{field}` must be a whole number of 4-byte words"
        )));
    }
    Ok(out.write_all(bytes)?)
}

/// Writes the number of words that `body` writes, plus `excess`, and then the body.
pub(super) fn write_sized<W: Write + Seek>(
    out: &mut W,
    excess: i32,
    body: impl FnOnce(&mut W) -> BinResult<()>,
) -> BinResult<()> {
    let start = out.stream_position()?;
    0u32.write_le(out)?;
    body(out)?;
    let end = out.stream_position()?;
    let words = ((end - start) / 4 - 1) as u32;
    out.seek(SeekFrom::Start(start))?;
    words.wrapping_add_signed(excess).write_le(out)?;
    out.seek(SeekFrom::Start(end))?;
    Ok(())
}

/// Keeps padding and spare fields out of dumps while they are zero.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
