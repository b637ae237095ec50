//! Holds the examples in the help and in the manual to the commands and options that exist.

use std::fs;
use std::path::Path;

use clap::{CommandFactory, Parser};

use crate::Cli;

/// The words of each command that `text` shows on a line of its own.
fn commands_in(text: &str) -> Vec<Vec<String>> {
    let text = text.replace("\\\n", "");
    let lines = text.lines().map(|line| line.trim_start_matches([' ', '$']));
    // A shell's variables would need a shell.
    let lines = lines.filter(|line| line.starts_with("levelwright ") && !line.contains("\"$"));
    let commands = lines.map(|line| {
        // An explanation may follow, after a gap.
        let line = line.split("    ").next().unwrap();
        let words = shlex::split(line).unwrap().into_iter();
        words
            .take_while(|word| word != ">" && word != "|")
            .collect()
    });
    commands.collect()
}

fn assert_parses(words: &[String]) {
    if let Err(error) = Cli::try_parse_from(words) {
        assert!(!error.use_stderr(), "{}\n{error}", words.join(" "));
    }
}

fn assert_has_examples(command: &clap::Command, name: &[&str]) {
    let examples = commands_in(
        &command
            .get_after_help()
            .cloned()
            .unwrap_or_default()
            .to_string(),
    );
    let is_own = |words: &Vec<String>| words.iter().take(name.len()).eq(name);
    assert!(examples.iter().any(is_own), "{name:?} has no example");
    examples.iter().for_each(|words| assert_parses(words));
    for inner in command.get_subcommands() {
        assert_has_examples(inner, &[name, &[inner.get_name()]].concat());
    }
}

#[test]
fn every_command_is_well_formed_and_has_an_example_that_parses() {
    Cli::command().debug_assert();
    assert_has_examples(&Cli::command(), &["levelwright"]);
}

#[test]
fn the_commands_in_the_manual_parse() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = root
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]);
    let commands: Vec<_> = pages
        .filter(|page| page.extension() == Some("md".as_ref()))
        .flat_map(|page| commands_in(&fs::read_to_string(page).unwrap()))
        .collect();
    assert!(commands.len() > 50, "{}", commands.len());
    commands.iter().for_each(|words| assert_parses(words));
}
