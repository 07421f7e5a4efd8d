//! Shapes of small module that cost the compiler much. The `compile` benchmark times them too.

/// A name, a size at which it must be refused, and the module of a given size.
pub type Shape = (&'static str, usize, fn(usize) -> Vec<u8>);

pub const SHAPES: [Shape; 13] = [
    ("locals across ifs", 8_000, |n| {
        with_locals(
            2_000,
            &each(n, |i| {
                format!("(if (local.get 0) (then {}))", bump(i % 2_000))
            }),
        )
    }),
    ("locals across loops", 8_000, |n| {
        with_locals(2_000, &"(loop (br_if 0 (local.get 0)))".repeat(n))
    }),
    ("locals in nested loops", 2_000, |n| {
        with_locals(
            2_000,
            &nested(n, "loop", &each(2_000, bump), "(br_if 0 (local.get 0))"),
        )
    }),
    ("locals in a switch", 8_000, |n| {
        let switch = format!("(br_table {} (local.get 0))", each(n, |i| format!("{i} ")));
        let inside = format!("block {switch} end {}", each(500, bump));
        with_locals(500, &nested(n, "block", &inside, ""))
    }),
    ("nested loops", 8_000, |n| {
        with_locals(1, &nested(n, "loop", &bump(0), "(br_if 0 (local.get 0))"))
    }),
    ("branches to one label", 60_000, |n| {
        with_locals(
            1,
            &format!("(block {})", "(br_if 0 (local.get 0))".repeat(n)),
        )
    }),
    ("ifs with results", 25_000, |n| {
        let choose = "if (result i32) i32.const 1 else local.get 0 end ".repeat(n);
        with_locals(1, &format!("local.get 0 {choose} local.set 0"))
    }),
    ("loops with many values", 10_000, |n| {
        with_wide_type(n, "loop (type $wide) end ")
    }),
    ("calls with many values", 10_000, |n| {
        with_wide_type(n, "call $wide ")
    }),
    ("memory growth", 100_000, |n| {
        with_locals(
            1,
            &format!("local.get 0 {} local.set 0", "memory.grow ".repeat(n)),
        )
    }),
    ("table copies", 25_000, |n| {
        with_locals(
            1,
            &"(table.copy (local.get 0) (local.get 0) (local.get 0))".repeat(n),
        )
    }),
    ("passive elements", 1_000_000, |n| {
        program(&format!("(elem func {})", "0 ".repeat(n)), "")
    }),
    ("many branchy functions", 2_000, |n| {
        let function = format!(
            "(func (param i32) {})",
            "(loop (br_if 0 (local.get 0)))".repeat(200)
        );
        program(&function.repeat(n), "")
    }),
];

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn bump(local: usize) -> String {
    format!("(local.set {local} (i32.mul (local.get {local}) (local.get 0)))")
}

fn nested(depth: usize, keyword: &str, inside: &str, before_each_end: &str) -> String {
    let (open, close) = (format!("{keyword} "), format!("{before_each_end} end "));
    open.repeat(depth) + inside + &close.repeat(depth)
}

/// All the locals are loaded before `body` and stored after it, so all are live throughout.
fn with_locals(count: usize, body: &str) -> Vec<u8> {
    let loads = each(count, |i| {
        format!("(local.set {i} (i32.load offset={i} (i32.const 0)))")
    });
    let stores = each(count, |i| {
        format!("(i32.store offset={i} (i32.const 0) (local.get {i}))")
    });
    program(
        "",
        &format!("(local {}) {loads} {body} {stores}", "i32 ".repeat(count)),
    )
}

fn with_wide_type(count: usize, step: &str) -> Vec<u8> {
    let [types, zeros, drops] = ["i32 ", "i32.const 0 ", "drop "].map(|word| word.repeat(500));
    let wide = format!(
        "(type $wide (func (param {types}) (result {types}))) (func $wide (type $wide) unreachable)"
    );
    program(&wide, &format!("{zeros} {} {drops}", step.repeat(count)))
}

fn program(definitions: &str, body: &str) -> Vec<u8> {
    let fixed = r#"(memory (export "memory") 1) (table 1 funcref)"#;
    wat::parse_str(format!(
        r#"(module {fixed} {definitions} (func (export "_start") {body}))"#
    ))
    .unwrap()
}
