//! `answer`, `score`, `selftest` and `list`.

use serde_json::Value;

use crate::{Scratch, shared};

#[test]
fn the_publishers_vectors_pass() {
    for text in ["fingerprint-vectors.json", "score-vectors.json"]
        .map(shared)
        .into_iter()
        .flatten()
    {
        let vectors: Value = serde_json::from_str(&text).unwrap();
        let tool = if vectors.get("protocol").is_some() {
            "answer"
        } else {
            "score"
        };
        for case in vectors["cases"].as_array().unwrap() {
            let scratch = Scratch::new();
            case["file_text"]
                .as_str()
                .inspect(|text| scratch.write("coefficients.json", text));
            case["file_hex"]
                .as_str()
                .inspect(|digits| scratch.write("coefficients.json", hex::decode(digits).unwrap()));
            let arguments = case["args"]
                .as_array()
                .unwrap()
                .iter()
                .map(|word| word.as_str().unwrap());
            let ran = scratch.run_words([tool].into_iter().chain(arguments));
            assert!(
                ran.code == case["exit_code"] && ran.stdout == case["stdout"],
                "{}: {ran:#?}",
                case["name"]
            );
        }
    }
}

#[test]
fn answer_matches_differs_and_refuses() {
    let scratch = Scratch::new();
    let seven = "answer --n 7 --coefficients c.json --expected-sha256 6585c76f2457746bb974c1f879163e7e9cedcfa97dbd2b269a4f8b29cd36d3ad";
    scratch.write("c.json", "\u{feff}[3, -6, 0]\r\n");
    scratch
        .run(&format!("{seven} --radius 0.5"))
        .expect(0, "\"matches_reference\": true");
    scratch
        .run(&format!("{seven} --radius 0.51"))
        .expect(1, "\"matches_reference\": false");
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
                .expect(2, "error")
                .stdout,
            ""
        );
    }
}

#[test]
fn long_coefficients_keep_every_digit() {
    let scratch = Scratch::new();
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
    let scratch = Scratch::new();
    scratch
        .run("score --reference-seconds 21600 --status completed --elapsed-seconds 37.50")
        .expect(0, "\"score\": \"1117\"");
    scratch
        .run("score --reference-seconds 21600 --status completed")
        .expect(2, "elapsed");
    scratch.run("selftest").expect(0, "ok: 6 hours score 200");
    let list = scratch
        .run("list")
        .expect(0, "Source: Unit Disk Covering Benchmark")
        .stdout;
    assert!(
        list.lines()
            .any(|row| row.starts_with("| 12 | 35d604a5") && row.contains("37.50"))
    );
}
