//! `check`: what the game would get wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use levelwright::{Findings, Project, Severity};

use crate::context::FormatOption;
use crate::findings::{located, render_all};
use crate::output::counted;
use crate::{Context, Input, Outcome, messages, output};

/// Report what the game would get wrong, with file and line
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright check
  levelwright check my-hack/
  levelwright check my-hack/user/Mukki/mapunits/caveinfo/forest_1.txt
  levelwright check pikmin2.rvz --mod my-mod --allow unpacked-differs

Inside a mod folder, a bare `check` lays that mod over LEVELWRIGHT_GAME.
The exit status is 1 if there is an error, and 0 if there are only warnings.")]
pub struct Args {
    /// A disc image, folder, archive or file [default: LEVELWRIGHT_GAME, else the game around the
    /// current folder, else its own game files, else the built-in demo]
    path: Option<PathBuf>,

    /// Also check the caves, unit lists and units that the game never loads
    #[arg(long)]
    all: bool,

    /// Leave out the findings with this code; give several with commas
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let input = Input::files(args.path.as_deref(), context)?;
    let project = args.format.apply(input.to_read()?)?;
    let project = project.with_unplayed(args.all);
    let mut findings = project.check()?;
    for code in &args.allow {
        if let Some(meant) = findings.meant_by(code) {
            messages::warning(format_args!(
                "`--allow {code}` silences nothing; did you mean `{meant}`?"
            ));
        }
    }
    let allowed = findings.allow(&args.allow);
    output::unless_closed(print(&project, &findings, context.json))?;
    messages::status(summary(&findings, &input, allowed));
    if findings.unplayed > 0 {
        messages::status(format_args!(
            "Left out {} that the game never loads; add --all, or name one, to check them",
            counted(findings.unplayed, "cave file")
        ));
    }
    if input.is_bare_demo() {
        messages::status("To check your own files, name them, as in `levelwright check .`");
    } else if !input.has_mod() && project.is_part_of_game() {
        messages::warning(format_args!(
            "this is only part of a game, so what depends on the rest went unchecked; \
             if it is a mod, run `levelwright check GAME --mod \"{}\"`",
            project.source().locate("")
        ));
    }
    Ok(Outcome::failed_if(findings.count(Severity::Error) > 0))
}

fn print(project: &Project, findings: &Findings, json: bool) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    if json {
        for finding in &findings.diagnostics {
            output::json_line(&mut out, &located(project.source(), finding))?;
        }
    } else {
        for text in render_all(project.source(), &findings.diagnostics) {
            writeln!(out, "{text}\n")?;
        }
    }
    out.flush()
}

fn summary(findings: &Findings, input: &Input, allowed: usize) -> String {
    let mut parts: Vec<String> = [Severity::Error, Severity::Warning, Severity::Note]
        .into_iter()
        .filter(|&severity| findings.count(severity) > 0)
        .map(|severity| counted(findings.count(severity), &severity.to_string()))
        .collect();
    if parts.is_empty() {
        parts.push("nothing to report".to_owned());
    }
    if allowed > 0 {
        parts.push(format!("{allowed} allowed"));
    }
    format!(
        "Checked {} of {input}: {}",
        counted(findings.files, "file"),
        parts.join(", ")
    )
}
