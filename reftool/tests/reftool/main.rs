//! The real `reftool` command, in a fresh folder for each test.

mod draw;
mod files;
mod hunt;
mod pack;
mod polish;
mod records;
mod shards;
mod solve;
mod stored;
mod verify;

use harness::Scratch;

const REFTOOL: &str = env!("CARGO_BIN_EXE_reftool");
const SMALL_SET: &str = r#"{"n": 26, "width": "1"}
{"n": 9, "width": "3/2", "note": "mine"}

{"n": 31, "width": "1.25"}
{"n": 3, "width": "7"}
{"n": 88, "width": "1"}
"#;

/// With `SMALL_SET` in `set.jsonl`.
fn unsolved() -> Scratch {
    let folder = Scratch::new(REFTOOL);
    folder.write("set.jsonl", SMALL_SET);
    folder
}

fn solved() -> Scratch {
    let folder = unsolved();
    folder.run("solve set.jsonl --budget 2").exits(0);
    folder
}
