//! Saying why a write was refused, and what to do instead.

use annotate_snippets::{Group, Level, Renderer};
use levelwright::NewErrors;
use levelwright::vfs::{self, Likelier, Refusal};

use crate::findings::render_all;
use crate::messages::status;
use crate::output::{counted, quoted};

/// How many of an edit's errors are shown in full.
const MOST_SHOWN: usize = 10;

/// The refusal behind `error`, if it is one.
pub fn behind(error: &anyhow::Error) -> Option<&Refusal> {
    error.chain().find_map(|cause| {
        let direct = cause.downcast_ref().and_then(vfs::Error::refusal);
        direct.or_else(|| cause.downcast_ref().and_then(levelwright::Error::refusal))
    })
}

/// Says `message`, which is that of `refusal`, with the ways on.
pub fn explain(message: &str, refusal: &Refusal) {
    if let Some(new) = NewErrors::of(refusal) {
        return explain_errors(new);
    }
    let mut group = Group::with_title(Level::ERROR.primary_title(message));
    if let Some(help) = help(refusal) {
        group = group.element(Level::HELP.message(help));
    }
    let note = if refusal.loses_data() {
        "nothing was written; with `--force`, what is there would be lost"
    } else {
        "nothing was written; `--force` writes it as it stands"
    };
    status(Renderer::styled().render(&[group.element(Level::NOTE.message(note))]));
}

fn help(refusal: &Refusal) -> Option<String> {
    if let Refusal::LosesMembers { .. } = refusal {
        return Some(
            "pack a folder that holds all the archive's files; \
             a mod's files are built in by `levelwright pack GAME --mod DIR -o OUT`"
                .to_owned(),
        );
    }
    Some(match refusal.likelier_output()? {
        Likelier::Only(path) => format!("did you mean `-o {}`?", quoted(path)),
        Likelier::OneOfSeveral(path) => {
            format!("name the file that you mean, such as `-o {}`", quoted(path))
        }
    })
}

fn explain_errors(new: &NewErrors) {
    let shown = &new.errors[..new.errors.len().min(MOST_SHOWN)];
    render_all(&new.source, shown).for_each(|error| status(format_args!("{error}\n")));
    let title = format!(
        "nothing was written, as this would add {} to the game",
        counted(new.errors.len(), "error")
    );
    let help = format!(
        "if the work has to pass through this state, add `--allow {}`",
        new.codes().join(",")
    );
    let title = Level::ERROR.primary_title(title);
    status(Renderer::styled().render(&[title.element(Level::HELP.message(help))]));
}
