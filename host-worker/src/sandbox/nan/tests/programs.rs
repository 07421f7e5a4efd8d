//! Random programs full of NaNs, with branches, loops, calls and every mix of vector shapes.

use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// A program reads the first bytes of its memory, and stores its results after them.
pub const INPUT_BYTES: usize = 256;
const VALUE_TYPES: [&str; 3] = ["f32", "f64", "v128"];

/// An operator with its immediates, its result's type and its operands' types.
type Operation = (String, &'static str, Vec<&'static str>);

/// The operations that make NaNs, and then all others.
static OPERATIONS: LazyLock<[Vec<Operation>; 2]> = LazyLock::new(|| {
    let mut lists = [Vec::new(), Vec::new()];
    let mut add = |makes_nans: bool, shape: &str, names: &str, result, operands: &[_]| {
        let operation = |name| (format!("{shape}.{name}"), result, operands.to_vec());
        lists[usize::from(!makes_nans)].extend(names.split(", ").map(operation));
    };
    let (f32, f64, v128, i32, i64) = ("f32", "f64", "v128", "i32", "i64");
    for (shape, t) in [(f32, f32), (f64, f64), ("f32x4", v128), ("f64x2", v128)] {
        let truth = if t == v128 { v128 } else { i32 };
        add(true, shape, "add, sub, mul, div, min, max", t, &[t, t]);
        add(true, shape, "sqrt, ceil, floor, trunc, nearest", t, &[t]);
        add(false, shape, "neg, abs", t, &[t]);
        add(false, shape, "eq, ne, lt, gt, le, ge", truth, &[t, t]);
    }
    add(true, f32, "demote_f64", f32, &[f64]);
    add(true, f64, "promote_f32", f64, &[f32]);
    add(true, "f32x4", "demote_f64x2_zero", v128, &[v128]);
    add(true, "f64x2", "promote_low_f32x4", v128, &[v128]);
    for (float, vector, integer) in [(f32, "f32x4", i32), (f64, "f64x2", i64)] {
        let truncations = format!("trunc_sat_{float}_s, trunc_sat_{float}_u");
        add(false, i32, &truncations, i32, &[float]);
        add(false, i64, &truncations, i64, &[float]);
        add(
            false,
            integer,
            &format!("reinterpret_{float}"),
            integer,
            &[float],
        );
        add(
            false,
            float,
            &format!("reinterpret_{integer}"),
            float,
            &[integer],
        );
        add(false, float, "copysign", float, &[float, float]);
        add(false, vector, "pmin, pmax", v128, &[v128, v128]);
        add(false, vector, "splat", v128, &[float]);
        add(
            false,
            vector,
            "extract_lane 0, extract_lane 1",
            float,
            &[v128],
        );
        add(false, vector, "replace_lane 1", v128, &[v128, float]);
    }
    let truncations =
        "trunc_sat_f32x4_s, trunc_sat_f32x4_u, trunc_sat_f64x2_s_zero, trunc_sat_f64x2_u_zero";
    add(false, "i32x4", truncations, v128, &[v128]);
    add(false, "f32x4", "convert_i32x4_s", v128, &[v128]);
    add(false, "i32x4", "extract_lane 1, bitmask", i32, &[v128]);
    add(false, "i64x2", "extract_lane 0", i64, &[v128]);
    add(false, "i32x4", "add", v128, &[v128, v128]);
    add(false, v128, "and, andnot, xor", v128, &[v128, v128]);
    add(false, v128, "bitselect", v128, &[v128, v128, v128]);
    lists
});

/// The text of a module that exports `memory` and `run`.
pub fn program(seed: u64) -> String {
    let mut writer = Writer {
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        stored: INPUT_BYTES,
        // Values meet more often in a program that keeps mostly to one type.
        favourite: ["f32", "f64", "v128", "v128", "v128"][seed as usize % 5],
    };
    let t = writer.favourite;
    let locals = VALUE_TYPES.map(|t| format!("(local ${t}_0 {t}) (local ${t}_1 {t})"));
    let locals = locals.concat();
    // Every other program is mostly locals and control flow, and the rest mostly operators.
    let body = if seed.is_multiple_of(2) {
        writer.statements(2)
    } else {
        writer.stores()
    };
    let result = writer.value(t, 1);
    let (store_result, store_global) = (writer.store(t), writer.store(t));
    let nothing = if t == "v128" { "i64x2 0 0" } else { "0" };
    format!(
        r#"(module
            (memory (export "memory") 1)
            (table funcref (elem $same))
            (global $global (mut {t}) ({t}.const {nothing}))
            (func $same (param {t}) (result {t}) (local.get 0))
            (func $main (param $turns_1 i32) (result {t}) (local $turns_2 i32) {locals}
                {body} {result})
            (func (export "run")
                ({store_result} (call $main (i32.const 0)))
                ({store_global} (global.get $global))))"#
    )
}

/// Numbers of both widths, about half of them NaNs with random signs and payloads.
pub fn input(seed: u64) -> Vec<u8> {
    const NUMBERS: [f32; 7] = [0.0, -0.0, 1.0, -1.5, 7.25, f32::INFINITY, -f32::INFINITY];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut eight_bytes = |_| {
        let [a, b] = [(); 2].map(|()| *NUMBERS.choose(&mut random).unwrap());
        let bits: u64 = match random.random_range(0..6) {
            0 => f64::from(a).to_bits(),
            1 => u64::from(a.to_bits()) << 32 | u64::from(b.to_bits()),
            2 => random.random(),
            3 => random.random::<u64>() | 0x7f80_0000_7f80_0000,
            4 => random.random::<u64>() | 0x7ff0_0000_7f80_0000,
            _ => random.random::<u64>() | 0x7ff0_0000_0000_0000,
        };
        bits.to_le_bytes()
    };
    (0..INPUT_BYTES / 8).flat_map(&mut eight_bytes).collect()
}

struct Writer {
    random: Xoshiro256PlusPlus,
    /// Each store has an address of its own, so that none hides another.
    stored: usize,
    favourite: &'static str,
}

impl Writer {
    fn stores(&mut self) -> String {
        let t = self.favourite;
        let store = |(t, depth)| format!("({} {})", self.store(t), self.value(t, depth));
        [(t, 2), (t, 2), (t, 3), (t, 3), ("i32", 2), ("i64", 2)]
            .map(store)
            .concat()
    }

    fn statements(&mut self, depth: u32) -> String {
        let count = self.random.random_range(1..=3);
        (0..count).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let t = self.favourite;
        let kinds = if depth == 0 { 6 } else { 13 };
        let inner = depth.saturating_sub(1);
        match self.random.random_range(0..kinds) {
            0..3 => format!("(local.set {} {})", self.local(t), self.value(t, 1)),
            3 | 4 => format!("({} (local.get {}))", self.store(t), self.local(t)),
            5 if self.random.random() => format!("(global.set $global {})", self.value(t, 1)),
            5 => format!("(local.set {} {})", self.local(t), self.value(t, 0)),
            6 | 7 => {
                let [first, then, otherwise] = self.around_a_local(inner);
                format!(
                    "{first} (if {} (then {then}) (else {otherwise}))",
                    self.truth()
                )
            }
            8 | 9 => {
                let [first, set, read] = self.around_a_local(inner);
                let turns = format!("$turns_{depth}");
                format!(
                    "{first} (local.set {turns} (i32.const 2))
                    (loop {read} {set}
                        (br_if 0 (local.tee {turns} (i32.sub (local.get {turns}) (i32.const 1)))))"
                )
            }
            10 | 11 => {
                let [before, after] = [(); 2].map(|()| self.statements(inner));
                format!("(block {before} ({}) {after})", self.branch(""))
            }
            _ => format!("(if {} (then (return {})))", self.truth(), self.value(t, 1)),
        }
    }

    /// Three runs of statements: one that sets a local, one that sets it again, and one that reads it.
    fn around_a_local(&mut self, depth: u32) -> [String; 3] {
        let t = self.favourite;
        let (local, store, others) = (self.local(t), self.store(t), self.statements(depth));
        let depths = [self.random.random_range(0..2), 1];
        let [first, next] =
            depths.map(|depth| format!("(local.set {local} {})", self.value(t, depth)));
        [
            first,
            next,
            format!("({store} (local.get {local})) {others}"),
        ]
    }

    /// A branch out of the innermost block, which carries `value`.
    fn branch(&mut self, value: &str) -> String {
        match self.random.random_range(0..3) {
            0 => format!("br 0 {value}"),
            1 => format!("br_table 0 0 {value} {}", self.truth()),
            _ => format!("br_if 0 {value} {}", self.truth()),
        }
    }

    fn value(&mut self, t: &'static str, depth: u32) -> String {
        let is_integer = !VALUE_TYPES.contains(&t);
        let Some(inner) = depth.checked_sub(1) else {
            if is_integer || self.random.random_bool(0.6) {
                return self.load(t);
            }
            return format!("(local.get {})", self.local(t));
        };
        if is_integer {
            return self.operation(&OPERATIONS[1], t, inner);
        }
        match self.random.random_range(0..20) {
            // The innermost operation mostly makes a NaN, for the ones around it to work on.
            roll if roll < 16 && inner == 0 => self.operation(&OPERATIONS[0], t, inner),
            roll if roll < 5 => self.operation(&OPERATIONS[0], t, inner),
            roll if roll < 13 => self.operation(&OPERATIONS[1], t, inner),
            13 | 14 if t == "v128" => {
                let [a, b] = [(); 2].map(|()| self.value(t, inner));
                format!("(i8x16.shuffle {} {a} {b})", self.shuffled_bytes())
            }
            15 | 16 if t == "v128" => self.masked(inner),
            13..=16 => self.value(t, 0),
            _ => self.moved(t, inner),
        }
    }

    fn operation(&mut self, operations: &[Operation], t: &str, depth: u32) -> String {
        let fitting: Vec<_> = operations.iter().filter(|one| one.1 == t).collect();
        let (name, _, operands) = fitting.choose(&mut self.random).unwrap();
        let operands: String = operands.iter().map(|t| self.value(t, depth)).collect();
        format!("({name} {operands})")
    }

    /// A value that goes through a local, a choice, a call or a block.
    fn moved(&mut self, t: &'static str, depth: u32) -> String {
        let [a, b] = [(); 2].map(|()| self.value(t, depth));
        let (truth, passing) = (self.truth(), format!("(param {t}) (result {t})"));
        match self.random.random_range(0..11) {
            0 => format!("(select {a} {b} {truth})"),
            1 => format!("(select (result {t}) {a} {b} {truth})"),
            2 => format!("(if (result {t}) {truth} (then {a}) (else {b}))"),
            3 => format!("{a} (if {passing} {truth} (then) (else drop {b}))"),
            4 => format!("(block (result {t}) ({}) drop {b})", self.branch(&a)),
            5 => format!("{a} (block {passing})"),
            6 => format!("{a} (loop {passing})"),
            7 if t == self.favourite => format!("(call $same {a})"),
            8 if t == self.favourite => format!("(call_indirect {passing} {a} (i32.const 0))"),
            _ => format!("(local.tee {} {a})", self.local(t)),
        }
    }

    /// A vector with some bits cleared or replaced: mostly whole lanes, as a comparison decides.
    fn masked(&mut self, depth: u32) -> String {
        let [a, b, c] = [depth, depth, 0].map(|depth| self.value("v128", depth));
        let comparison = ["f32x4.lt", "f32x4.ne", "f64x2.lt", "f64x2.ne"].choose(&mut self.random);
        let mut mask = self.load("v128");
        if self.random.random_bool(0.6) {
            mask = format!("({} {c} {mask})", comparison.unwrap());
        }
        match self.random.random_range(0..3) {
            0 => format!("(v128.and {a} {mask})"),
            1 => format!("(v128.andnot {a} {mask})"),
            _ => format!("(v128.bitselect {a} {b} {mask})"),
        }
    }

    /// Runs of 2, 4 or 8 bytes, which mostly start where a lane of that size does.
    fn shuffled_bytes(&mut self) -> String {
        let size = *[2, 4, 8].choose(&mut self.random).unwrap();
        let shift = *[0, 0, size / 2].choose(&mut self.random).unwrap();
        let starts = (0..16 / size).map(|_| size * self.random.random_range(0..32 / size) + shift);
        let bytes = starts.flat_map(|start| start..start + size);
        bytes.map(|byte| format!(" {}", byte % 32)).collect()
    }

    fn truth(&mut self) -> String {
        if self.random.random_bool(0.2) {
            return self.value("i32", 2);
        }
        format!("(i32.and {} (i32.const 1))", self.load("i32"))
    }

    fn local(&mut self, t: &str) -> String {
        format!("${t}_{}", self.random.random_range(0..2))
    }

    fn load(&mut self, t: &str) -> String {
        let address = 8 * self.random.random_range(0..INPUT_BYTES / 8 - 1);
        format!("({t}.load (i32.const {address}))")
    }

    fn store(&mut self, t: &str) -> String {
        self.stored += 16;
        format!("{t}.store (i32.const {})", self.stored)
    }
}
