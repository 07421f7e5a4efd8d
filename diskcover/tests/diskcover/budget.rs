//! Limits on time and memory. `benches/budgets.rs` measures how closely a budget is kept.
#![cfg(unix)]

use std::process::Command;

use harness::{Finished, Scratch};

use crate::{Variants, empty, test_data};

/// Runs the command with 2 GB of address space, so that a runaway list fails instead of filling the machine.
fn run_in_2_gb(scratch: &Scratch, arguments: &str) -> Finished {
    let script = format!("ulimit -v 2000000; exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_diskcover")]);
    Finished::of(
        shell
            .current_dir(scratch.path(""))
            .env("RAYON_NUM_THREADS", "2"),
    )
}

#[test]
fn a_list_that_is_out_of_reach_is_given_up() {
    for n in [22, 26, 32] {
        let scratch = empty();
        scratch
            .run(&format!("solve {n} --out . --starts 64 --budget 0"))
            .exits(1);
        let run = |arguments| run_in_2_gb(&scratch, arguments).exits(1);
        run("prove . --budget 1s").prints("the time ran out");

        // An honest bound, which is then mistyped.
        scratch.run("prove . --at-least 0.1").exits(0);
        let claim = scratch.read("lower-bound.json");
        for typo in ["0.3", "0.9", "1"] {
            scratch.write("lower-bound.json", claim.replace("0.1", typo));
            run("verify .").prints("4. lower bound: false (the folder's own covering has");
        }
        if n == 22 {
            scratch.write("lower-bound.json", claim.replace("0.1", "0.25"));
            run("verify .").prints("the bound has more cases than the 0 in cases.jsonl");
            run("prove . --max-cases 1000").prints("more than 1000 cases");
        }
    }
}

#[test]
fn the_limit_on_cases_is_exact() {
    let scratch = test_data("stored/v1/partial");
    let refused = scratch.run("prove . --max-cases 14").exits(1);
    refused.prints("more than 14 cases");
    scratch
        .run("prove . --max-cases 15")
        .exits(0)
        .prints("15 cases");
}

/// Reading a pipe that nobody writes stands for a step that never looks at the clock.
#[test]
fn a_step_that_never_ends_does_not_outlast_the_budget() {
    let scratch = test_data("stored/v1/complete").without(&["field.json"]);
    Finished::of(Command::new("mkfifo").arg(scratch.path("field.json"))).exits(0);
    let before = scratch.files();
    for command in ["solve 6 --out . --budget 10ms", "prove . --budget 10ms"] {
        let stopped = scratch.run(command).exits(1);
        stopped.prints("the time ran out before the folder was verified");
    }
    assert!(scratch.files() == before);
}

#[test]
fn the_longest_budget_is_no_limit() {
    let scratch = empty();
    for command in ["solve 5 --out .", "prove ."] {
        scratch
            .run(&format!("{command} --budget {}", u64::MAX))
            .exits(0);
    }
}
