//! `prove`, and the soundness of its checker.

use serde_json::{Value, json};

use crate::{Variants, empty, proved, solved, test_data};

#[test]
fn solutions_are_complete() {
    for n in (1..=10).chain([12, 14, 19]) {
        proved(n)
            .run("verify . --require complete")
            .exits(0)
            .prints("5. provenance: proved");
    }
}

/// The tidy older coverings, in which rods that are nearly parallel at the optimum are parallel.
#[test]
fn nearly_optimal_arrangements_fail() {
    for (n, own, best) in [
        (11, "0.3800067", "0.3799838"),
        (12, "0.36110308", "0.36110296"),
    ] {
        let scratch = test_data(&format!("nearly-optimal/{n}"));
        let ran = scratch
            .run("prove .")
            .exits(1)
            .prints("3. coverage: proved")
            .prints(&format!("radius: {own}"));
        ran.prints("it is false")
            .prints(&format!("has a covering of radius about {best}"));
        scratch
            .run("verify .")
            .exits(0)
            .prints("4. lower bound: absent");
    }
}

#[test]
fn bounds_below_the_radius_hold_and_those_above_fail() {
    let scratch = solved(8);
    for above in ["0.44504187", "0.4451", "0.5", "0.99"] {
        scratch
            .run(&format!("prove . --at-least {above}"))
            .exits(1)
            .prints("it is false");
    }
    scratch
        .run("prove . --at-least 0.44504186791263")
        .exits(1)
        .prints("missing: the lower bound");
    scratch
        .run("prove . --at-least 2")
        .exits(2)
        .says("exceeds 1");
    scratch
        .run("prove . --at-least 0.44504")
        .exits(0)
        .prints("4. lower bound: partial (only that no covering has a radius below 0.44504;");
    scratch
        .run("verify . --require complete")
        .exits(1)
        .prints("required but not proved: part 4 (lower bound)\n");
    let raised = scratch.edited("lower-bound.json", |claim| {
        claim["at_least"]["radius"] = json!("0.44505")
    });
    raised.run("verify .").exits(1).prints("own covering");
    let uncovered = raised.without(&["covering.json"]);
    uncovered.run("verify .").exits(1).prints("do not refute");
}

#[test]
fn the_checker_rejects_a_damaged_proof() {
    let whole = proved(10);
    let cases: Vec<Value> = whole
        .read("cases.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let is_caught = |finding: &str, edit: &dyn Fn(&mut Vec<Value>)| {
        let (scratch, mut cases) = (whole.duplicate(), cases.clone());
        edit(&mut cases);
        scratch.write(
            "cases.jsonl",
            cases
                .iter()
                .map(|case| format!("{case}\n"))
                .collect::<String>(),
        );
        scratch
            .run("verify .")
            .exits(1)
            .prints("4. lower bound: false")
            .prints(finding);
    };
    let steps = |case: &Value| case["steps"].as_array().unwrap().clone();
    let tree = cases
        .iter()
        .position(|case| steps(case).iter().any(|step| step.get("local").is_some()))
        .unwrap();
    let local = steps(&cases[tree])
        .into_iter()
        .find(|step| step.get("local").is_some())
        .unwrap();
    let single = cases
        .iter()
        .position(|case| case["steps"][0].get("forces").is_some())
        .unwrap();
    is_caught("has no refutation", &|cases| drop(cases.remove(single)));
    is_caught("unknown or repeated", &|cases| {
        cases[single] = cases[tree].clone()
    });
    is_caught("a leaf is missing", &|cases| {
        drop(cases[tree]["steps"].as_array_mut().unwrap().pop())
    });
    is_caught("do not refute", &|cases| {
        cases[single]["steps"][0]["forces"]["rods"][0] = json!(4_000_000_000u32)
    });
    is_caught("beyond the local theorem's reach", &|cases| {
        cases[tree]["steps"] = json!([local])
    });
    is_caught("an anchor leaves the rim", &|cases| {
        cases[single]["steps"] = json!([local])
    });
    is_caught("has no image", &|cases| {
        let leaves = cases[tree]["steps"].as_array_mut().unwrap().iter_mut();
        leaves
            .filter_map(|step| step.get_mut("local"))
            .for_each(|copy| copy["nodes"].as_array_mut().unwrap().swap(0, 3));
    });
    for (constant, value) in [("growth", 65_535), ("rod_penalty", 1)] {
        let bolder = whole.edited("lower-bound.json", |claim| {
            claim["optimal"]["local"][constant] = json!(value)
        });
        bolder
            .run("verify .")
            .exits(1)
            .prints("not positive definite");
    }
}

#[test]
fn a_stopped_proof_resumes_to_the_same_certificate() {
    let whole = proved(10);
    let cases = whole.read("cases.jsonl");
    let stopped = whole.without(&["cases.jsonl", "lower-bound.json"]);
    stopped
        .run("prove . --budget 0")
        .exits(1)
        .prints("the time ran out");
    // The blank marks the first line, which must be kept and not made again.
    stopped.write(
        "cases.unfinished.jsonl",
        format!(" {}", &cases[..cases.len() - 30]),
    );
    stopped
        .run("verify .")
        .exits(0)
        .prints("4. lower bound: absent");
    stopped
        .run("prove .")
        .exits(0)
        .prints("no covering has a smaller radius");
    assert_eq!(stopped.read("cases.jsonl"), format!(" {cases}"));
}

#[test]
fn a_folder_without_its_polynomial_is_proved_and_lacks_only_that() {
    for n in [3, 5, 6, 8, 10, 13] {
        let scratch = empty();
        scratch
            .run(&format!("solve {n} --out . --budget 0"))
            .exits(1);
        scratch
            .run("prove .")
            .exits(0)
            .prints("4. lower bound: proved");
        let verified = scratch.run("verify . --require complete").exits(1);
        verified.prints("required but not proved: part 1 (polynomial)\n");
    }
}

/// Some equations of this stress are spare, and only the number field proves them.
#[test]
fn nine_disks_get_the_polynomial_that_their_local_theorem_needs() {
    let scratch = empty();
    scratch.run("solve 9 --out . --budget 0").exits(1);
    scratch.run("prove .").exits(0);
    scratch.run("verify . --require complete").exits(0);
    assert_eq!(scratch.read("coefficients.json"), "[-1,2,1]\n");
}

#[test]
fn a_weaker_bound_never_replaces_a_stronger_one() {
    let scratch = test_data("stored/v1/complete");
    let cases = scratch.read("cases.jsonl");
    scratch.run("prove . --at-least 0.5").exits(0);
    scratch.write("fingerprint.txt", "mistyped");
    let proved = scratch.run("prove . --at-least 0.5").exits(1);
    proved.prints("4. lower bound: proved");
    assert_eq!(scratch.read("cases.jsonl"), cases);
}

#[test]
fn the_order_of_the_cases_and_blank_lines_do_not_matter() {
    let scratch = test_data("stored/v1/complete");
    let cases = scratch.read("cases.jsonl");
    let reversed: Vec<&str> = cases.lines().rev().collect();
    scratch.write("cases.jsonl", reversed.join("\r\n\r\n"));
    scratch.run("verify . --require complete").exits(0);
}
