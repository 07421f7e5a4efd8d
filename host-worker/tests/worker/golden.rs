//! Fixed guests, with their output and their fuel. If one of these changes, scores can change:
//! raise the contract's version, or take the change back.

use exact::{Instance, parse_number};
use host_worker::prices::{Class, Prices};
use host_worker::{Run, RunOptions, terms};

use crate::guest::{FUEL, load, module, run};

const PINNED_VERSION: u32 = 2;

#[track_caller]
fn assert_pinned(run: Run, output: &str, fuel: u64) {
    assert_eq!(terms::VERSION, PINNED_VERSION);
    let answer = run.result.unwrap().output;
    assert_eq!((answer.as_str(), run.fuel_used), (Some(output), Some(fuel)));
}

#[test]
fn the_input_line() {
    let run = run(
        &module("", "(call $dump (i32.const 256) (call $read))"),
        FUEL,
    );
    let line = hex::encode("{\"n\":2,\"width\":\"2\",\"fuel\":100000000}\n");
    assert_pinned(run, &line, 181_508);
}

#[test]
fn a_width_whose_fraction_is_too_long_comes_as_a_decimal() {
    let echo = load(&module(
        "",
        "(call $write (i32.const 1) (i32.const 256) (call $read))",
    ));
    let sent = |width: &str| {
        let instance = Instance::new(2, parse_number(width).unwrap()).unwrap();
        echo.run(&instance, &RunOptions::with_fuel(FUEL))
            .result
            .unwrap()
            .output["width"]
            .take()
    };
    let [threes, zeros] = ["3", "0"].map(|digit| digit.repeat(62));
    assert_eq!(sent(&format!("1.{threes}")), format!("1{threes}/1{zeros}"));
    assert_eq!(sent(&format!("1.{threes}3")), format!("1.{threes}3"));
}

/// Chaotic maps, which turn one wrong bit into a different number.
#[test]
fn scalar_vector_and_integer_arithmetic() {
    let body = "(local $step i32) (local $x f64) (local $v v128) (local $h i64)
        (local.set $x (f64.const 0.3))
        (local.set $v (v128.const f32x4 0.1 0.2 0.3 0.4))
        (loop $next
            (local.set $x (f64.mul (f64.mul (f64.const 3.9) (local.get $x))
                (f64.sub (f64.const 1) (local.get $x))))
            (local.set $v (f32x4.div (v128.const f32x4 97 98 99 100)
                (f32x4.sqrt (f32x4.add (local.get $v) (f32x4.splat (f32.demote_f64 (local.get $x)))))))
            (local.set $v (f32x4.sub (local.get $v) (f32x4.floor (local.get $v))))
            (local.set $h (i64.rem_u
                (i64.add (i64.mul (local.get $h) (i64.const 6364136223846793005))
                    (i64.trunc_sat_f64_u (f64.mul (local.get $x) (f64.const 1e15))))
                (i64.const 2305843009213693951)))
            (local.set $step (i32.add (local.get $step) (i32.const 1)))
            (br_if $next (i32.lt_u (local.get $step) (i32.const 10000))))
        (f64.store (i32.const 2048) (local.get $x))
        (i64.store (i32.const 2056) (local.get $h))
        (v128.store (i32.const 2064) (local.get $v))
        (call $dump (i32.const 2048) (i32.const 32))";
    let bits = "c6ed020de161ec3ffccc7e04cd4544190086303e0060bc3d80c3193f003a573f";
    assert_pinned(run(&module("", body), FUEL), bits, 2_935_666);
}

#[test]
fn randomness_bulk_memory_sleep_and_the_clock() {
    let body = "(drop (call $random_get (i32.const 2048) (i32.const 8)))
        (drop (memory.grow (i32.const 3)))
        (memory.fill (i32.const 4096) (i32.const 7) (i32.const 100000))
        (memory.copy (i32.const 2056) (i32.const 4096) (i32.const 1000))
        (call $sleep (i64.const 1000000))
        (drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 2064)))
        (call $dump (i32.const 2048) (i32.const 24))";
    let bits = "613d918ceb77c7e60707070707070707ba6c0f0000000000";
    assert_pinned(run(&module("", body), FUEL), bits, 10_226_661);
}

#[test]
fn the_last_line_before_the_fuel_runs_out() {
    let body = "(loop
        (i32.store (i32.const 2048) (i32.add (i32.load (i32.const 2048)) (i32.const 1)))
        (call $dump (i32.const 2048) (i32.const 4))
        (br 0))";
    assert_pinned(run(&module("", body), FUEL), "92100000", FUEL);
}

/// A stored result pays for its fix-up, and the result that only feeds it pays for none.
#[test]
fn a_fix_up_burns_the_fuel_of_its_operators() {
    let fuel = |body: &str| run(&module("", body), FUEL).fuel_used.unwrap();
    let price = |class| u64::from(Prices::CONTRACT.of(class));
    for (shape, stored, choice) in [
        ("f64", "f64", Class::Select),
        ("f64x2", "v128", Class::VectorBits),
    ] {
        let loaded = format!("({stored}.load (i32.const 0))");
        let store = |value: &str| fuel(&format!("({stored}.store (i32.const 0) {value})"));
        let added = store(&format!("({shape}.sqrt ({shape}.sqrt {loaded}))")) - store(&loaded);
        assert_eq!(
            added,
            2 * price(Class::Root64) + price(Class::FloatBits) + price(choice)
        );
    }
}

#[test]
fn the_engine_charges_each_class_its_price() {
    let fuel = |body: &str| {
        let definitions = "(table 1 funcref) (elem (i32.const 0) $idle) (func $idle)";
        let locals = "(local $i i32) (local $f f64) (local $v v128)";
        let run = run(&module(definitions, &format!("{locals} {body}")), FUEL);
        run.fuel_used.unwrap()
    };
    let (i, f, v) = ("(local.get $i)", "(local.get $f)", "(local.get $v)");
    for &class in Class::ALL {
        let body = match class {
            Class::Free => format!("(block (nop) (drop {i}))"),
            Class::Integer => format!("(drop (i32.and {i} {i}))"),
            Class::Shift => format!("(drop (i32.xor {i} {i}))"),
            Class::Multiply => format!("(drop (i32.mul {i} {i}))"),
            Class::Divide => format!("(drop (i32.rem_u {i} (i32.const 3)))"),
            Class::Select => format!("(drop (select {i} {i} {i}))"),
            Class::Load => format!("(drop (v128.load {i}))"),
            Class::Store => format!("(f64.store {i} {f})"),
            Class::Branch => format!("(block (br_if 0 {i}))"),
            Class::BranchTable => format!("(block (br_table 0 0 {i}))"),
            Class::Call => "(call $idle)".into(),
            Class::CallIndirect => format!("(call_indirect {i})"),
            Class::Float => format!("(drop (f64.mul {f} {f}))"),
            Class::Divide32 => format!("(drop (f32x4.div {v} {v}))"),
            Class::Divide64 => format!("(drop (f64.div {f} {f}))"),
            Class::Root32 => format!("(drop (f32x4.sqrt {v}))"),
            Class::Root64 => format!("(drop (f64x2.sqrt {v}))"),
            Class::FloatMinMax => format!("(drop (f32x4.max {v} {v}))"),
            Class::FloatBits => format!("(drop (f64.abs {f}))"),
            Class::Convert => format!("(drop (f64.convert_i32_s {i}))"),
            Class::VectorBits => format!("(drop (v128.andnot {v} {v}))"),
            Class::Vector => format!("(drop (i32x4.add {v} {v}))"),
            Class::VectorMultiply => format!("(drop (i32x4.dot_i16x8_s {v} {v}))"),
            Class::Lane => format!("(drop (f64x2.splat {f}))"),
            Class::Mask => format!("(drop (i32x4.bitmask {v}))"),
            Class::Bulk => format!("(memory.fill {i} {i} {i})"),
            Class::Runtime => "(drop (table.size))".into(),
        };
        // Entering a function costs 1.
        let entry = u64::from(matches!(class, Class::Call | Class::CallIndirect));
        let price = u64::from(Prices::CONTRACT.of(class));
        assert_eq!(fuel(&body) - fuel(""), price + entry, "{class:?}");
    }
}
