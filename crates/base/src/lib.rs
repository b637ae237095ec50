//! The plumbing under the other crates, one of each kind. It knows no game and no file system.
//!
//! | To | Use |
//! | --- | --- |
//! | Tell the user something about a file | [`Diagnostic`] |
//! | Answer a mistyped name | [`UnknownName`], [`nearest`] |
//! | Turn bytes into text, and back | [`text`] |
//! | Read a binary file | [`binary::Reader`] |

pub mod binary;
mod diagnostic;
mod names;
pub mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use names::{UnknownName, did_you_mean, edit_distance, first_few, nearest, plain_name};
