//! Files that a game holds twice, and reads from one place only.

use levelwright_base::Diagnostic;
use levelwright_core::{File, Result, Revision};
use levelwright_vfs::Changes;

use crate::games;

/// The copy that the game reads when it asks for `file`, if that lies elsewhere.
pub(crate) fn copy_of(file: File<'_>) -> Option<String> {
    games().iter().find_map(|game| game.0.served(file))
}

/// Has a revision of the `served` copy write the file that was `asked` for too. If that is alike or
/// missing, it gets the same bytes. If it differs, it keeps what is its own: it gets what `revise`
/// makes of its content, or else is left alone.
pub(crate) fn with_asked(
    mut revision: Revision,
    served: &str,
    asked: File<'_>,
    revise: impl FnOnce(&[u8]) -> Option<Revision>,
) -> Result<Revision> {
    let source = asked.source;
    let own = (source.is_file(asked.path)).then(|| source.read(asked.path));
    let changes = match own.transpose()? {
        Some(own) if own != source.read(served)? => revise(&own).map(|it| it.changes),
        own => {
            let mut same = Changes::new();
            same.expect(asked.path, own);
            same.write_like(asked.path, &revision.changes);
            Some(same)
        }
    };
    if let Some(mut changes) = changes {
        changes.append_as_twins(revision.changes);
        revision.changes = changes;
    }
    let message = format!(
        "the game reads this file from {}, so an edit in place changes that",
        source.locate(served)
    );
    let note = Diagnostic::note(levelwright_pikmin1::SHADOWED, message);
    revision.warnings.push(note.in_file(asked.path));
    Ok(revision)
}
