//! Help, completions and colour.

use crate::SUMRADII;
use harness::{Finished, Scratch};

fn subcommands() -> Vec<String> {
    let help = Scratch::new(SUMRADII)
        .run("--help")
        .exits(0)
        .prints("Examples:")
        .stdout;
    let listing = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listing.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names
        .filter(|name| *name != "help")
        .map(str::to_owned)
        .collect();
    assert!(names.len() >= 5, "{help}");
    names
}

#[test]
fn every_command_has_an_example() {
    for name in subcommands() {
        let help = Scratch::new(SUMRADII)
            .run(&format!("{name} --help"))
            .exits(0)
            .stdout;
        let (_, examples) = help.split_once("\nExample").expect(&name);
        assert!(examples.contains(&format!("sumradii {name}")), "{help}");
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Scratch::new(SUMRADII)
            .run(&format!("completions {shell}"))
            .exits(0)
            .stdout;
        assert!(subcommands().iter().all(|name| script.contains(name)));
    }
}

#[test]
fn no_color_wins_over_a_request_for_colour() {
    let is_coloured = |no_color: &str| {
        let scratch = Scratch::new(SUMRADII);
        let mut command = scratch.command("--help");
        command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
        Finished::from(command.output().unwrap())
            .stdout
            .contains('\x1b')
    };
    assert!(is_coloured("") && !is_coloured("1"));
}
