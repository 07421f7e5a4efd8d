//! The reader of a guest's stdout, held to a naive one on random streams.
//!
//! `FUZZ_CASES=200000 cargo test --release --test worker lines` runs it for longer.

use exact::parse_json;
use host_worker::{RunOptions, terms};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::guest::{FUEL, GOOD, instance, load, module, run};

/// The streams that one guest holds.
const BATCH: usize = 250;
const FRAGMENTS: [&[u8]; 24] = [
    b"\n",
    b"\n",
    b"\n",
    b"\r\n",
    b"\r",
    b" ",
    b"\t",
    b"\x0c",
    b"\x0b",
    b"\0",
    b"\xff",
    b"\xc3",
    b"\xa9",
    b"\xef\xbb\xbf",
    b"[",
    b"]",
    b"]]",
    b",",
    b"\"",
    b"1",
    b"null",
    b"1e999",
    b"\\ud800",
    GOOD.as_bytes(),
];

/// The answer, if there is one, by the rule's words and with the whole stream in hand.
fn naive_answer(stream: &[u8]) -> Option<&[u8]> {
    let complete_lines = stream.rsplit(|&byte| byte == b'\n').skip(1);
    let mut lines = complete_lines.filter(|line| !line.trim_ascii().is_empty());
    let line = lines.next()?;
    let stands = parse_json(line).is_ok_and(|value| !value.is_null());
    stands.then(|| line.trim_ascii())
}

fn data(at: usize, bytes: &[u8]) -> String {
    let escaped: String = bytes.iter().map(|byte| format!("\\{byte:02x}")).collect();
    format!("(data (i32.const {at}) \"{escaped}\")")
}

/// A guest that prints one of `streams`, in random pieces. The fuel's last digits choose which.
fn printer(streams: &[Vec<u8>], dice: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    const TABLE: usize = 1024;
    const BUFFERS: usize = 4;
    let text = TABLE + BATCH * BUFFERS * 8;
    let (mut table, mut at) = (Vec::new(), text);
    for stream in streams {
        let mut cuts = [(); BUFFERS + 1].map(|()| dice.random_range(0..=stream.len()));
        cuts.sort_unstable();
        (cuts[0], cuts[BUFFERS]) = (0, stream.len());
        let buffers = cuts
            .windows(2)
            .flat_map(|cut| [at + cut[0], cut[1] - cut[0]]);
        table.extend(buffers.flat_map(|word| (word as u32).to_le_bytes()));
        at += stream.len();
    }
    let write_two =
        "(drop (call $fd_write (i32.const 1) (local.get $at) (i32.const 2) (i32.const 8)))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))";
    let digit = |offset, worth| {
        let byte = format!("(i32.load8_u offset={offset} (local.get $length))");
        format!("(i32.mul (i32.and {byte} (i32.const 15)) (i32.const {worth}))")
    };
    // The input ends with the fuel, a brace and a newline.
    let (hundreds, tens, ones) = (digit(251, 3200), digit(252, 320), digit(253, 32));
    let body = format!(
        "(local $length i32) (local $at i32)
        (local.set $length (call $read))
        (local.set $at (i32.add (i32.add {hundreds} {tens}) (i32.add {ones} (i32.const {TABLE}))))
        {write_two} {write_two}"
    );
    module(&data(TABLE, &[table, streams.concat()].concat()), &body)
}

#[test]
fn the_reader_agrees_with_a_naive_one() {
    let cases = std::env::var("FUZZ_CASES").map_or(2_000, |cases| cases.parse().unwrap());
    let dice = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut answered = 0;
    for _ in 0..cases / BATCH {
        let stream = |_| -> Vec<u8> {
            let fragments = 0..dice.random_range(0..9);
            let fragments = fragments.flat_map(|_| *FRAGMENTS.choose(dice).unwrap());
            fragments.copied().collect()
        };
        let streams: Vec<_> = (0..BATCH).map(stream).collect();
        let packer = load(&printer(&streams, dice));
        for (stream, fuel) in streams.iter().zip(FUEL..) {
            let run = packer.run(&instance(), &RunOptions::with_fuel(fuel));
            let line = run.result.as_ref().ok().map(|one| one.line.as_bytes());
            assert_eq!(line, naive_answer(stream), "{}", stream.escape_ascii());
            assert!(["exited", "no_answer", "bad_line"].contains(&run.outcome()));
            answered += usize::from(line.is_some());
        }
    }
    assert!(answered > cases / 100, "only {answered} had an answer");
}

fn outcome_of(stream: &[u8]) -> &'static str {
    let length = stream.len();
    let body = format!(
        "(call $grow_to_the_cap)
        (memory.init $stream (i32.const 1024) (i32.const 0) (i32.const {length}))
        (call $write (i32.const 1) (i32.const 1024) (i32.const {length}))"
    );
    let passive = data(0, stream).replace("(i32.const 0)", "$stream");
    run(&module(&passive, &body), FUEL).outcome()
}

#[test]
fn a_line_cannot_break_out_of_its_place_in_the_reply() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth) + "\n";
    assert_eq!(outcome_of(nested(125).as_bytes()), "exited");
    for line in [&nested(126), "1,2\n", "1],[2\n", "1]}\n", "null\n"] {
        assert_eq!(outcome_of(line.as_bytes()), "bad_line", "{line}");
    }
}

#[test]
fn a_line_may_be_exactly_as_long_as_the_limit() {
    let line = |length: usize| format!("1{}\n", " ".repeat(length - 1)).into_bytes();
    assert_eq!(outcome_of(&line(terms::MAX_LINE)), "exited");
    assert_eq!(outcome_of(&line(terms::MAX_LINE + 1)), "output_limit");
}

#[test]
fn a_long_history_is_thinned_and_keeps_both_ends() {
    let packer = load(&module("", "(loop (call $good) (br 0))"));
    let options = RunOptions {
        keep_history: true,
        ..RunOptions::with_fuel(FUEL)
    };
    let run = packer.run(&instance(), &options);
    let fuel: Vec<_> = run.history.iter().map(|line| line.fuel).collect();
    assert!(run.lines_printed > 10_000 && (512..=1025).contains(&fuel.len()));
    assert!(fuel.is_sorted_by(|a, b| a < b));
    assert!(fuel[0] < 10_000 && fuel[fuel.len() - 1] > FUEL - 10_000);
}
