//! Seeds and numbers as shells and spreadsheets pass them on.

use crate::harness::Scratch;
use crate::sweeps::{arguments, cave};

#[test]
fn a_spreadsheets_rows_give_their_seeds_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let list = ["Floor\tSeed", "EC2\t0x2AE715C1", "FC4\t1234ABCD\t41"].join(end);
        let run =
            Scratch::new().run_with_input(&arguments("search", "LB1", "--stdin"), list.as_bytes());
        assert_eq!(run.succeeds().stdout, "0x2AE715C1\n0x1234ABCD\n");
    }
}

#[test]
fn a_range_longer_than_all_seeds_does_not_wrap_round() {
    let found = cave(
        &Scratch::new(),
        "search",
        "LB1",
        "--seeds 10000000..90000010 --limit 17",
    );
    assert_eq!(found.stdout.lines().last(), Some("0x10000010"));
}

#[test]
fn every_flag_refuses_a_number_that_powershell_has_mangled() {
    let scratch = Scratch::new();
    for line in [
        "cave stats LB1 --count",
        "cave stats LB1 --sample",
        "cave stats LB1 --from 0 --steps",
        "cave stats LB1 --threads",
        "cave search LB1 --limit",
        "cave generate LB1 0 -o map.png --width",
        "rng 0 --steps",
    ] {
        let arguments: Vec<_> = line.split(' ').chain(["1,0,0"]).collect();
        scratch.run(&arguments).exits(2).says("PowerShell");
    }
    cave(&scratch, "stats", "LB1", "--count 1,000,000").prints("of 1,000,000 seeds");
}

#[test]
fn a_rate_that_a_bat_file_has_stripped_is_refused() {
    let audit = |rate| {
        cave(
            &Scratch::new(),
            "audit",
            "LB1",
            &format!("--count 100 --fail-above {rate}"),
        )
    };
    audit("0.1").exits(2).says("0.1%%");
    audit("0.1%").exits(1);
    audit("0.1%%").exits(1);
    audit("0.005").exits(1).says("means 0.500%");
}
