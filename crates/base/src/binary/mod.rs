//! Binary files. A `binrw` struct mirrors the bytes, and a [`Reader`] says where it lies.
//!
//! Offsets and counts come from the file, so none is trusted: a false one is a quick
//! [`ReadError`], never a panic or a large allocation.
//!
//! ```
//! use binrw::binread;
//! use levelwright_base::binary::{Reader, numbers};
//!
//! #[binread]
//! struct Outline {
//!     #[br(temp)]
//!     count: u32,
//!     #[br(parse_with = numbers(count))]
//!     points: Vec<[i16; 2]>,
//! }
//!
//! let file = Reader::big(&[0, 0, 0, 4, 0, 0, 0, 1, 0, 7, 0, 9]);
//! let start: u32 = file.get(0)?;
//! let outline: Outline = file.named("the outline").get(start as usize)?;
//! assert_eq!(outline.points, [[7, 9]]);
//! # Ok::<(), levelwright_base::binary::ReadError>(())
//! ```

mod lists;
mod reader;

pub use lists::{Numbers, array, list, numbers, write_numbers};
pub use reader::{ReadError, Reader, Record};
