//! `set`: fields changed in place, through any containers around the file.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail};
use clap::{Arg, ArgAction, ArgMatches};
use levelwright::{Action, Edit, Value};
use levelwright_core::{Bytes, json};

use crate::context::{AllowOption, FormatOption};
use crate::editing::{read, save};
use crate::{Context, Outcome};

/// Change fields of a file in place, inside archives too
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  levelwright set room/texts.szs/waterbox.txt boxes.0.y2=-12.5
  levelwright set room/texts.szs/waterbox.txt --copy boxes.0 boxes.1.x1=0 --remove boxes.0
  levelwright set room/texts.szs/waterbox.txt boxes.+=@box.json
  levelwright set pikmin.iso/dataDir/parms/naviMgr.bin local.p04=200 --mod my-mod
  levelwright set dataDir/parms/naviMgr.bin --reset local.p04

Edits are made in the order given, and written all or none. Counts follow their lists.")]
pub struct Args {
    /// The file, which may be inside an archive or a disc image
    file: PathBuf,

    #[command(flatten)]
    edits: Requests,

    /// Leave the original alone and write a copy: of the file, or of the archive or disc around it
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    allow: AllowOption,
}

/// The edits as typed, each with the option that gave it, in the order of the command line.
struct Requests(Vec<(&'static str, String)>);

const SET: &str = "set";
const OPTIONS: [(&str, &str, &str); 4] = [
    (
        "insert",
        "FIELD=VALUE",
        "Put an entry into a list, before the one named",
    ),
    (
        "copy",
        "FIELD",
        "Add a copy of an entry to the end of its list",
    ),
    ("remove", "FIELD", "Take an entry out of its list"),
    (
        "reset",
        "FIELD",
        "Take a field out of the file, so that the game uses its default",
    ),
];

impl clap::Args for Requests {
    fn augment_args(command: clap::Command) -> clap::Command {
        let values = Arg::new(SET)
            .value_name("FIELD=VALUE")
            .action(ArgAction::Append)
            .help(
                "FIELD is a dotted path into what `dump` prints; end it in `.+` to add to a list.\n\
             VALUE is JSON, a bare name, or @FILE for a file's content",
            );
        command.arg(values).args(OPTIONS.map(|(name, value, help)| {
            Arg::new(name)
                .long(name)
                .value_name(value)
                .action(ArgAction::Append)
                .help(help)
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Requests {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut requests = Vec::new();
        for option in OPTIONS.map(|(name, ..)| name).into_iter().chain([SET]) {
            let places = matches.indices_of(option).into_iter().flatten();
            let texts = matches.get_many::<String>(option).into_iter().flatten();
            requests.extend(places.zip(texts.map(|text| (option, text.clone()))));
        }
        requests.sort();
        Ok(Self(
            requests.into_iter().map(|(_, request)| request).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|requests| *self = requests)
    }
}

pub fn run(args: Args, context: &Context) -> Result<Outcome> {
    let edits = args.edits.0.iter().map(|(option, text)| edit(option, text));
    let edits = edits.collect::<Result<Vec<_>>>()?;
    if edits.is_empty() {
        bail!("nothing to change; give FIELD=VALUE, or see `levelwright set --help`");
    }
    let (context, copy) = (&args.allow.apply(context), args.output.as_deref());
    let project = args.format.apply(context.open_for(&args.file, copy)?)?;
    let revision = project.file(project.scope())?.edit(&edits)?;
    save(&project, &revision, copy, context)
}

fn edit(option: &str, text: &str) -> Result<Edit> {
    Ok(match (option, text.split_once('=')) {
        ("copy", _) => Edit::new(text, Action::Copy),
        ("remove", _) => Edit::new(text, Action::Remove),
        ("reset", _) => Edit::new(text, Action::Reset),
        (_, None) => bail!("`{text}` has no value; write FIELD=VALUE, with no spaces around `=`"),
        ("insert", Some((field, text))) => Edit::new(field, Action::Insert(value(text)?)),
        (_, Some((field, text))) => Edit::set(field, value(text)?),
    })
}

fn value(text: &str) -> Result<Value> {
    if let Some(path) = text.strip_prefix('@').map(Path::new) {
        let bytes = read(path)?;
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        {
            return json::parse(&bytes).with_context(|| path.display().to_string());
        }
        return Ok(json::to_value(&Bytes(bytes))?);
    }
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        Err(cause) if text.starts_with(['{', '[', '"']) => bail!(
            "`{text}` is not valid JSON: {cause}; if the shell took its quotes away, put it in a file and give `@FILE.json`"
        ),
        // `.5`, `+3` and `007` are numbers to anyone but JSON; the rest is a name without quotes.
        Err(_) => Ok(match text.parse::<f64>() {
            Ok(number) if number.is_finite() => number.into(),
            _ => text.into(),
        }),
    }
}
