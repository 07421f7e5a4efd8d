//! A hidden set stays private, and no command harms a user's files or the terminal.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;

use harness::{Finished, Scratch};

use crate::{REFTOOL, solved, unsolved};

#[test]
fn a_private_set_stays_private() {
    let folder = unsolved();
    fs::set_permissions(folder.path("set.jsonl"), Permissions::from_mode(0o600)).unwrap();
    folder
        .run_after("umask 022", "solve set.jsonl --budget 1")
        .exits(0);
    folder
        .run_after("umask 077", "draw --out drawn.jsonl")
        .exits(0);
    assert!(folder.read("set.jsonl").contains("provenance"));
    assert_eq!(folder.mode("set.jsonl"), 0o600);
    assert_eq!(folder.mode("drawn.jsonl"), 0o600);
}

#[test]
fn a_kill_in_the_middle_of_a_save_leaves_no_copy() {
    let folder = solved();
    let before = folder.files();
    // The kernel kills a process that writes past this limit.
    let killed = folder.run_after("ulimit -c 0; ulimit -f 4", "solve set.jsonl --budget 1");
    assert_eq!(killed.code, None);
    assert_eq!(folder.files(), before);
}

#[test]
fn a_copy_that_a_kill_did_leave_goes_with_the_next_save() {
    let folder = unsolved();
    folder
        .write(".set.jsonl.sumradii-new", "half a set")
        .write(".set.jsonl.backup", "mine");
    folder.run("solve set.jsonl --budget 1").exits(0);
    assert!(!folder.path(".set.jsonl.sumradii-new").exists());
    assert_eq!(folder.read(".set.jsonl.backup"), "mine");
}

#[test]
fn packings_that_are_taken_in_are_never_overwritten() {
    let folder = solved();
    let before = folder
        .write("packings.jsonl", folder.read("set.jsonl"))
        .files();
    let solve = folder.run("solve set.jsonl --take packings.jsonl --out ./packings.jsonl");
    solve.exits(2).says("never overwritten");
    assert_eq!(folder.files(), before);
}

#[test]
fn a_message_that_cannot_be_written_changes_no_exit_code() {
    let folder = unsolved();
    folder.write("one.csv", "0.5,0.5,0.4");
    for (arguments, code) in [
        ("polish one.csv", 0),
        ("verify set.jsonl", 1),
        ("verify absent", 2),
    ] {
        let full = File::create("/dev/full").unwrap();
        Finished::of(folder.command(arguments).stderr(full)).exits(code);
    }
}

#[test]
fn escape_codes_in_names_do_not_reach_the_terminal() {
    let folder = Scratch::new(REFTOOL);
    let drawn = folder.run("draw --out \x1b[2J").prints("\\u001b[2J");
    let refused = folder.run("draw --out \x1b[2J").says("\\u001b[2J");
    assert!(!(drawn.stdout + &refused.stderr).contains('\x1b'));
}
