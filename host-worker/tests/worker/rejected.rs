//! Guests that are refused before any of their code runs.

use host_worker::{Packer, Rejection, Scan, terms};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::costly::SHAPES;
use crate::guest::{FUEL, GOOD, module, run};

const START: &str = r#"(func (export "_start"))"#;
const MEMORY: &str = r#"(memory (export "memory") 1)"#;

/// The scan alone must refuse it, since that comes before the compiler and is all that an audit runs.
#[track_caller]
fn assert_rejected(bytes: &[u8], told: &str) {
    let rejection = Packer::load(bytes).unwrap_err();
    assert!(rejection.to_string().contains(told), "{rejection}");
    assert_eq!(Scan::of(bytes).rejections.first(), Some(&rejection));
    let honest = run(&module("", "(call $good)"), FUEL);
    assert_eq!(honest.result.unwrap().line, GOOD);
}

fn bare(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).unwrap()
}

fn program(fields: &str) -> Vec<u8> {
    bare(&format!("{fields} {MEMORY} {START}"))
}

#[test]
fn guest_07_starts_over_the_caps() {
    let memory = |pages| bare(&format!(r#"(memory (export "memory") {pages}) {START}"#));
    assert!(Packer::load(&memory(1024)).is_ok());
    assert_rejected(&memory(1025), "initial memory");
    assert!(Packer::load(&program("(table 10000 funcref)")).is_ok());
    assert_rejected(&program("(table 10001 funcref)"), "table elements");
    assert_rejected(&program("(table 1 funcref) (table 1 funcref)"), "tables");
}

#[test]
fn guest_16_imports_path_open() {
    let import = r#"(import "wasi_snapshot_preview1" "path_open"
        (func (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))"#;
    assert_rejected(&program(import), "path_open (there are no files)");
}

#[test]
fn guest_17_imports_what_is_not_offered() {
    let wasi = "wasi_snapshot_preview1";
    for (from, name, kind) in [
        (wasi, "sock_accept", "func (param i32 i32 i32) (result i32)"),
        ("wasi_unstable", "proc_exit", "func (param i32)"),
        ("env", "system", "func"),
        ("env", "memory", "memory 1"),
        (wasi, "proc_exit", "global i32"),
        (wasi, "proc_exit", "func (param i64)"),
    ] {
        let import = format!(r#"(import "{from}" "{name}" ({kind}))"#);
        assert_rejected(&program(&import), &format!("{from}.{name}"));
    }
}

#[test]
fn guest_18_loops_in_a_start_function() {
    let start = "(func $early (loop (br 0))) (start $early)";
    assert_rejected(&program(start), "start function");
}

#[test]
fn guest_19_is_oversized() {
    let data = format!(r#"(data "{}")"#, "x".repeat(terms::MAX_MODULE));
    let body = format!("(func {})", "nop ".repeat(terms::MAX_BODY));
    let locals = format!("(func (local {}))", "i32 ".repeat(terms::MAX_LOCALS + 1));
    let functions = "(func)".repeat(terms::MAX_FUNCTIONS);
    assert_rejected(&program(&data), "larger than the limit");
    assert_rejected(&program(&body), "bytes in a function");
    assert_rejected(&program(&locals), "locals in a function");
    assert_rejected(&program(&functions), "limit on functions");
}

#[test]
fn guest_19_is_small_but_too_costly_to_compile() {
    for (name, too_large, module) in SHAPES {
        assert!(Packer::load(&module(10)).is_ok(), "{name}");
        assert_rejected(&module(too_large), "compile cost");
    }
}

/// Go writes its data so. A segment that does not fit would have the engine compile code for each.
#[test]
fn many_data_segments_load_unless_one_does_not_fit() {
    let segments = |last: usize| {
        let segment = |at| format!(r#"(data (i32.const {at}) "x")"#);
        program(&(0..60_000).chain([last]).map(segment).collect::<String>())
    };
    assert!(Packer::load(&segments(65_535)).is_ok());
    assert_rejected(&segments(65_536), "data segment");
}

#[test]
fn guest_20_uses_features_that_are_off() {
    let memory = |kind| bare(&format!(r#"(memory (export "memory") {kind}) {START}"#));
    assert_rejected(&memory("1 1 shared"), "threads");
    assert_rejected(&memory("i64 1"), "memory64");
    let relaxed = "(func (param v128) (result v128)
        (f32x4.relaxed_madd (local.get 0) (local.get 0) (local.get 0)))";
    for (fields, told) in [
        ("(memory 1)", "multiple memories"),
        (relaxed, "relaxed SIMD"),
        ("(func $again (return_call $again))", "tail calls"),
        ("(type (struct (field i32)))", "gc"),
        ("(func (param externref))", "gc"),
        ("(tag)", "exceptions"),
        (
            "(func (local i32) (try_table) (local.set 0 (i32.const 1)) return)",
            "exceptions",
        ),
    ] {
        assert_rejected(&program(fields), told);
    }
}

#[test]
fn guest_21_is_not_a_program() {
    let engine = wasmtime::Engine::default();
    let precompiled = engine.precompile_module(&program("")).unwrap();
    let whole = program("");
    assert_rejected(b"", "not a binary");
    assert_rejected(b"(module)", "not a binary");
    assert_rejected(&precompiled, "not a binary");
    assert_rejected(b"\0asm\x0d\0\x01\0", "component");
    assert_rejected(&whole[..whole.len() - 1], "not valid");
    assert_rejected(&bare(MEMORY), "`_start`");
    assert_rejected(&bare(START), "`memory`");
}

#[test]
fn a_module_that_cannot_start_is_refused_when_it_loads() {
    for module in [
        program("(table 1 funcref) (elem (i32.const 1) 0)"),
        bare(&format!(r#"{MEMORY} (func (export "_start") (param i32))"#)),
    ] {
        let rejection = Packer::load(&module).unwrap_err();
        assert!(matches!(rejection, Rejection::Instantiation(_)));
    }
}

/// The estimate of compile cost reads a module before it is validated.
#[test]
fn a_damaged_module_is_judged_without_a_panic() {
    let whole = module("", "(call $good)");
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let is_refused = |_: &usize| {
        let mut damaged = whole.clone();
        for _ in 0..2 {
            damaged[random.random_range(0..whole.len())] = random.random();
        }
        !Scan::of(&damaged).rejections.is_empty()
    };
    assert!((0..20_000).filter(is_refused).count() > 10_000);
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let hostile = program(r#"(import "\1b[2J" "a\nb" (func))"#);
    assert_rejected(&hostile, "\u{fffd}[2J.a b");
}
