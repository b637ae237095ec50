//! A flag for each option that a game declares.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use levelwright::{GameOption, Level, LevelOptions, OptionKind, Project};

use crate::messages;
use crate::output::flag_of;

/// The flags of a command that assembles levels.
pub type LevelFlags = GameFlags<false>;

/// The flags of a command that only lists levels, or leaves their other options to a page.
pub type ListingFlags = GameFlags<true>;

#[derive(Default)]
pub struct GameFlags<const LISTING: bool> {
    pub options: LevelOptions,
    files: Vec<(&'static str, PathBuf)>,
}

impl<const LISTING: bool> GameFlags<LISTING> {
    fn declared() -> impl Iterator<Item = &'static GameOption> {
        let all = levelwright::games().iter().flat_map(|game| game.options());
        all.filter(|option| option.changes_listing || !LISTING)
    }

    fn given(&self) -> impl Iterator<Item = &'static GameOption> {
        let has_file = |name| self.files.iter().any(|(given, _)| *given == name);
        Self::declared().filter(move |option| self.options.has(option) || has_file(option.name))
    }

    pub fn any(&self) -> bool {
        self.given().next().is_some()
    }

    /// Tells the project of the files that were named.
    pub fn apply(&self, project: Project) -> Project {
        (self.files.iter()).fold(project, |it, (name, file)| it.with_option_file(name, file))
    }

    /// The options that were given, and that none of `levels` heeds.
    fn idle(&self, levels: &[Level]) -> impl Iterator<Item = &'static GameOption> {
        let is_heeded = |name| levels.iter().any(|level| level.options.contains(&name));
        self.given().filter(move |option| !is_heeded(option.name))
    }
}

impl LevelFlags {
    pub fn warn_if_idle(&self, level: &Level) {
        for option in self.idle(std::slice::from_ref(level)) {
            let (flag, kind) = (flag_of(option.name), level.kind);
            messages::warning(format_args!("--{flag} does nothing for this {kind}"));
        }
    }
}

impl ListingFlags {
    pub fn warn_if_idle(&self, levels: &[Level]) {
        for option in self.idle(levels) {
            let (flag, topic) = (flag_of(option.name), option.topic);
            messages::warning(format_args!(
                "--{flag} does nothing here, as there are no {topic}"
            ));
        }
    }
}

fn arg(option: &GameOption) -> Arg {
    let arg = Arg::new(option.name)
        .long(flag_of(option.name))
        .help(option.help)
        .help_heading(option.topic)
        .conflicts_with_all(option.conflicts_with);
    match option.kind {
        OptionKind::Switch => arg.action(ArgAction::SetTrue),
        OptionKind::Choice(words) => (arg.value_name(option.name.to_uppercase()))
            .value_parser(PossibleValuesParser::new(words))
            .ignore_case(true),
        OptionKind::Text { placeholder, check } => (arg.value_name(placeholder))
            .value_parser(move |text: &str| check(text).map(|()| text.to_owned())),
        OptionKind::File { .. } => arg.value_name("FILE").value_parser(value_parser!(PathBuf)),
    }
}

impl<const LISTING: bool> Args for GameFlags<LISTING> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::declared().map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const LISTING: bool> FromArgMatches for GameFlags<LISTING> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Self {
            mut options,
            mut files,
        } = Self::default();
        for &GameOption { name, kind, .. } in Self::declared() {
            match kind {
                OptionKind::Switch => {
                    if matches.get_flag(name) {
                        options = options.with_switch(name);
                    }
                }
                OptionKind::Choice(_) | OptionKind::Text { .. } => {
                    if let Some(text) = matches.get_one::<String>(name) {
                        options = options.with(name, text);
                    }
                }
                OptionKind::File { .. } => {
                    files.extend(
                        matches
                            .get_one::<PathBuf>(name)
                            .map(|it| (name, it.clone())),
                    );
                }
            }
        }
        Ok(Self { options, files })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
