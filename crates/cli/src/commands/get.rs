//! `get`: the values of fields, or a table of parameters.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use levelwright::{Error, Field, Parameter, Severity};
use levelwright_core::json;

use crate::context::FormatOption;
use crate::{Context, Outcome, messages, output};

/// Print fields of a file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright get room/texts.szs/waterbox.txt boxes.0.y2
  levelwright get gari.pbd instances.3.position
  levelwright get demo:dataDir/parms/naviMgr.bin    Every parameter, with meaning and default")]
pub struct Args {
    /// The file, which may be inside an archive or a disc image
    file: PathBuf,

    /// Dotted paths into what `dump` prints. Each value is printed as JSON [default: everything]
    #[arg(value_name = "FIELD")]
    fields: Vec<String>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let (_, file) = args.format.read(&args.file, context)?;
    let is_stamp = |field: &String| ["format", "schema"].contains(&field.as_str());
    let wants_values = args.fields.is_empty() || !args.fields.iter().all(is_stamp);
    for finding in file.misreadings() {
        if finding.severity == Severity::Error && wants_values {
            return Err(Error::from(finding).into());
        }
        messages::finding(&finding);
    }
    let mut fields: Vec<Field> = args.fields.into_iter().map(Field::from).collect();
    let mut parameters = Vec::new();
    if fields.is_empty() {
        parameters = file.parameters()?;
        fields.extend(parameters.is_empty().then(Field::default));
    }
    let mut out = output::stdout();
    for value in file.get_trees(&fields)? {
        if context.json {
            output::json_line(&mut out, &value)?;
        } else {
            io::copy(&mut value.printed(), &mut out)?;
        }
    }
    if context.json {
        parameters
            .iter()
            .try_for_each(|row| output::json_line(&mut out, row))?;
    } else if !parameters.is_empty() {
        print_table(&mut out, &parameters)?;
    }
    out.flush()?;
    Ok(Outcome::Done)
}

fn print_table(out: &mut impl Write, parameters: &[Parameter]) -> io::Result<()> {
    let heading = ["FIELD", "TYPE", "VALUE", "DEFAULT", "IN FILE", "MEANING"].map(String::from);
    let rows = parameters.iter().map(|row| {
        [
            row.field.clone(),
            format!("{}{}", row.kind, if row.guessed { " (guess)" } else { "" }),
            json::brief(&row.value),
            row.default.as_ref().map(json::brief).unwrap_or_default(),
            if row.set { "yes" } else { "no" }.to_owned(),
            row.meaning.clone(),
        ]
    });
    output::table(out, &[heading].into_iter().chain(rows).collect::<Vec<_>>())
}
