//! `answer`, `score`, `selftest` and `list`.

use harness::Finished;
use serde_json::Value;

use crate::{empty, published};

#[test]
#[ignore = "needs ../shared"]
fn the_publishers_vectors_pass() {
    for (tool, file) in [
        ("answer", "fingerprint-vectors.json"),
        ("score", "score-vectors.json"),
    ] {
        let vectors: Value = serde_json::from_str(&published(file)).unwrap();
        for case in vectors["cases"].as_array().unwrap() {
            let scratch = empty();
            if let Some(text) = case["file_text"].as_str() {
                scratch.write("coefficients.json", text);
            }
            if let Some(digits) = case["file_hex"].as_str() {
                scratch.write("coefficients.json", hex::decode(digits).unwrap());
            }
            let words = case["args"].as_array().unwrap().iter();
            let ran = Finished::of(
                scratch
                    .command(tool)
                    .args(words.map(|word| word.as_str().unwrap())),
            );
            assert!(
                ran.code.unwrap() == case["exit_code"] && ran.stdout == case["stdout"],
                "{}: {ran:#?}",
                case["name"]
            );
        }
    }
}

#[test]
fn answer_matches_differs_and_refuses() {
    let scratch = empty();
    let seven = "answer --n 7 --coefficients c.json --expected-sha256 6585c76f2457746bb974c1f879163e7e9cedcfa97dbd2b269a4f8b29cd36d3ad";
    scratch.write("c.json", "\u{feff}[3, -6, 0]\r\n");
    scratch
        .run(&format!("{seven} --radius 0.5"))
        .exits(0)
        .prints("\"matches_reference\": true");
    scratch
        .run(&format!("{seven} --radius 0.51"))
        .exits(1)
        .prints("\"matches_reference\": false");
    for text in [
        "[1,2.0]",
        "[1,\"2\"]",
        "[5]",
        "[1,2,]",
        &"[".repeat(100_000),
    ] {
        scratch.write("c.json", text);
        assert_eq!(
            scratch
                .run(&format!("{seven} --radius 0.5"))
                .exits(2)
                .says("error")
                .stdout,
            ""
        );
    }
}

#[test]
fn long_coefficients_keep_every_digit() {
    let scratch = empty();
    let coefficients: Vec<String> = (0..=3000)
        .map(|i| format!("{}{i:04}", "987654321".repeat(100)))
        .collect();
    let array = format!("[{}]", coefficients.join(","));
    scratch.write("c.json", &array);
    assert!(
        scratch
            .run("answer --n 15 --coefficients c.json --radius 0.3")
            .stdout
            .contains(&array)
    );
}

#[test]
fn score_selftest_and_list_run() {
    let scratch = empty();
    scratch
        .run("score --reference-seconds 21600 --status completed --elapsed-seconds 37.50")
        .exits(0)
        .prints("\"score\": \"1117\"");
    scratch
        .run("score --reference-seconds 21600 --status completed")
        .exits(2)
        .says("elapsed");
    scratch
        .run("selftest")
        .exits(0)
        .prints("ok: 6 hours score 200");
    let list = scratch
        .run("list")
        .exits(0)
        .prints("Source: Unit Disk Covering Benchmark")
        .stdout;
    assert!(
        list.lines()
            .any(|row| row.starts_with("| 12 | 35d604a5") && row.contains("37.50"))
    );
}
