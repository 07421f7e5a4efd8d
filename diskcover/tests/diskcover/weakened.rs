//! A field that weakens a claim either shows in the verdict, or makes the claim false.

use harness::Scratch;
use serde_json::{Value, json};

use crate::{Variants, copy_of, test_data};

#[test]
fn a_margin_is_capped_and_never_plainly_proved() {
    let whole = test_data("stored/v1/complete");
    let with =
        |margin: &str| whole.edited("covering.json", |proof| proof["margin"] = json!(margin));
    for margin in ["1e-55", "1e-1000"] {
        let scratch = with(margin);
        scratch
            .run("verify .")
            .exits(0)
            .prints("3. coverage: partial");
        let verified = scratch.run("verify . --require upper").exits(1);
        verified.prints("required but not proved: part 3 (coverage)\n");
        assert_eq!(scratch.run("record .").json()["score"], 0);
    }
    for margin in ["1.0001e-55", "0.25", "0", "-1e-60", "1e200000", "1e-200000"] {
        with(margin)
            .run("verify .")
            .exits(1)
            .prints("3. coverage: false");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn seven_disks_of_radius_a_tenth_do_not_cover() {
    let scratch = copy_of(&harness::shared().join("cover/false-radius"));
    let verified = scratch.run("verify .").exits(1);
    verified.prints("3. coverage: false (the margin is above 1E-55)");
    assert_eq!(
        scratch.run("record .").json()["claims"]["proofs_checked"],
        false
    );
}

/// Sets the value at a JSON pointer.
fn with(folder: &Scratch, file: &str, pointer: &str, value: Value) -> Scratch {
    folder.edited(file, |all| *all.pointer_mut(pointer).unwrap() = value)
}

#[test]
fn a_short_text_cannot_stand_for_a_long_number() {
    let (whole, partial) = (
        test_data("stored/v1/complete"),
        test_data("stored/v1/partial"),
    );
    for (folder, file, pointer) in [
        (&whole, "polynomial.json", "/interval/1"),
        (&whole, "field.json", "/generator/0"),
        (&whole, "centres.json", "/half_width"),
        (&whole, "centres.json", "/midpoint/0"),
        (&partial, "lower-bound.json", "/at_least/radius"),
    ] {
        for number in ["1e200000", "1e-200000", "-1e1001", "0e-1001"] {
            let verified = with(folder, file, pointer, json!(number)).run("verify .");
            verified
                .exits(1)
                .prints(&format!("{file}: a decimal exponent is out of range"));
        }
    }
    for (file, pointer) in [
        ("polynomial.json", "/interval/1"),
        ("field.json", "/generator/1"),
    ] {
        let verified = with(&whole, file, pointer, json!("1000")).run("verify .");
        verified
            .exits(1)
            .prints("more than 3 digits before the point");
    }
    partial
        .run("prove . --at-least 1e-200000")
        .exits(2)
        .says("out of range");
}

#[test]
fn a_box_too_wide_to_fix_the_radius_is_false() {
    let whole = test_data("stored/v1/complete");
    let wide = with(&whole, "centres.json", "/half_width", json!("1e-30"));
    wide.run("verify .")
        .exits(1)
        .prints("not the root's radius");
    whole.write("radius.txt", &whole.read("radius.txt")[..22]);
    whole
        .run("verify .")
        .exits(1)
        .prints("fewer than 40 places");
}

#[test]
fn a_log_must_name_what_the_verdict_says_it_does() {
    let whole = test_data("stored/v1/complete");
    for (pointer, value, finding) in [
        ("/stages/0/program", json!(" "), "does not name the program"),
        ("/starting_materials", json!(""), "does not name the inputs"),
        ("/stages/0/machine", json!({}), "does not name the machine"),
        ("/stages", json!([]), "has no stage"),
        ("/n", json!(7), "is of a run with 7 disks"),
    ] {
        let verified = with(&whole, "run.json", pointer, value).run("verify .");
        verified
            .exits(1)
            .prints(&format!("5. provenance: false (the log {finding})"));
    }
}

#[test]
fn a_time_that_is_no_date_is_refused() {
    let whole = test_data("stored/v1/complete");
    let last_date = 253_402_300_799_999u64;
    for pointer in ["/stages/0/started_ms", "/stages/2/ended_ms"] {
        for time in [1_799_087_015_050_000, last_date + 1, u64::MAX] {
            let scratch = with(&whole, "run.json", pointer, json!(time));
            scratch
                .run("record .")
                .exits(2)
                .says("times are in milliseconds");
            scratch
                .run("verify .")
                .exits(1)
                .prints("5. provenance: false");
        }
    }
    let late = with(&whole, "run.json", "/stages/2/ended_ms", json!(last_date));
    late.run("record .").exits(0).prints("over_budget");
    // A start after the end would make the run take no time, for the highest score.
    let backwards = with(&whole, "run.json", "/stages/0/started_ms", json!(last_date));
    backwards
        .run("record .")
        .exits(2)
        .says("ends before it starts");
}
