//! What the commands that change files share: reading their inputs, saving, and saying so.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use levelwright::Tree;
use levelwright::{Diagnostic, Project, Revision};

use crate::findings::{located, render_all};
use crate::{Context, Outcome, messages, output};

/// Reads a file that the user names beside the game, or standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    if path == "-" {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        return Ok(bytes);
    }
    let project = Project::open(path)?;
    Ok(project.source().read(project.scope())?)
}

/// Like [`read`] for JSON, whose text may be many times the size of what it says.
pub fn read_json(path: &Path) -> Result<Tree> {
    let tree = if path == "-" {
        Tree::read(io::stdin().lock())
    } else {
        let project = Project::open(path)?;
        Tree::read(project.source().blob(project.scope())?.reader())
    };
    tree.with_context(|| path.display().to_string())
}

/// Commits a revision, in place or as a copy, and says what was written.
pub fn save(
    project: &Project,
    revision: &Revision,
    copy: Option<&Path>,
    context: &Context,
) -> Result<Outcome> {
    let (source, new_mod) = (project.source(), context.new_mod());
    let written = match copy {
        Some(copy) => source.commit_to(&revision.changes, copy)?,
        None if source.is_in_memory() && context.mod_folder.is_none() => {
            bail!(
                "the demo is built in; give `-o` to write a copy, or `--mod DIR` to keep edits in a folder"
            )
        }
        None => source.commit(&revision.changes)?,
    };
    let edited = source.with_changes(&revision.changes)?;
    render_all(&edited, &revision.warnings).for_each(messages::status);
    let warnings: Vec<_> = revision
        .warnings
        .iter()
        .map(|it| located(source, it))
        .collect();
    if let Some(folder) = new_mod.filter(|folder| folder.exists()) {
        messages::status(format_args!("Started a new mod in {}", folder.display()));
    }
    report(&written, &warnings, context)?;
    Ok(Outcome::Done)
}

/// Says which files were written.
pub fn report(written: &[PathBuf], warnings: &[Diagnostic], context: &Context) -> Result<()> {
    let written: Vec<_> = written.iter().map(|path| output::shown(path)).collect();
    if context.json {
        let mut out = output::stdout();
        output::json_line(
            &mut out,
            &serde_json::json!({"written": written, "warnings": warnings}),
        )?;
        out.flush()?;
    } else if written.is_empty() {
        messages::status("Nothing changed");
    } else {
        messages::status(format_args!("Wrote {}", written.join(", ")));
    }
    Ok(())
}
