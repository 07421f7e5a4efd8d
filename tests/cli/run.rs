//! `sumradii run`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use exact::{Packing, parse_number};
use serde_json::{Value, json};
use store::files::sha256_hex;

use crate::SUMRADII;
use crate::guests::{self, ITEM, TWO_CIRCLES, print_statement, printing, scripted};
use harness::GRID;
use harness::{Finished, Scratch};

pub const RUN: &str = "run --items items.jsonl --packer packer.wasm";

pub fn prepared(items: &str, module: &[u8]) -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .write("items.jsonl", items)
        .write("packer.wasm", module);
    scratch
}

pub fn with_earlier_result() -> Scratch {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    scratch.run(RUN).exits(0);
    scratch
}

#[track_caller]
fn assert_no_result(scratch: &Scratch) {
    assert_eq!(fs::read_dir(scratch.path("result")).unwrap().count(), 0);
}

#[test]
fn the_grid_gives_exactly_thirteen_sixths() {
    let items = r#"{"n": 26, "width": "1", "ref": "13/3"}"#;
    let scratch = prepared(items, GRID);
    let run = scratch.run(RUN).exits(0);
    run.prints("2.166666666666666")
        .prints("METRIC mean_ratio=0.5\n");
    let packing = Packing::from_circles(&scratch.json("result/packings.jsonl")["circles"]);
    assert_eq!(packing.unwrap().sum(), parse_number("13/6").unwrap());

    let (result, record) = (
        scratch.json("result/result.json"),
        scratch.json("result/run.json"),
    );
    assert_eq!(result["items_sha256"], sha256_hex(items.as_bytes()));
    assert_eq!(result["contract_version"], exact::CONTRACT_VERSION);
    assert_eq!(record["contract_version"], exact::CONTRACT_VERSION);
    assert_eq!(record["module_sha256"], sha256_hex(GRID));
    let instance = &record["instances"][0];
    assert_eq!(instance["outcome"], "exited");
    let [point] = &instance["trace"].as_array().unwrap()[..] else {
        panic!("{instance}")
    };
    assert!((1..=instance["fuel"].as_u64().unwrap()).contains(&point["fuel"].as_u64().unwrap()));
}

#[test]
fn the_number_of_jobs_changes_no_byte() {
    // The checkout's own packer, on the sample.
    let scratch = Scratch::new(SUMRADII);
    let files = |jobs: usize| {
        let run = scratch.run(&format!("run --budget 0.02 --jobs {jobs}"));
        run.exits(0).says("[12/12]");
        ["result/packings.jsonl", "result/items.json"].map(|name| scratch.read(name))
    };
    let alone = files(1);
    assert_eq!(alone[0].lines().count(), 12);
    assert_eq!(alone, files(2));
}

#[test]
fn the_reference_never_reaches_the_packer() {
    let echo = r#"(module
        (import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
        (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
        (memory (export "memory") 1)
        (data (i32.const 0) "\10\00\00\00\00\10\00\00")
        (func (export "_start")
            (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 4)))
            (drop (call $write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 8)))))"#;
    let [first, second] = ["5/4", "7/4"].map(|reference| {
        let scratch = Scratch::new(SUMRADII);
        scratch
            .write("items.jsonl", ITEM.replace("5/4", reference))
            .write("echo.wasm", wat::parse_str(echo).unwrap())
            .run("run --items items.jsonl --packer echo.wasm --out out")
            .exits(1);
        scratch.json("out/run.json")["instances"][0]["stderr"].to_string()
    });
    assert!(
        first.contains("width") && first == second,
        "{first} {second}"
    );
}

#[test]
fn a_failure_makes_the_run_invalid_and_is_explained() {
    for (module, kind, explanation) in guests::failing() {
        let scratch = with_earlier_result();
        scratch.write("packer.wasm", module);
        let run = scratch.run(&format!("{RUN} --budget 0.0001")).exits(1);
        assert!(!run.says(explanation).stdout.contains("METRIC"));
        let result = scratch.json("result/result.json");
        assert_eq!(result["primary"]["value"], Value::Null);
        assert_eq!(result["failure_kinds"], json!({kind: 1}));
        assert!(!scratch.path("result/items.json").exists());
        assert_eq!(scratch.read("result/packings.jsonl"), "");
        assert!(scratch.read("result/run.json").contains(explanation));
    }
}

#[test]
fn one_failure_among_good_answers_is_enough() {
    let items = [ITEM, &ITEM.replace("2,", "3,"), ITEM].concat();
    let scratch = prepared(&items, &printing(TWO_CIRCLES));
    scratch.run(RUN).exits(1).says("1 of 3 instances failed");
    assert_eq!(scratch.read("result/packings.jsonl").lines().count(), 2);
}

#[test]
fn a_refused_import_is_named() {
    let scratch = with_earlier_result();
    scratch.write("packer.wasm", guests::opening_files());
    scratch
        .run(RUN)
        .exits(1)
        .says("path_open")
        .prints("valid=false");
    assert!(
        scratch
            .read("result/report.html")
            .contains("worker_not_ready")
    );
    assert_eq!(fs::read_dir(scratch.path("result")).unwrap().count(), 2);
}

#[test]
fn bad_input_is_named_and_leaves_no_earlier_result() {
    for (items, cause) in [
        ("", "holds no instance"),
        ("n,width,ref\n2,2,1", "line 1: not JSON"),
        ("\n{\"n\": 2, \"width\": \"2\"}", "line 2: `ref` is missing"),
        (r#"{"n": 2, "width": 1.5, "ref": "1"}"#, "written in quotes"),
        (r#"{"n": 2, "width": "21", "ref": "1"}"#, "from 1/20 to 20"),
    ] {
        let scratch = with_earlier_result();
        scratch.write("items.jsonl", items);
        scratch.run(RUN).exits(2).says("items.jsonl").says(cause);
        assert_no_result(&scratch);
    }
    for missing in ["items.jsonl", "packer.wasm"] {
        let scratch = with_earlier_result();
        fs::remove_file(scratch.path(missing)).unwrap();
        scratch.run(RUN).exits(2).says(missing).says("No such file");
        assert_no_result(&scratch);
    }
}

#[test]
fn a_run_never_removes_its_own_instances() {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    scratch.write("items.json", ITEM);
    let run = scratch.run("run --items items.json --packer packer.wasm --out .");
    run.exits(2).says("is the input");
    assert_eq!(scratch.read("items.json"), ITEM);
}

#[test]
fn a_partial_budget_marks_every_output() {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    let run = scratch.run(&format!("{RUN} --budget 1/10")).exits(0);
    let run = run
        .prints("PARTIAL BUDGET")
        .prints("METRIC mean_ratio_at_budget_0.1=0.8");
    assert!(!run.stdout.contains("mean_ratio="));
    for name in ["result.json", "items.json", "packings.jsonl", "run.json"] {
        assert_eq!(scratch.json(format!("result/{name}"))["budget"], 0.1);
    }
    for budget in ["0", "1.5", "nan", "10%"] {
        let run = scratch.run(&format!("{RUN} --budget {budget}"));
        run.exits(2).says("such as 0.1");
    }
}

#[test]
#[ignore = "needs the wasm target"]
fn with_no_arguments_a_checkout_rebuilds_and_scores_its_packer() {
    let checkout = guests::checkout(&print_statement(TWO_CIRCLES));
    checkout.run("").exits(0).prints("METRIC mean_ratio=0.8\n");

    guests::edit(&checkout, r#"panic!("no room for {}", 2)"#);
    checkout
        .run("")
        .exits(1)
        .says("no room for 2")
        .says("main.rs:1");

    guests::edit(&checkout, "let count: u8 = -1;");
    let run = checkout.run("").exits(2);
    run.says("E0600")
        .says("does not compile; fix the errors above");
    assert_no_result(&checkout);
}

#[test]
fn a_missing_wasm_target_is_named_with_its_cure() {
    let checkout = guests::checkout("");
    checkout.write(
        "rustc",
        "#!/bin/sh\nexec rustc --sysroot \"$PWD/empty\" \"$@\"\n",
    );
    fs::set_permissions(checkout.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();
    let output = checkout
        .command("")
        .env("RUSTC", checkout.path("rustc"))
        .output();
    let run = Finished::from(output.unwrap()).exits(2);
    run.says("rustup target add wasm32-wasip1");
}

#[test]
fn ctrl_c_ends_a_run_and_leaves_no_result() {
    // A background job ignores SIGINT, and its children inherit that unless it has a handler.
    ctrlc::set_handler(|| std::process::exit(130)).unwrap();
    let scratch = with_earlier_result();
    scratch.write("packer.wasm", scripted("", "", "(loop (br 0))"));
    let mut child = scratch.command(RUN).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(messages.next().unwrap().unwrap().starts_with("packer: "));
    let kill = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().signal(), Some(2));
    assert_no_result(&scratch);
}

#[test]
fn closed_pipes_change_neither_files_nor_exit_code() {
    let scratch = prepared(ITEM, &printing(TWO_CIRCLES));
    let closed = || std::io::pipe().unwrap().1;
    let status = scratch
        .command(RUN)
        .stdout(closed())
        .stderr(closed())
        .status();
    assert_eq!(status.unwrap().code(), Some(0));
    assert_eq!(scratch.json("result/result.json")["primary"]["value"], 0.8);
}
