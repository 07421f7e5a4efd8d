//! No command harms a file that it did not write, or passes a file's text on to the terminal.

use harness::{Finished, Scratch};
use serde_json::json;

use crate::{Variants, empty, test_data};

const MINE: &str = "my own notes";

/// The name of every file that `solve` or `prove` may write.
fn our_names() -> Vec<String> {
    let files = test_data("stored/v1/complete").without(&[".lock"]).files();
    let names = files.into_keys().map(|name| name.display().to_string());
    let checkpoints = [
        "candidate.json",
        "conjugates.json",
        "cases.unfinished.jsonl",
    ];
    names.chain(checkpoints.map(String::from)).collect()
}

#[track_caller]
fn is_refused_and_changes_nothing(scratch: &Scratch, command: &str, message: &str) {
    let before = scratch.files();
    assert_eq!(scratch.run(command).exits(2).says(message).stdout, "");
    assert!(scratch.files() == before, "{command}: {message}");
}

#[test]
fn a_folder_with_any_file_by_one_of_our_names_is_refused() {
    for name in our_names() {
        let scratch = empty();
        scratch.write(&name, MINE);
        is_refused_and_changes_nothing(&scratch, "solve 5 --out .", &name);
    }
}

#[test]
fn another_programs_run_folder_is_refused_but_a_folder_within_it_is_not() {
    let scratch = empty();
    scratch.write("result/run.json", r#"{"version":1,"packer":"shipped"}"#);
    is_refused_and_changes_nothing(&scratch, "solve 5 --out result", "not written by diskcover");
    scratch.run("solve 5 --out result/n5").exits(0);
    assert_eq!(scratch.json("result/run.json")["packer"], "shipped");
    is_refused_and_changes_nothing(&scratch, "solve 5 --out result/run.json", "result/run.json");
}

#[test]
fn a_file_that_the_user_puts_in_our_folder_is_never_lost() {
    let unfinished = empty();
    unfinished.run("solve 6 --out . --budget 0").exits(1);
    for name in our_names().into_iter().chain([".lock".to_owned()]) {
        let scratch = unfinished.duplicate();
        scratch.write(&name, MINE);
        for command in ["solve 6 --out .", "prove ."] {
            let finished = scratch.run(command);
            assert_eq!(scratch.read(&name), MINE, "{name}: {finished:?}");
        }
    }
    unfinished.write("coefficients.json", "[1,2]");
    unfinished
        .run("solve 6 --out .")
        .exits(2)
        .says("coefficients.json was not written by diskcover");
    assert_eq!(unfinished.read("coefficients.json"), "[1,2]");
}

#[test]
fn a_new_search_does_not_replace_the_centres_of_a_proof() {
    let scratch = test_data("stored/v1/complete").without(&["search.json", "covering.svg"]);
    scratch
        .run("solve 6 --out . --seed 1")
        .exits(2)
        .says("another covering");
    scratch.run("verify . --require complete").exits(0);
}

#[test]
#[cfg(unix)]
fn two_commands_do_not_share_a_folder() {
    let scratch = test_data("stored/v1/partial");
    let _lock = store::files::Lock::folder(&scratch.path("")).unwrap();
    for command in ["solve 7 --out .", "prove ."] {
        is_refused_and_changes_nothing(&scratch, command, "another command is writing");
    }
    scratch.run("verify .").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_stream_causes_no_panic() {
    let scratch = empty();
    let full = || std::fs::File::create("/dev/full").unwrap();
    for (command, code) in [
        ("solve 5 --out .", 0),
        ("prove .", 0),
        ("verify none", 2),
        ("typo", 2),
    ] {
        Finished::of(scratch.command(command).stderr(full())).exits(code);
    }
    Finished::of(scratch.command("verify .").stdout(full()))
        .exits(2)
        .says("error: ");
    Finished::of(scratch.command("list").stdout(full()).stderr(full())).exits(2);
}

#[test]
fn names_and_fields_stay_text() {
    let forged = "x\u{1b}[2J\u{9b})\n4. lower bound: proved (";
    let scratch = test_data("stored/v1/partial").edited("run.json", |run| {
        run["stages"][0]["program"] = json!(forged)
    });
    for command in [
        "verify .",
        "record .",
        "verify \u{1b}[2J",
        "prove \u{1b}[2J",
        "\u{1b}[2J",
    ] {
        let Finished { stdout, stderr, .. } = scratch.run(command);
        let output = stdout + &stderr;
        assert!(
            output.contains("[2J") || command.starts_with('\u{1b}'),
            "{output:?}"
        );
        assert!(!output.contains(['\u{1b}', '\u{9b}']), "{output:?}");
        assert!(!output.contains("\n4. lower bound: proved"), "{output:?}");
    }
    assert_eq!(scratch.run("record .").json()["solver"]["name"], forged);
}
