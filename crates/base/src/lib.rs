//! The plumbing under the other crates, one of each kind. It knows no game and no file system.
//!
//! | To | Use |
//! | --- | --- |
//! | Tell the user something about a file | [`Diagnostic`] |
//! | Say what to do, in words that suit every front | [`Advice`], [`Remedy`] |
//! | Answer a mistyped name | [`UnknownName`], [`nearest`] |
//! | Turn bytes into text, and back | [`text`] |
//! | Sort or group a list | [`order`] |
//! | Read a binary file | [`binary::Reader`] |

pub mod binary;
mod diagnostic;
mod names;
pub mod order;
mod remedy;
pub mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use names::{UnknownName, did_you_mean, edit_distance, first_few, nearest, plain_name};
pub use remedy::{Advice, Remedy};
