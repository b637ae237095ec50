//! `labels`: the parameters that Pikmin looks for.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use levelwright::pikmin1::{DeclaredLabel, builtin_labels};
use levelwright_core::json;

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
        Some(path) => context.open(path)?.labels()?,
        None => builtin_labels(),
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
