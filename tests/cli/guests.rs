//! Packers for the tests to run.

use crate::SUMRADII;
use harness::Scratch;

/// An instance whose best packing is [`TWO_CIRCLES`], which scores 0.8.
pub const ITEM: &str = "{\"n\": 2, \"width\": \"2\", \"ref\": \"5/4\"}\n";
pub const TWO_CIRCLES: &str = r#"{"circles": [["1/2","1/2","1/2"], ["3/2","1/2","1/2"]]}"#;

/// Writes these texts, and then runs the instructions `ending`.
pub fn scripted(stdout: &str, stderr: &str, ending: &str) -> Vec<u8> {
    let (out_length, err_length) = (stdout.len(), stderr.len());
    let write = |descriptor: u8, start: usize, length: usize| {
        format!(
            "(i32.store (i32.const 0) (i32.const {start}))
             (i32.store (i32.const 4) (i32.const {length}))
             (drop (call $write (i32.const {descriptor}) (i32.const 0) (i32.const 1) (i32.const 8)))"
        )
    };
    let (out, err) = (
        write(1, 16, out_length),
        write(2, 16 + out_length, err_length),
    );
    let module = format!(
        r#"(module
            (import "wasi_snapshot_preview1" "fd_write"
                (func $write (param i32 i32 i32 i32) (result i32)))
            (memory (export "memory") 1)
            (data (i32.const 16) {stdout:?} {stderr:?})
            (func (export "_start") {out} {err} {ending}))"#
    );
    wat::parse_str(module).unwrap()
}

pub fn printing(line: &str) -> Vec<u8> {
    scripted(&format!("{line}\n"), "", "")
}

/// Answers [`ITEM`] with a sum of radii of 1/2 + `radius`.
pub fn with_radius(radius: &str) -> Vec<u8> {
    printing(&TWO_CIRCLES.replace(r#""1/2"]]"#, &format!("{radius:?}]]")))
}

/// Each way to fail [`ITEM`]: the module, the kind in `result.json`, and what its author is told.
pub fn failing() -> Vec<(Vec<u8>, &'static str, &'static str)> {
    let changed = |old: &str, new: &str| printing(&TWO_CIRCLES.replace(old, new));
    let good_line = format!("{TWO_CIRCLES}\n");
    vec![
        (
            changed("3/2", "1.499999999999999999999999999999"),
            "overlap",
            "1 and 2 overlap; the worst violation is 1e-30 deep",
        ),
        (changed("3/2", "1.75"), "outside", "circle 2 crosses a wall"),
        (
            changed("\"3/2\"", "1.5"),
            "float",
            "circle 2 has a JSON number",
        ),
        (
            printing(r#"{"circles": []}"#),
            "circle_count",
            "0 circles, not 2",
        ),
        (printing("best so far: 1"), "null", "notes belong on stderr"),
        (scripted("", "", ""), "null", "exited with no line printed"),
        (
            scripted("", "", "(loop (br 0))"),
            "null",
            "spent all its fuel with no line printed",
        ),
        (
            scripted(&good_line, "", "(drop (i32.load (i32.const -1)))"),
            "null",
            "out of bounds",
        ),
        (
            scripted(&good_line, "index 7 of 3\n", "unreachable"),
            "null",
            "index 7 of 3",
        ),
    ]
}

pub fn opening_files() -> Vec<u8> {
    let module = r#"(module
        (import "wasi_snapshot_preview1" "path_open"
            (func (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))
        (memory (export "memory") 1)
        (func (export "_start")))"#;
    wat::parse_str(module).unwrap()
}

/// A checkout whose packer has no dependencies and this `main`.
pub fn checkout(main_body: &str) -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    let manifest = "[package]\nname = \"packer-wasm\"\nedition = \"2024\"\n[workspace]\n";
    scratch
        .write("autoresearch.toml", "")
        .write("sample/items.jsonl", ITEM)
        .write("packer-wasm/Cargo.toml", manifest);
    edit(&scratch, main_body);
    scratch
}

pub fn edit(checkout: &Scratch, main_body: &str) {
    checkout.write(
        "packer-wasm/src/main.rs",
        format!("fn main() {{ {main_body} }}"),
    );
}

/// The Rust statement that prints `line`.
pub fn print_statement(line: &str) -> String {
    format!("println!(\"{{}}\", {line:?});")
}
