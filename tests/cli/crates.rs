//! What each crate may link, by `cargo tree`.

use std::collections::BTreeSet;

use harness::Finished;

/// The names of all the crates that go into `package`, its build scripts' included.
fn linked(package: &str) -> BTreeSet<String> {
    let mut cargo = checkout::cargo(harness::root());
    cargo.args("tree --edges no-dev --prefix none --package".split(' '));
    let tree = Finished::of(cargo.arg(package)).exits(0).stdout;
    let names = tree.lines().filter_map(|line| line.split(' ').next());
    names.map(str::to_owned).collect()
}

/// The other crates of ours among those, without their prefix.
fn ours(package: &str) -> Vec<String> {
    let linked = linked(package).into_iter().filter(|name| name != package);
    let is_ours = |name: &String| {
        ["sumradii", "packer-wasm", "diskcover"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let names = linked.filter(is_ours);
    names.map(|name| name.replace("sumradii-", "")).collect()
}

#[test]
fn the_checks_depend_on_no_other_crate_of_ours() {
    assert_eq!(ours("sumradii-exact"), [""; 0]);
}

#[test]
fn the_worker_links_neither_a_packer_nor_the_code_that_writes_files() {
    assert_eq!(ours("sumradii-host-worker"), ["exact", "terminal"]);
}

#[test]
fn the_grader_links_the_drawing_but_not_the_reader_or_the_sandbox() {
    let expected = ["drawing", "exact", "store", "terminal"];
    assert_eq!(ours("sumradii-grader"), expected);
    assert!(linked("sumradii-host-worker").contains("wasmtime"));
    assert!(!linked("sumradii-grader").contains("wasmtime"));
}

#[test]
fn the_command_links_no_solver() {
    let mut ours = ours("sumradii");
    // That crate holds a module for the sandbox, and a contest has none.
    ours.retain(|name| name != "shipped");
    let expected = "checkout drawing exact formats grader host-worker sample store terminal";
    assert_eq!(ours.join(" "), expected);
}
