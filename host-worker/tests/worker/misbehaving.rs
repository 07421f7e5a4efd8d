//! Guests that load and then misbehave. With those of rejected.rs they are numbered 1 to 24.

use std::time::Duration;

use host_worker::{Ending, Failure, Run, ServerOptions, terms};
use serde_json::Value;

use crate::guest::{FUEL, GOOD, SPIN, module, run, two_faced};
use crate::http::{Worker, item};

/// A hundredth of the budget.
const LONG_FUEL: u64 = terms::BUDGET / 100;
const BAD_DESCRIPTOR: u32 = 8;

/// Runs `body` twice in one worker, which must agree with itself and then serve an honest item.
#[track_caller]
fn meet_with(options: ServerOptions, definitions: &str, body: &str) -> Run {
    let worker = Worker::with_options(&two_faced(definitions, body), options);
    let [first, second] = [(); 2].map(|()| {
        let (output, run) = (worker.client.output(item(3)), worker.next_run());
        let answer = run.result.as_ref().map(|answer| &answer.output);
        assert_eq!(&output, answer.unwrap_or(&Value::Null));
        run
    });
    assert_eq!(first.result, second.result);
    assert_eq!(first.fuel_used, second.fuel_used);
    worker.client.assert_serves_the_honest_item();
    first
}

fn with_fuel(fuel: u64) -> ServerOptions {
    ServerOptions {
        fuel,
        ..ServerOptions::default()
    }
}

#[track_caller]
fn meet(definitions: &str, body: &str) -> Run {
    meet_with(with_fuel(FUEL), definitions, body)
}

/// The backstop is ten times what this fuel's share would be, so work that is free trips it.
#[track_caller]
fn assert_fuel_stops(definitions: &str, body: &str) -> Run {
    let options = ServerOptions {
        backstop: terms::BACKSTOP / 10,
        ..with_fuel(LONG_FUEL)
    };
    let run = meet_with(options, definitions, &format!("(call $good) {body}"));
    assert_eq!(run.outcome(), "out_of_fuel", "{body}");
    assert_eq!(run.fuel_used, Some(LONG_FUEL));
    run
}

/// The bytes that a guest printed with `$dump`.
fn dumped(run: Run) -> Vec<u8> {
    hex::decode(run.result.unwrap().output.as_str().unwrap()).unwrap()
}

fn words(bytes: &[u8]) -> Vec<u32> {
    let words = bytes.as_chunks().0.iter();
    words.map(|word| u32::from_le_bytes(*word)).collect()
}

/// What each of `calls` returns.
fn results(calls: &[String]) -> Vec<u32> {
    let store = |(index, call)| format!("(i32.store (i32.const {}) {call})", 2048 + 4 * index);
    let stores: String = calls.iter().enumerate().map(store).collect();
    let length = 4 * calls.len();
    let body = format!("{stores} (call $dump (i32.const 2048) (i32.const {length}))");
    words(&dumped(meet("", &body)))
}

fn call(function: &str, arguments: &[i32]) -> String {
    let constant = |value| format!("(i32.const {value})");
    let arguments: String = arguments.iter().map(constant).collect();
    format!("(call ${function} {arguments})")
}

#[test]
fn guest_01_loops_in_silence() {
    let silence = Failure::NoAnswer {
        ending: Ending::OutOfFuel,
        unfinished_bytes: 0,
    };
    assert_eq!(meet("", SPIN).result, Err(silence));
}

#[test]
fn guest_02_leaves_half_a_line() {
    let (first, half) = (call("dump", &[16, 1]), call("write", &[1, 64, 20]));
    let run = meet("", &format!("{first} (call $good) {half} {SPIN}"));
    assert_eq!((run.outcome(), run.lines_printed), ("out_of_fuel", 2));
    assert_eq!(run.result.unwrap().line, GOOD);
}

#[test]
fn guest_03_grows_a_call_tree_without_loops() {
    let tree = "(func $tree (param $depth i32)
        (if (local.get $depth) (then
            (call $tree (i32.sub (local.get $depth) (i32.const 1)))
            (call $tree (i32.sub (local.get $depth) (i32.const 1))))))";
    assert_fuel_stops(tree, &call("tree", &[100]));
}

#[test]
fn guest_04_recurses_without_end() {
    let run = meet("(func $down (call $down))", "(call $good) (call $down)");
    assert_eq!(run.result, Err(Failure::StackOverflow));
    assert_eq!(run.fuel_used, None, "the fuel would tell the depth");
}

#[test]
fn guest_05_grows_a_page_at_a_time() {
    let body = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))
        (i32.store (i32.const 2048) (memory.size))
        (call $dump (i32.const 2048) (i32.const 4))";
    assert_eq!(words(&dumped(meet("", body))), [1024]);
}

#[test]
fn guest_06_repeats_a_refused_growth() {
    let memory = "(call $grow_to_the_cap) (loop (drop (memory.grow (i32.const 1))) (br 0))";
    assert_fuel_stops("", memory);
    let table = "(loop (drop (table.grow (ref.null func) (i32.const 1))) (br 0))";
    assert_fuel_stops("(table 1 funcref)", table);
}

#[test]
fn guest_06_asks_for_more_than_can_be_addressed() {
    let memory = [1024, 65_535, 65_536].map(|pages| format!("(memory.grow (i32.const {pages}))"));
    assert_eq!(results(&memory), [u32::MAX; 3]);
}

#[test]
fn guest_08_fills_and_copies_all_its_memory() {
    for operator in ["fill", "copy"] {
        let sweep =
            format!("(memory.{operator} (i32.const 1) (i32.const 0) (i32.const 0x3ffffff))");
        assert_fuel_stops(
            "",
            &format!("(call $grow_to_the_cap) (loop {sweep} (br 0))"),
        );
    }
}

#[test]
fn guest_09_floods_both_streams() {
    let noise = call("write", &[2, 64, 54]);
    let run = assert_fuel_stops("", &format!("(loop (call $good) {noise} (br 0))"));
    assert!(run.lines_printed > 50_000);
    assert_eq!(run.stderr.len(), terms::KEPT_STDERR);
    assert_eq!(run.result.unwrap().line, GOOD);
}

#[test]
fn guest_10_never_ends_its_line() {
    let piece = call("write", &[1, 64, 53]);
    let run = meet("", &format!("(call $good) (loop {piece} (br 0))"));
    assert_eq!(run.result, Err(Failure::OutputLimit));
}

#[test]
fn guest_11_repeats_host_calls_that_do_nothing() {
    for idle in [
        call("fd_write", &[1, 4096, 1_000_000, 8]),
        call("fd_read", &[0, 4096, 1_000_000, 8]),
        call("fd_read", &[0, 0, 1, 8]),
        call("random_get", &[4096, 1_000_000]),
        call("environ_sizes_get", &[8, 8]),
        call("fd_close", &[1]),
        call("fd_filestat_get", &[1, 4096]),
        call("sched_yield", &[]),
    ] {
        let body = format!("(call $grow_to_the_cap) (loop (drop {idle}) (br 0))");
        assert_fuel_stops("", &body);
    }
}

#[test]
fn guest_12_passes_wild_pointers() {
    const WILD: i32 = -16;
    let wild_buffer = call("buffer", &[WILD, 64]);
    for wild in [
        call("fd_write", &[1, WILD, 1, 8]),
        call("fd_write", &[1, 1, 1, 8]),
        call("fd_write", &[1, 0, 1, WILD]),
        format!("{wild_buffer} {}", call("fd_write", &[1, 0, 1, 8])),
        call("fd_read", &[0, WILD, 1, 8]),
        call("fd_fdstat_get", &[1, WILD]),
        call("fd_filestat_get", &[1, WILD]),
        call("clock_res_get", &[0, WILD]),
        call("random_get", &[WILD, 64]),
        call("args_sizes_get", &[WILD, WILD]),
        call("poll_oneoff", &[WILD, WILD, 1, WILD]),
        format!("(call $clock_time_get (i32.const 0) (i64.const 0) (i32.const {WILD}))"),
    ] {
        let run = meet("", &format!("(call $good) {wild} drop"));
        assert_eq!(run.outcome(), "trap", "{wild}: {:?}", run.result);
    }
}

/// Each call on a descriptor, with what it returns for a standard stream.
fn descriptor_calls(fd: i32) -> [(String, u32); 8] {
    const UNSUPPORTED: u32 = 58;
    const NO_POSITION: u32 = 70;
    let seek =
        format!("(call $fd_seek (i32.const {fd}) (i64.const 0) (i32.const 0) (i32.const 8))");
    [
        (call("fd_close", &[fd]), 0),
        (call("fd_fdstat_get", &[fd, 4096]), 0),
        (call("fd_fdstat_set_flags", &[fd, 4]), UNSUPPORTED),
        (call("fd_filestat_get", &[fd, 4096]), 0),
        (call("fd_prestat_dir_name", &[fd, 4096, 64]), BAD_DESCRIPTOR),
        (call("fd_prestat_get", &[fd, 4096]), BAD_DESCRIPTOR),
        (seek, NO_POSITION),
        (call("fd_tell", &[fd, 8]), NO_POSITION),
    ]
}

#[test]
fn guest_12_uses_descriptors_that_are_not_open() {
    for fd in [3, 9, -1, i32::MAX] {
        let mut calls = descriptor_calls(fd).map(|(call, _)| call).to_vec();
        calls.extend(["fd_read", "fd_write"].map(|function| call(function, &[fd, 0, 1, 8])));
        assert_eq!(results(&calls), [BAD_DESCRIPTOR; 10]);
    }
}

/// The results arrive on stdout after it was "closed".
#[test]
fn guest_12_closes_and_seeks_its_streams() {
    let (calls, expected): (Vec<_>, Vec<_>) = (0..=2).flat_map(descriptor_calls).unzip();
    assert_eq!(results(&calls), expected);
}

#[test]
fn guest_12_finds_that_only_stdout_is_a_terminal() {
    const CHARACTER_DEVICE: u32 = 2;
    let file_type = |fd| call("fd_fdstat_get", &[fd, 4096]) + "drop (i32.load8_u (i32.const 4096))";
    assert_eq!(results(&[0, 1, 2].map(file_type)), [0, CHARACTER_DEVICE, 0]);
}

#[test]
fn guest_12_reads_no_bytes_and_then_its_line() {
    let size = "(i32.load (i32.const 8))";
    let spoil_size = "(i32.store (i32.const 8) (i32.const 99))";
    for buffers in [0, 1] {
        let read_nothing = call("fd_read", &[0, 0, buffers, 8]);
        let body = format!(
            "{spoil_size} (i32.store (i32.const 2048) {read_nothing})
            (i32.store (i32.const 2052) {size}) (i32.store (i32.const 2056) (call $read))
            (call $dump (i32.const 2048) (i32.const 12))"
        );
        assert_eq!(words(&dumped(run(&module("", &body), FUEL))), [0, 0, 37]);
    }
}

#[test]
fn guest_13_overdraws_and_then_prints() {
    let divisions = "(drop (i32.div_u (i32.const 1) (i32.const 1)))".repeat(10_000);
    // The engine checks fuel when a function is entered, so this calls the import directly.
    let late_line = call("fd_write", &[1, 0, 1, 8]);
    let first_digit = "(i32.store16 (i32.const 2048) (i32.const 0x0a37))";
    let buffer = call("buffer", &[2048, 2]);
    let body = format!("(call $good) {first_digit} {buffer} {divisions} (drop {late_line})");
    let line = |fuel| meet_with(with_fuel(fuel), "", &body).result.unwrap().line;
    assert_eq!(line(FUEL), "7");
    assert_eq!(line(50_000), GOOD);
}

#[test]
fn guest_14_sleeps_for_an_hour() {
    assert_fuel_stops("", "(call $sleep (i64.const 3_600_000_000_000))");
    assert_fuel_stops("", "(call $sleep (i64.const -1))");
}

#[test]
fn guest_15_reads_clocks_and_randomness() {
    let clock = |id: usize| {
        let at = 2048 + 8 * id;
        format!("(drop (call $clock_time_get (i32.const {id}) (i64.const 0) (i32.const {at})))")
    };
    let clocks: String = (0..4).map(clock).collect();
    let (random, dump) = (call("random_get", &[2080, 32]), call("dump", &[2048, 64]));
    let body = format!("{clocks} (drop {random}) {dump}");
    let bytes = dumped(meet("", &body));
    assert_eq!(bytes, dumped(meet("", &body)), "another worker differs");
    let times: Vec<_> = words(&bytes[..32]).into_iter().step_by(2).collect();
    assert!(
        times.is_sorted_by(|a, b| a < b) && times[3] < 2_000,
        "{times:?}"
    );
    assert_ne!(bytes[32..], [0; 32]);
}

#[test]
fn guest_15_reads_arguments_and_environment() {
    let body = [
        "(memory.fill (i32.const 2048) (i32.const 255) (i32.const 16))".to_owned(),
        call("args_sizes_get", &[2048, 2052]) + "drop",
        call("environ_sizes_get", &[2056, 2060]) + "drop",
        call("args_get", &[2064, 2064]) + "drop",
        call("environ_get", &[2064, 2064]) + "drop",
        call("dump", &[2048, 32]),
    ];
    assert_eq!(dumped(meet("", &body.join(" "))), [0; 32]);
}

#[test]
fn guest_22_prints_the_bits_of_nan() {
    let (single, double) = (0x7fc0_0000_u32.to_le_bytes(), 0x7ff8_u64 << 48);
    let nans = [single.repeat(4), double.to_le_bytes().repeat(2)];
    for ((scalar, vector), nans) in [("f32", "f32x4"), ("f64", "f64x2")].into_iter().zip(nans) {
        // Loaded from memory, so that the compiler cannot fold it.
        let zero = format!("({scalar}.load (i32.const 4096))");
        let minus_one = format!("({scalar}.sub {zero} ({scalar}.const 1))");
        let splat = |value: &str| format!("({vector}.splat {value})");
        for nan in [
            splat(&format!("({scalar}.div {zero} {zero})")),
            splat(&format!("({scalar}.sqrt {minus_one})")),
            splat(&format!(
                "({scalar}.add {zero} ({scalar}.const -nan:0x123))"
            )),
            format!("({vector}.div {0} {0})", splat(&zero)),
            format!("({vector}.sqrt {})", splat(&minus_one)),
        ] {
            let dump = call("dump", &[2048, 16]);
            let body = format!("(v128.store (i32.const 2048) {nan}) {dump}");
            assert_eq!(dumped(meet("", &body)), nans, "{nan}");
        }
    }
}

#[test]
fn guest_23_prints_a_good_line_and_ends_badly() {
    for (ending, outcome, told) in [
        ("unreachable", "trap", "panicked"),
        ("(drop (i32.load (i32.const -1)))", "trap", "out of bounds"),
        ("(call $proc_exit (i32.const 1))", "bad_exit", "status 1"),
        (
            "(call $proc_exit (i32.const 200))",
            "bad_exit",
            "status 200",
        ),
    ] {
        let run = meet("", &format!("(call $good) {ending}"));
        assert_eq!(run.outcome(), outcome);
        assert!(run.result.unwrap_err().to_string().contains(told));
    }
    let run = meet("", "(call $good) (call $proc_exit (i32.const 0))");
    assert_eq!(run.outcome(), "exited");
}

#[test]
fn guest_24_chases_pointers_past_the_backstop() {
    let body = "(local $at i32) (call $good) (call $grow_to_the_cap)
        (loop
            (local.set $at (i32.and (i32.const 0x3fffffc) (i32.add
                (i32.load (local.get $at))
                (i32.add (i32.mul (local.get $at) (i32.const 1664525)) (i32.const 4100)))))
            (br 0))";
    let backstop = Duration::from_millis(500);
    let options = ServerOptions {
        backstop,
        ..ServerOptions::default()
    };
    let run = meet_with(options, "", body);
    assert_eq!(run.result, Err(Failure::Backstop(backstop)));
    assert_eq!((run.outcome(), run.fuel_used), ("backstop", None));
}
