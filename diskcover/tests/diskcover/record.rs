//! `record`, for a run and for an outside attempt.

use serde_json::{Value, json};

use crate::{empty, solved};

fn claims(answer_matches: Option<bool>, solution_complete: bool, proofs_checked: bool) -> Value {
    json!({"answer_matches": answer_matches, "solution_complete": solution_complete, "proofs_checked": proofs_checked})
}

#[test]
fn only_a_complete_run_scores_and_a_public_record_withholds_the_answer() {
    let scratch = solved(14);
    let record = scratch.run("record .").json();
    assert_eq!(
        (&record["claims"], &record["score"]),
        (&claims(Some(true), false, true), &json!(0))
    );
    assert_eq!(record["reason"], "the solution lacks: lower bound");

    scratch.run("prove .").exits(0).prints("proved");
    let public = scratch.run("record .");
    let record = public.json();
    assert_eq!(record["claims"], claims(Some(true), true, true));
    let elapsed = record["time"]["elapsed_seconds"].as_str().unwrap();
    let score =
        format!("score --reference-seconds 21600 --status completed --elapsed-seconds {elapsed}");
    assert_eq!(
        scratch.run(&score).json()["score"],
        record["score"].to_string()
    );
    assert_eq!(record["time"]["stages"][0]["name"], "search");
    assert!(!public.stdout.contains("0.3317") && record.get("answer").is_none());
    assert_eq!(
        scratch.run("record . --private").json()["answer"]["radius"],
        scratch.read("radius.txt").trim()
    );

    scratch.write("cases.jsonl", "");
    let record = scratch.run("record .").json();
    assert_eq!(
        (&record["claims"], &record["score"]),
        (&claims(Some(true), false, false), &json!(0))
    );
}

#[test]
fn outside_attempts_are_recorded_and_tabled() {
    let (solved, scratch) = (solved(14), empty());
    for file in ["coefficients.json", "radius.txt"] {
        scratch.write(file, solved.read(file));
    }
    let blank = scratch.run("record --blank-form").stdout;
    let form = blank
        .replace("n = 0", "n = 14")
        .replace(
            "model = \"\"",
            "model = \"model \\u001b[31m|\"\nreasoning = \"high\"",
        )
        .replace("started = \"\"", "started = 2026-10-01T17:00:00+08:00")
        .replace("ended = \"\"", "ended = \"2026-10-01 10:00Z\"");
    let complete = form.replace("false", "true");
    let record = |form: &str| {
        scratch.write("form.toml", format!("\u{feff}{form}"));
        scratch.run("record . --form form.toml")
    };
    let scored = record(&complete);
    assert_eq!(
        (&scored.json()["claims"], &scored.json()["score"]),
        (&claims(Some(true), true, false), &json!(458))
    );
    let pasted = format!("\n```toml\n{complete}```")
        .replace("n = 14", "n\u{a0}= \"14\"")
        .replace("2026-10-01T17:00:00+08:00", "\"2026-10-01T17:00:00+0800\"")
        .replace('\n', "\r");
    assert_eq!(record(&pasted).stdout, scored.stdout);
    record(&form.replace("model = ", "# model = "))
        .exits(2)
        .says("solver.model");
    let unproved = record(&complete.replace("lower_bound = true", "lower_bound = false"))
        .exits(0)
        .prints("\"score\": 0");
    record(&complete.replace("# budget_seconds = 43200", "budget_seconds = 60"))
        .exits(0)
        .prints("over_budget");
    record(&complete.replace("n = 14", "n = 12"))
        .exits(0)
        .prints("differs from the published")
        .prints("\"score\": 0");
    record(&blank).exits(2).says("solver.model");
    record(&form.replace("10:00Z", "10:00"))
        .exits(2)
        .says("time.ended");
    record(&form.replace("10:00Z", "08:00Z"))
        .exits(2)
        .says("is not after");
    record(&form.replace("reasoning = \"high", "reason = \"high"))
        .exits(2)
        .says("unknown field `reason`");
    let ending = |time: &str| record(&complete.replace("2026-10-01 10:00Z", time));
    ending("2026-10-01T21:00:00.000000Z")
        .exits(0)
        .prints("\"score\": 100");
    ending("2026-10-01T21:00:00.000001Z")
        .exits(0)
        .prints("over_budget");
    ending("9999-12-31T23:59:59Z")
        .exits(0)
        .prints("over_budget");
    for time in [
        "9999-12-31T23:59:59-08:00",
        "1970-01-01T00:00:00+08:00",
        "1790000000000000",
    ] {
        ending(time).exits(2).says("time.ended is");
    }
    record(&complete.replace("# budget_seconds = 43200", "budget_seconds = \"1e200000\""))
        .exits(2)
        .says("budget_seconds");
    scratch.run("record .").exits(2).says("needs --form");

    let records = empty();
    records.write("a.json", unproved.stdout);
    records.write("b.json", scored.stdout);
    let table = records.run("record --table .").stdout;
    let rows: Vec<&str> = table.lines().skip(2).collect();
    assert!(
        rows.len() == 2 && rows[0].contains(" 458 ") && rows[1].contains("lacks: lower bound"),
        "{table}"
    );
    assert!(!table.contains('\u{1b}'));
    records.write("c.json", "{}");
    records
        .run("record --table .")
        .exits(2)
        .says("c.json is not a run record");
}
