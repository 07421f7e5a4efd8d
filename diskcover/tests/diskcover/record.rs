//! `record`, for a run and for an outside attempt.

use serde_json::{Value, json};

use crate::Scratch;

fn claims(answer_matches: Option<bool>, solution_complete: bool, proofs_checked: bool) -> Value {
    json!({"answer_matches": answer_matches, "solution_complete": solution_complete, "proofs_checked": proofs_checked})
}

#[test]
fn only_a_complete_run_scores_and_a_public_record_withholds_the_answer() {
    let scratch = Scratch::solved(14);
    let record = scratch.run("record .").json();
    assert_eq!(
        (&record["claims"], &record["score"]),
        (&claims(Some(true), false, true), &json!(0))
    );
    assert_eq!(record["reason"], "the solution lacks: lower bound");

    scratch.run("prove .").expect(0, "proved");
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
    let (solved, scratch) = (Scratch::solved(14), Scratch::new());
    ["coefficients.json", "radius.txt"]
        .iter()
        .for_each(|file| scratch.write(file, solved.read(file)));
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
    record(&form.replace("model = ", "# model = ")).expect(2, "solver.model");
    let unproved = record(&complete.replace("lower_bound = true", "lower_bound = false"))
        .expect(0, "\"score\": 0");
    record(&complete.replace("# budget_seconds = 43200", "budget_seconds = 60"))
        .expect(0, "over_budget");
    record(&complete.replace("n = 14", "n = 12"))
        .expect(0, "differs from the published")
        .expect(0, "\"score\": 0");
    record(&blank).expect(2, "solver.model");
    record(&form.replace("10:00Z", "10:00")).expect(2, "time.ended");
    record(&form.replace("10:00Z", "08:00Z")).expect(2, "is not after");
    record(&form.replace("reasoning = \"high", "reason = \"high"))
        .expect(2, "unknown field `reason`");
    scratch.run("record .").expect(2, "needs --form");

    let records = Scratch::new();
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
        .expect(2, "c.json is not a run record");
}
