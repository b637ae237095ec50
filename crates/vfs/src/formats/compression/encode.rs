//! Compressing with the choices that Nintendo's tool made, so that its bytes come out again.

use super::HEADER;

const WINDOW: usize = 0x1000;
const SHORTEST: usize = 3;
/// From this length on, a copy takes a third byte.
const LONG: usize = 18;
const LONGEST: usize = LONG + 0xFF;
const HASH_BITS: u32 = 15;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
enum Item {
    Literal(u8),
    Copy { distance: usize, len: usize },
}

impl Item {
    /// The two-byte code of a copy, and the single byte of a literal or of a long copy.
    fn encode(self) -> (Option<[u8; 2]>, Option<u8>) {
        match self {
            Self::Literal(byte) => (None, Some(byte)),
            Self::Copy { distance, len } => {
                let nibble = if len < LONG { len - 2 } else { 0 };
                let code = (nibble << 12 | (distance - 1)) as u16;
                (
                    Some(code.to_be_bytes()),
                    len.checked_sub(LONG).map(|extra| extra as u8),
                )
            }
        }
    }

    fn len(self) -> usize {
        match self {
            Self::Literal(_) => 1,
            Self::Copy { len, .. } => len,
        }
    }
}

pub(super) fn yaz0(bytes: &[u8]) -> Vec<u8> {
    let mut out = [*b"Yaz0", (bytes.len() as u32).to_be_bytes(), [0; 4], [0; 4]].concat();
    let mut flags_at = 0;
    for (index, item) in items(bytes).enumerate() {
        if index % 8 == 0 {
            flags_at = out.len();
            out.push(0);
        }
        let (code, byte) = item.encode();
        out[flags_at] |= u8::from(code.is_none()) << (7 - index % 8);
        out.extend(code.into_iter().flatten().chain(byte));
    }
    out
}

pub(super) fn yay0(bytes: &[u8]) -> Vec<u8> {
    let (mut flags, mut copies, mut literals) = (Vec::<u32>::new(), Vec::new(), Vec::new());
    for (index, item) in items(bytes).enumerate() {
        flags.resize(index / 32 + 1, 0);
        let (code, byte) = item.encode();
        flags[index / 32] |= u32::from(code.is_none()) << (31 - index % 32);
        copies.extend(code.into_iter().flatten());
        literals.extend(byte);
    }
    let copies_at = HEADER + flags.len() * 4;
    let header = [bytes.len(), copies_at, copies_at + copies.len()].map(|field| field as u32);
    let words = header.into_iter().chain(flags).flat_map(u32::to_be_bytes);
    b"Yay0"
        .iter()
        .copied()
        .chain(words)
        .chain(copies)
        .chain(literals)
        .collect()
}

/// Takes the longest copy at each place, unless the one a byte later is at least two longer.
fn items(bytes: &[u8]) -> impl Iterator<Item = Item> {
    let mut matcher = Matcher::new(bytes);
    let mut position = 0;
    let mut put_off = None;
    std::iter::from_fn(move || {
        let literal = Item::Literal(*bytes.get(position)?);
        let item = put_off.take().or_else(|| {
            let copy = matcher.longest(position)?;
            put_off = matcher
                .longest(position + 1)
                .filter(|later| later.len() > copy.len() + 1);
            put_off.is_none().then_some(copy)
        });
        let item = item.unwrap_or(literal);
        position += item.len();
        Some(item)
    })
}

/// Chains of the places at which three bytes hash alike, oldest first.
struct Matcher<'a> {
    bytes: &'a [u8],
    /// For each hash, the first place that has not yet been seen to leave the window.
    oldest: Vec<u32>,
    /// For each place, the next with the same hash.
    next: Vec<u32>,
}

fn hash(start: &[u8; SHORTEST]) -> usize {
    (u32::from_be_bytes([0, start[0], start[1], start[2]]).wrapping_mul(0x9E37_79B1)
        >> (32 - HASH_BITS)) as usize
}

impl<'a> Matcher<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let (mut oldest, mut next) = (vec![NONE; 1 << HASH_BITS], vec![NONE; bytes.len()]);
        for (position, start) in bytes.array_windows().enumerate().rev() {
            next[position] = std::mem::replace(&mut oldest[hash(start)], position as u32);
        }
        Self {
            bytes,
            oldest,
            next,
        }
    }

    /// The longest copy for `position`, and of equals the farthest. Positions must not go back.
    fn longest(&mut self, position: usize) -> Option<Item> {
        let wanted = &self.bytes[position..self.bytes.len().min(position + LONGEST)];
        let oldest = &mut self.oldest[hash(wanted.first_chunk()?)];
        while *oldest as usize + WINDOW < position {
            *oldest = self.next[*oldest as usize];
        }
        let (mut best, mut best_len) = (None, SHORTEST - 1);
        let mut start = *oldest as usize;
        while start < position && best_len < wanted.len() {
            // Only a run that also matches one byte past the best can beat it.
            if self.bytes[start + best_len] == wanted[best_len] {
                let len = self.bytes[start..]
                    .iter()
                    .zip(wanted)
                    .take_while(|(a, b)| a == b)
                    .count();
                if len > best_len {
                    (best, best_len) = (
                        Some(Item::Copy {
                            distance: position - start,
                            len,
                        }),
                        len,
                    );
                }
            }
            start = self.next[start] as usize;
        }
        best
    }
}
