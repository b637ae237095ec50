//! Files that a game holds twice, and reads from one place only.

use levelwright_base::Diagnostic;
use levelwright_core::{Copies, File, Result, Revision};

use crate::games;

/// Both places of a file that is either of the two.
pub(crate) fn copies_of(file: File<'_>) -> Option<Copies> {
    games().iter().find_map(|game| game.0.copies(file))
}

/// The copy that the game reads when it asks for `file`, if that lies elsewhere.
pub(crate) fn instead_of(file: File<'_>) -> Option<String> {
    let served = copies_of(file)?.served;
    (!served.eq_ignore_ascii_case(file.path)).then_some(served)
}

/// Completes a revision of the file that the game reads for `asked`. A hidden copy that was alike is
/// kept so. One that differs may hold someone's work, and is left alone.
pub(crate) fn complete(mut revision: Revision, asked: File<'_>) -> Result<Revision> {
    let (source, Some(Copies { served, hidden })) = (asked.source, copies_of(asked)) else {
        return Ok(revision);
    };
    let is_hidden_asked = hidden.eq_ignore_ascii_case(asked.path);
    let own = source.is_file(&hidden).then(|| source.read(&hidden));
    let own = own.transpose()?;
    let is_alike = match &own {
        Some(own) => *own == source.read(&served)?,
        None => is_hidden_asked,
    };
    if is_alike {
        revision.changes.expect(&hidden, own).repeat_at(&hidden);
    }
    revision.changes.copy_as(asked.path);
    if is_hidden_asked {
        let message = format!("the game reads this file from {}", source.locate(&served));
        let note = Diagnostic::note(Copies::SHADOWED, message);
        revision.warnings.push(note.in_file(asked.path));
    }
    Ok(revision)
}
