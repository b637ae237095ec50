//! The game's big-endian streams: numbers, counted lists, strings and ids.

use std::io::{Read, Seek};

use binrw::{BinRead, BinResult, Endian};
use levelwright_base::binary::{Record, list, numbers};
use levelwright_core::{Error, Result, Text};
use serde::{Deserialize, Serialize};

/// More trailing zeros than this count as text, so that a length never asks for much memory.
const MOST_PADDING: usize = 255;

/// A string, whose stored length includes padding that cannot be derived from the text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StrJson", into = "StrJson")]
pub struct Str {
    pub text: Text,
    /// The stored length, unless it is the text's rounded up to a multiple of 4.
    pub length: Option<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected text in quotes, or {\"text\": …, \"length\": …}"
)]
enum StrJson {
    Padded { text: Text, length: usize },
    Plain(Text),
}

impl From<StrJson> for Str {
    fn from(json: StrJson) -> Self {
        match json {
            StrJson::Padded { text, length } => Self {
                text,
                length: Some(length),
            },
            StrJson::Plain(text) => Self::new(text),
        }
    }
}

impl From<Str> for StrJson {
    fn from(Str { text, length }: Str) -> Self {
        match length {
            Some(length) => Self::Padded { text, length },
            None => Self::Plain(text),
        }
    }
}

impl Str {
    pub fn new(text: Text) -> Self {
        Self { text, length: None }
    }

    /// How many bytes it takes after its length. A kept length gives way to a text that outgrew it.
    pub fn stored_len(&self) -> usize {
        let len = self.text.len();
        let kept = self
            .length
            .filter(|length| (len..=len + MOST_PADDING).contains(length));
        kept.unwrap_or(len.next_multiple_of(4))
    }
}

fn without_padding(bytes: &[u8]) -> Text {
    let zeros = bytes
        .iter()
        .rev()
        .take(MOST_PADDING)
        .take_while(|&&byte| byte == 0)
        .count();
    bytes[..bytes.len() - zeros].into()
}

impl BinRead for Str {
    type Args<'a> = ();

    fn read_options<R: Read + Seek>(input: &mut R, endian: Endian, (): ()) -> BinResult<Self> {
        let length = u32::read_be(input)?;
        let field: Vec<u8> = numbers(length)(input, endian, ())?;
        let text = without_padding(&field);
        let length = (field.len() != text.len().next_multiple_of(4)).then_some(field.len());
        Ok(Self { text, length })
    }
}

/// Text in a field of fixed width.
pub fn padded<const WIDTH: usize>(stored: [u8; WIDTH]) -> Text {
    without_padding(&stored)
}

/// Four characters, stored in reverse.
pub fn id(stored: u32) -> Text {
    padded(stored.to_le_bytes())
}

/// A count and that many records, for `parse_with`.
pub fn counted<T: Record, R: Read + Seek>(
    input: &mut R,
    endian: Endian,
    (): (),
) -> BinResult<Vec<T>> {
    let count = u32::read_be(input)?;
    list(count)(input, endian, ())
}

/// Writes a stream, and refuses what does not fit its field.
#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.extend_from_slice(bytes.as_ref());
    }

    pub fn i32(&mut self, value: i32) {
        self.bytes(value.to_be_bytes());
    }

    pub fn floats(&mut self, values: &[f32]) {
        values
            .iter()
            .for_each(|value| self.bytes(value.to_be_bytes()));
    }

    pub fn count(&mut self, count: usize) -> Result<()> {
        let count =
            u32::try_from(count).map_err(|_| Error::refused("it is too long for the game"))?;
        self.bytes(count.to_be_bytes());
        Ok(())
    }

    pub fn text(&mut self, text: &Text, width: usize) -> Result<()> {
        let padding = width.checked_sub(text.len());
        let padding = padding
            .ok_or_else(|| Error::refused(format!("`{text}` is longer than {width} bytes")))?;
        self.bytes(&text.0);
        self.0.extend(std::iter::repeat_n(0, padding));
        Ok(())
    }

    pub fn id(&mut self, field: &str, id: &Text) -> Result<()> {
        let start = self.0.len();
        self.text(id, 4).map_err(|error| error.at_field(field))?;
        self.0[start..].reverse();
        Ok(())
    }

    pub fn string(&mut self, string: &Str) -> Result<()> {
        self.count(string.stored_len())?;
        self.text(&string.text, string.stored_len())
    }
}
