//! `verify` catches a change to each kind of claim.

use std::sync::LazyLock;

use diskcover::benchmark::catalogue;
use harness::Scratch;
use serde_json::{Value, json};

use crate::{Variants, empty, solved};

fn certificates() -> Scratch {
    static FILES: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
        let scratch = solved(14);
        let files = [
            "coefficients.json",
            "radius.txt",
            "centres.json",
            "covering.json",
            "field.json",
            "polynomial.json",
        ];
        files.map(|file| (file, scratch.read(file))).into()
    });
    let scratch = empty();
    for (file, text) in &*FILES {
        scratch.write(file, text);
    }
    scratch
        .run("verify . --require upper")
        .exits(0)
        .prints("5. provenance: absent");
    scratch
}

#[track_caller]
fn is_caught(file: &str, finding: &str, edit: impl FnOnce(&mut Value)) {
    certificates()
        .edited(file, edit)
        .run("verify .")
        .exits(1)
        .prints(finding);
}

/// Changes the digit at this place of a number that is written as a string.
fn change_digit(number: &mut Value, place: usize) {
    let mut text = number.as_str().unwrap().to_owned();
    text.replace_range(
        place..=place,
        if &text[place..=place] == "5" {
            "6"
        } else {
            "5"
        },
    );
    *number = text.into();
}

#[test]
fn a_coefficient() {
    is_caught("coefficients.json", "1. polynomial: false", |all| {
        all[3] = json!(all[3].as_i64().unwrap() + 1)
    });
    is_caught("coefficients.json", "not a root", |all| {
        // The polynomial of -r has the same polynomial of the square.
        all.as_array_mut()
            .unwrap()
            .iter_mut()
            .step_by(2)
            .for_each(|c| *c = json!(-c.as_i64().unwrap()));
    });
}

#[test]
fn a_multiple_of_the_polynomial() {
    let scratch = solved(7).edited("coefficients.json", |all| *all = json!([-1, 1, 2]));
    let scratch = scratch.edited("polynomial.json", |proof| {
        proof["patterns"] = json!([{"prime": 101, "degrees": [1, 1]}])
    });
    scratch
        .run("verify .")
        .exits(1)
        .prints("the polynomial is reducible");
}

#[test]
fn a_centre() {
    is_caught("centres.json", "2. centres: false", |claim| {
        let node = claim["centres"][0]["node"].as_u64().unwrap() as usize;
        change_digit(&mut claim["midpoint"][2 * node], 50);
    });
    is_caught("centres.json", "3. coverage: false", |claim| {
        claim["centres"][2] = json!({"at": ["0.1", "0.2"]})
    });
    is_caught("centres.json", "2. centres: false", |claim| {
        claim["half_width"] = json!("0.5")
    });
}

#[test]
fn an_interval() {
    is_caught("polynomial.json", "does not hold the radius", |proof| {
        proof["interval"] = json!(["0.34", "0.35"])
    });
    is_caught("polynomial.json", "exactly one root", |proof| {
        proof["interval"] = json!(["0", "100"])
    });
    is_caught("polynomial.json", "modulo a prime", |proof| {
        proof["patterns"][0]["degrees"] = json!([1])
    });
}

#[test]
fn a_triangle_or_an_arc() {
    is_caught("covering.json", "do not fill", |proof| {
        drop(proof["triangles"].as_array_mut().unwrap().pop())
    });
    is_caught("covering.json", "do not fill", |proof| {
        proof["triangles"][0]["disks"]
            .as_array_mut()
            .unwrap()
            .reverse()
    });
    is_caught("covering.json", "witness of triangle 0", |proof| {
        proof["triangles"][0]["witness"] = json!({"at": ["1", "1"]})
    });
    is_caught("covering.json", "3. coverage: false", |proof| {
        drop(proof["rim"].as_array_mut().unwrap().pop())
    });
}

#[test]
fn the_field() {
    is_caught("field.json", "does not hold in the field", |field| {
        change_digit(&mut field["values"][4]["numerator"][0], 1)
    });
    is_caught("field.json", "a denominator is zero", |field| {
        field["values"][4]["denominator"] = json!("0")
    });
    // Without the field, the tight rods that carry no stress are not known to have the radius as their length.
    let scratch = certificates().without(&["field.json", "polynomial.json", "coefficients.json"]);
    scratch
        .run("verify .")
        .exits(1)
        .prints("3. coverage: false");
}

/// Equations that symmetry repeats are checked once, so each value must still reach some check.
#[test]
fn a_field_with_combinations() {
    let whole = solved(16);
    let is_caught = |finding: &str, edit: &dyn Fn(&mut Value)| {
        whole
            .edited("field.json", edit)
            .run("verify .")
            .exits(1)
            .prints(finding);
    };
    assert_eq!(
        catalogue::matches(16, whole.read("fingerprint.txt").trim()),
        Some(true)
    );
    let field = whole.json("field.json");
    let [values, unknowns] = [&field["values"], &field["combinations"]["terms"]]
        .map(|list| list.as_array().unwrap().len());
    assert!(values < unknowns / 3);
    for index in [0, values / 2, values - 1] {
        is_caught("does not hold in the field", &|field| {
            let lead = field["values"][index]["numerator"]
                .as_array_mut()
                .unwrap()
                .last_mut()
                .unwrap();
            change_digit(lead, lead.as_str().unwrap().len() - 1);
        });
    }
    is_caught("does not hold in the field", &|field| {
        field["combinations"]["terms"][unknowns - 1] = json!([[0, 1]])
    });
    is_caught("names no value", &|field| {
        field["combinations"]["terms"][0] = json!([[values + 1, 1]])
    });
    is_caught("denominator may vanish", &|field| {
        field["combinations"]["divisor"] = json!(0)
    });
}

#[test]
fn the_radius_the_fingerprint_and_the_version() {
    let scratch = certificates();
    scratch.write("fingerprint.txt", "0".repeat(64));
    scratch
        .run("verify .")
        .exits(1)
        .prints("not the fingerprint");
    let mut radius = json!(scratch.read("radius.txt"));
    change_digit(&mut radius, 45);
    scratch.write("radius.txt", radius.as_str().unwrap());
    scratch
        .run("verify .")
        .exits(1)
        .prints("not the root's radius");
    is_caught("covering.json", "format version 2", |proof| {
        proof["version"] = json!(2)
    });
}
