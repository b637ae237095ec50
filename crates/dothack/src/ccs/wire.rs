//! Little-endian reading and writing, with rows of the object table turned into labels.

use std::collections::HashMap;

use super::CcsError;
use super::name::{Id, Name};

pub(super) type Result<T> = std::result::Result<T, CcsError>;

/// How many entries get their room before they are read.
const SHORT_LIST: usize = 256;

/// A value with one stored form.
pub(super) trait Wire: Sized {
    fn read(r: &mut Reader<'_>) -> Result<Self>;
    fn write(&self, w: &mut Writer) -> Result<()>;
}

#[derive(Clone)]
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    /// Where `rest` starts in the file.
    pub offset: usize,
    pub version: u16,
    pub labels: &'a [Id],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: bytes,
            offset: 0,
            version: 0,
            labels: &[],
        }
    }

    pub fn get<T: Wire>(&mut self) -> Result<T> {
        T::read(self)
    }

    pub fn get_if<T: Wire>(&mut self, stored: bool) -> Result<Option<T>> {
        stored.then(|| self.get()).transpose()
    }

    /// Grows as it reads, so a false count costs no more memory than the file has bytes.
    pub fn list<T: Wire>(&mut self, count: u32) -> Result<Vec<T>> {
        self.repeat(count, Self::get)
    }

    /// Like [`Self::list`], for entries that are read in another way.
    pub fn repeat<T>(
        &mut self,
        count: u32,
        read: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut entries = Vec::with_capacity((count as usize).min(SHORT_LIST));
        for _ in 0..count {
            entries.push(read(self)?);
        }
        entries.shrink_to_fit();
        Ok(entries)
    }

    /// A list that follows its 32-bit length.
    pub fn counted<T: Wire>(&mut self) -> Result<Vec<T>> {
        let count = self.get()?;
        self.list(count)
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(len).ok_or(CcsError::CutOff {
            offset: self.offset,
        })?;
        self.rest = rest;
        self.offset += len;
        Ok(taken)
    }

    pub fn words(&mut self, count: u32) -> Result<&'a [u8]> {
        self.bytes((count as usize).saturating_mul(4))
    }

    /// Splits off the next `count` words.
    pub fn section(&mut self, count: u32) -> Result<Self> {
        let offset = self.offset;
        Ok(Self {
            rest: self.words(count)?,
            offset,
            ..*self
        })
    }

    pub fn name(&mut self, width: usize) -> Result<Name> {
        self.bytes(width).map(Name::from_field)
    }

    /// The two bytes that follow an odd number of 6-byte positions.
    pub fn padding(&mut self) -> Result<u16> {
        Ok(self.get_if(!self.offset.is_multiple_of(4))?.unwrap_or(0))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

pub(super) struct Writer {
    pub bytes: Vec<u8>,
    pub version: u16,
    rows: HashMap<Id, u32>,
}

impl Writer {
    pub fn new(version: u16, labels: Vec<Id>) -> Self {
        Self {
            bytes: Vec::new(),
            version,
            rows: labels.into_iter().zip(0..).collect(),
        }
    }

    pub fn put(&mut self, value: &impl Wire) -> Result<()> {
        value.write(self)
    }

    /// Writes a reference that older versions have no room for.
    pub fn put_since(&mut self, version: u16, field: &str, id: &Id) -> Result<()> {
        if self.version >= version {
            self.put(id)
        } else if id.is_none() {
            Ok(())
        } else {
            Err(CcsError::invalid(format!(
                "`{field}` must be null before version {version:#x}"
            )))
        }
    }

    pub fn list(&mut self, values: &[impl Wire]) -> Result<()> {
        values.iter().try_for_each(|value| self.put(value))
    }

    /// Writes a list whose length is stored elsewhere or implied.
    pub fn exactly(&mut self, count: usize, field: &str, values: &[impl Wire]) -> Result<()> {
        if values.len() != count {
            return Err(CcsError::invalid(format!(
                "`{field}` has {} entries and needs {count}",
                values.len()
            )));
        }
        self.list(values)
    }

    pub fn count<T: Wire + TryFrom<usize>>(&mut self, count: usize) -> Result<()> {
        let count = T::try_from(count)
            .map_err(|_| CcsError::invalid(format!("{count} entries are too many")))?;
        self.put(&count)
    }

    pub fn counted(&mut self, values: &[impl Wire]) -> Result<()> {
        self.count::<u32>(values.len())?;
        self.list(values)
    }

    pub fn words(&mut self, field: &str, bytes: &[u8]) -> Result<()> {
        if !bytes.len().is_multiple_of(4) {
            return Err(CcsError::invalid(format!(
                "`{field}` must be a whole number of 4-byte words"
            )));
        }
        self.bytes.extend(bytes);
        Ok(())
    }

    pub fn name(&mut self, name: &Name, width: usize) -> Result<()> {
        let bytes = name.bytes();
        if bytes.len() > width {
            return Err(CcsError::invalid(format!(
                "the name {name} is longer than {width} bytes"
            )));
        }
        self.bytes.extend(
            bytes
                .iter()
                .copied()
                .chain(std::iter::repeat(0))
                .take(width),
        );
        Ok(())
    }

    pub fn padding(&mut self, padding: u16) -> Result<()> {
        if self.bytes.len().is_multiple_of(4) {
            Ok(())
        } else {
            self.put(&padding)
        }
    }

    /// Writes the number of words that `body` writes, plus `excess`, and then the body.
    pub fn sized(&mut self, excess: i32, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let at = self.bytes.len();
        self.put(&0u32)?;
        body(self)?;
        let words = ((self.bytes.len() - at) / 4 - 1) as u32;
        self.bytes[at..at + 4].copy_from_slice(&words.wrapping_add_signed(excess).to_le_bytes());
        Ok(())
    }
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Wire for $int {
            fn read(r: &mut Reader<'_>) -> Result<Self> {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(r.bytes(size_of::<Self>())?);
                Ok(Self::from_le_bytes(bytes))
            }

            fn write(&self, w: &mut Writer) -> Result<()> {
                w.bytes.extend(self.to_le_bytes());
                Ok(())
            }
        }
    )*};
}
integers!(u8, i8, u16, i16, u32, i32);

impl Wire for f32 {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        r.get().map(Self::from_bits)
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.to_bits())
    }
}

impl Wire for Id {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let row: u32 = r.get()?;
        Ok(r.labels
            .get(row as usize)
            .cloned()
            .unwrap_or_else(|| Self::dangling(row)))
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        let row = w.rows.get(self).copied().or_else(|| self.dangling_row());
        w.put(&row.ok_or_else(|| CcsError::invalid(format!("`objects` has no row named {self}")))?)
    }
}

impl<T: Wire + Default + Copy, const N: usize> Wire for [T; N] {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        let mut values = [T::default(); N];
        for value in &mut values {
            *value = r.get()?;
        }
        Ok(values)
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.list(self)
    }
}

impl<T: Wire> Wire for Box<T> {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        r.get().map(Self::new)
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        T::write(self, w)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn read(r: &mut Reader<'_>) -> Result<Self> {
        Ok((r.get()?, r.get()?))
    }

    fn write(&self, w: &mut Writer) -> Result<()> {
        w.put(&self.0)?;
        w.put(&self.1)
    }
}

/// Declares a struct whose fields are stored one after another, in the order written.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name { $($(#[$attribute])* pub $field: $type,)* }

        impl Wire for $name {
            fn read(r: &mut Reader<'_>) -> Result<Self> {
                Ok(Self { $($field: r.get()?,)* })
            }

            fn write(&self, w: &mut Writer) -> Result<()> {
                $(w.put(&self.$field)?;)*
                Ok(())
            }
        }
    };
}
pub(super) use record;

/// Keeps padding and spare fields out of dumps while they are zero.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
