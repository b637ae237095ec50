//! `labels`: the parameters that Pikmin looks for.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use levelwright_core::json;
use levelwright_pikmin1::{self as pikmin1, DeclaredLabel};

use crate::{Context, Outcome, output};

/// List the parameter labels that Pikmin looks for, from its main.dol
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright labels
  levelwright labels my-hack/sys/main.dol
  levelwright labels pikmin.iso --json")]
pub struct Args {
    /// A main.dol, or a disc image or folder that has one [default: the retail game's labels]
    path: Option<PathBuf>,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let labels = match &args.path {
        Some(path) => in_dol(path, context)?,
        None => pikmin1::builtin_labels(),
    };
    let mut out = output::stdout();
    if context.json {
        labels
            .iter()
            .try_for_each(|label| output::json_line(&mut out, label))?;
    } else {
        let heading = ["GROUP", "LABEL", "TYPE", "DEFAULT", "MEANING"].map(String::from);
        let rows: Vec<_> = [heading]
            .into_iter()
            .chain(labels.into_iter().map(row))
            .collect();
        output::table(&mut out, &rows)?;
    }
    out.flush()?;
    Ok(Outcome::Done)
}

fn in_dol(path: &Path, context: &Context) -> Result<Vec<DeclaredLabel>> {
    let project = context.open(Some(path))?;
    let (source, scope) = (project.source(), project.scope());
    let dol = if scope.is_empty() || source.is_folder(scope) {
        let dol = source.system_file("main.dol");
        dol.with_context(|| {
            format!(
                "{} has no sys/main.dol; name the file itself",
                path.display()
            )
        })?
    } else {
        source.blob(scope)?
    };
    pikmin1::labels_in_dol(&dol.to_vec()?).with_context(|| path.display().to_string())
}

fn row(label: DeclaredLabel) -> [String; 5] {
    let renamed = label
        .renamed_from
        .map(|old| format!("(renamed from {old}) "));
    [
        label.group,
        label.label,
        label.kind.unwrap_or_default().to_owned(),
        label.default.as_ref().map(json::brief).unwrap_or_default(),
        renamed.unwrap_or_default() + &label.meaning,
    ]
}
