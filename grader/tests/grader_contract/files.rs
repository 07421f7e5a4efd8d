//! The grader removes and replaces only what it, or `sumradii run`, wrote.

use harness::{Finished, Scratch};

use crate::command::{GRADER, I};
use crate::stub::{P, Stub};

/// Grades under a umask that would hide every file.
fn grade(scratch: &Scratch, arguments: &str) -> Finished {
    let stub = Stub::answering(P);
    let setup = format!("umask 077; export WORKER_URL={}", stub.url);
    scratch.run_after(&setup, arguments)
}

#[test]
fn its_input_is_never_removed() {
    for name in ["items.json", "result.json", "view.json", "packings.jsonl"] {
        let scratch = Scratch::new(GRADER);
        let before = scratch.write(name, I).files();
        let graded = grade(&scratch, &format!("--items {name} --out ."));
        graded.exits(1).says("is the input");
        assert_eq!(scratch.files(), before);
    }
}

#[test]
fn a_users_file_is_in_the_way_only_under_a_name_that_the_grader_writes() {
    for (name, code) in [("result.json", 1), ("items.json", 1), ("report.html", 0)] {
        let scratch = Scratch::new(GRADER);
        scratch.write("set.jsonl", I).write(name, "mine");
        grade(&scratch, "--items set.jsonl --out .").exits(code);
        assert_eq!(scratch.read(name), "mine");
    }
}

#[test]
fn nothing_of_an_older_run_stands_beside_the_result_which_all_can_read() {
    for older in ["run", "graded"] {
        let scratch = Scratch::new(GRADER);
        let older = harness::root().join("tests/stored/v1").join(older);
        scratch.write("set.jsonl", I).copy(older, "out");
        grade(&scratch, "--items set.jsonl --out out").exits(0);
        let names = Vec::from_iter(scratch.files().into_keys());
        let expected = ["out/items.json", "out/result.json", "set.jsonl"];
        assert_eq!(names, expected.map(std::path::PathBuf::from));
        assert_eq!(scratch.mode("out/result.json"), 0o644);
        assert_eq!(scratch.mode("out/items.json"), 0o644);
    }
}

#[test]
fn an_escape_code_in_a_name_does_not_reach_the_terminal() {
    let graded = grade(&Scratch::new(GRADER), "--items '\x1b[2J' --out .");
    assert!(!graded.says("\\u001b[2J").stderr.contains('\x1b'));
}
