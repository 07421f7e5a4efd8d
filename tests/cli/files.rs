//! No command harms a user's files, or the terminal.

use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use harness::{Finished, Scratch};

use crate::SUMRADII;
use crate::guests::{ITEM, TWO_CIRCLES, printing, scripted};
use crate::run::{RUN, prepared, with_earlier_result};

const WRITTEN: [&str; 5] = [
    "result.json",
    "items.json",
    "run.json",
    "packings.jsonl",
    "report.html",
];
/// What `diskcover` or `sumradii pack` might have left under one of those names.
const LOOKALIKES: [&str; 2] = [
    r#"{"schema": 1, "n": 7, "version": "0.1.0"}"#,
    r#"{"n":2,"width":"2","circles":[["1/2","1/2","1/2"],["3/2","1/2","1/2"]]}"#,
];

/// Runs `scripts/grade`, which deals with its folder before it starts any container.
fn grade_script(scratch: &Scratch, folder: &str) -> Finished {
    let mut script = Command::new(harness::root().join("scripts/grade"));
    // With no instances, it stops once the folder is cleared.
    script.env("EVAL_DIR", scratch.path("absent"));
    Finished::of(script.arg(scratch.path(folder))).exits(2)
}

#[test]
fn a_run_that_meets_a_users_file_refuses_and_removes_nothing() {
    for (name, contents) in WRITTEN
        .iter()
        .flat_map(|name| LOOKALIKES.map(|text| (name, text)))
    {
        let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
        let before = scratch.write(name, contents).files();
        for run in [RUN, "run --items typo.jsonl"] {
            let refused = scratch.run(&format!("{run} --out .")).exits(2);
            refused.says(name).says("not written by sumradii");
            assert_eq!(scratch.files(), before);
        }
        grade_script(&scratch, ".");
        assert_eq!(scratch.files(), before);
    }
}

#[test]
fn a_refusal_spares_the_earlier_run_too() {
    let scratch = with_earlier_result();
    let before = scratch.write("result/items.json", "mine").files();
    scratch.run(RUN).exits(2).says("items.json was not written");
    grade_script(&scratch, "result").says("items.json was not written");
    assert_eq!(scratch.files(), before);
}

#[test]
fn a_link_to_another_runs_file_is_not_ours() {
    let scratch = with_earlier_result();
    symlink("result/report.html", scratch.path("report.html")).unwrap();
    let before = scratch.files();
    scratch.run(&format!("{RUN} --out .")).exits(2);
    assert_eq!(scratch.files(), before);
}

#[test]
fn only_our_own_files_are_cleared_away() {
    let scratch = with_earlier_result();
    for name in ["notes.txt", "view.json", "comparison.html"] {
        scratch.write(format!("result/{name}"), "mine");
    }
    scratch.run(RUN).exits(0);
    let compared = scratch.run("compare result result").exits(1);
    compared.prints("NO STEP").says("warning: no page");
    let named = scratch.run("compare result result --out result/comparison.html");
    named.exits(2).says("not written by sumradii");
    assert_eq!(scratch.read("result/view.json"), "mine");
    assert_eq!(scratch.read("result/comparison.html"), "mine");

    fs::remove_file(scratch.path("result/view.json")).unwrap();
    grade_script(&scratch, "result").says("EVAL_DIR");
    assert_eq!(fs::read_dir(scratch.path("result")).unwrap().count(), 2);
}

#[test]
fn a_second_run_into_a_busy_folder_is_refused() {
    let scratch = prepared(&ITEM.repeat(100), &scripted("", "", "(loop (br 0))"));
    let mut first = scratch.command(RUN).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(first.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().starts_with("packer: "));
    let (second, script) = (scratch.run(RUN), grade_script(&scratch, "result"));
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(2).says("another command is writing");
    script.says("another command is writing");

    // The lock ends with its holder.
    scratch.write("packer.wasm", printing(TWO_CIRCLES));
    scratch.run(RUN).exits(0);
}

#[test]
fn modes_follow_the_umask_and_then_the_earlier_file() {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    let pack = "pack 2 2 --packer packer.wasm --out result/two.json";
    let modes = || {
        let names = WRITTEN.iter().chain(&["two.json"]);
        Vec::from_iter(names.map(|name| scratch.mode(format!("result/{name}"))))
    };
    for umask in ["umask 027", "umask 022"] {
        scratch.run_after(umask, RUN).exits(0);
        scratch.run_after(umask, pack).exits(0);
        assert_eq!(modes(), [0o640; 6]);
    }
}

#[test]
fn a_named_output_is_written_through_a_link() {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    scratch.write("kept/two.csv", "");
    fs::set_permissions(scratch.path("kept/two.csv"), Permissions::from_mode(0o600)).unwrap();
    symlink("kept/two.csv", scratch.path("two.csv")).unwrap();
    scratch
        .run("pack 2 2 --packer packer.wasm --out two.csv")
        .exits(0);
    assert!(scratch.read("kept/two.csv").starts_with("x,y,radius"));
    assert_eq!(scratch.mode("kept/two.csv"), 0o600);
}

#[test]
fn escape_codes_in_names_do_not_reach_the_terminal() {
    const NAME: &str = "a\x1b[2J\u{9b}\x07";
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    scratch.write(format!("{NAME}.json"), LOOKALIKES[1]);
    scratch.write(format!("{NAME}.wasm"), printing(TWO_CIRCLES));
    for command in [
        "run --items items.jsonl --packer @.wasm --out @",
        "run --items @.jsonl",
        "compare @ @",
        "compare @ absent@",
        "check @.json",
        "check @.json --repair @.csv",
        "check @.json @",
        "audit @.wasm",
        "pack 2 2 --packer @.wasm --out @.png",
        "new @",
    ] {
        let Finished { stdout, stderr, .. } = scratch.run(&command.replace('@', NAME));
        let shown = stdout + &stderr;
        assert!(shown.contains("\\u009b"), "{command}: {shown}");
        assert!(!shown.contains(['\x1b', '\u{9b}', '\x07']), "{command}");
    }
}

#[test]
fn a_message_that_cannot_be_written_changes_no_exit_code() {
    let scratch = Scratch::new(SUMRADII);
    for arguments in ["check absent", "--nonsense"] {
        let full = File::create("/dev/full").unwrap();
        Finished::of(scratch.command(arguments).stderr(full)).exits(2);
    }
}
