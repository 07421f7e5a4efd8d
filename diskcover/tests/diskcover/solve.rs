//! `solve`, from nothing and from a stopped run.

use crate::{Variants, empty, proved, published, solved};

#[test]
fn the_classical_polynomials_come_out() {
    let known = [
        (1, "[-1,1]"),
        (2, "[-1,1]"),
        (3, "[-3,0,4]"),
        (4, "[-1,0,2]"),
        (7, "[-1,2]"),
        (8, "[1,-2,-1,1]"),
        (9, "[-1,2,1]"),
        (10, "[1,-3,0,3]"),
    ];
    for (n, coefficients) in known {
        assert_eq!(solved(n).read("coefficients.json").trim(), coefficients);
    }
    for (n, degree, radius) in [(5, 8, "0.609382"), (6, 18, "0.555905")] {
        let scratch = solved(n);
        scratch
            .run("verify . --require upper")
            .exits(0)
            .prints(&format!("degree {degree};"))
            .prints(radius);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_classical_fingerprints_are_the_publishers() {
    let vectors = published("fingerprint-vectors.json");
    for n in 1..=10 {
        assert!(
            vectors.contains(solved(n).read("fingerprint.txt").trim()),
            "{n}"
        );
    }
}

#[test]
fn the_published_fingerprints_come_out() {
    for n in [12, 14, 19, 22, 25] {
        let scratch = solved(n);
        scratch
            .run("verify . --require upper")
            .exits(0)
            .prints("published fingerprint: matches");
        scratch
            .run("verify . --require complete")
            .exits(1)
            .prints("4. lower bound: absent");
        assert_eq!(
            scratch.read("covering.svg").matches("<circle").count(),
            2 * n + 1
        );
    }
}

#[test]
fn large_degrees_come_out_and_resume_from_their_conjugates() {
    let scratch = proved(11);
    scratch
        .run("verify . --require complete")
        .exits(0)
        .prints("degree 202;")
        .prints("published fingerprint: matches");
    assert!(!scratch.path("candidate.json").exists());

    let resumed = empty();
    for file in ["search.json", "conjugates.json"] {
        resumed.write(file, scratch.read(file));
    }
    let ran = resumed
        .run("solve 11 --out . --budget 1h")
        .exits(0)
        .prints("published fingerprint: matches");
    assert!(!ran.stderr.contains("paths"), "{ran:?}");
    resumed
        .run("record .")
        .exits(0)
        .prints("a given search.json and conjugates.json");
}

#[test]
fn a_degree_out_of_reach_stops_and_says_how_far_it_got() {
    let scratch = empty();
    scratch
        .run("solve 17 --out . --budget 1s")
        .exits(1)
        .prints("the time ran out");
    scratch
        .run("verify .")
        .exits(0)
        .prints("1. polynomial: absent")
        .prints("3. coverage: proved")
        .prints("radius: 0.298531");
}

#[test]
fn a_spent_budget_keeps_the_covering_and_a_second_run_goes_on() {
    let scratch = empty();
    scratch
        .run("solve 14 --out . --budget 0")
        .exits(1)
        .prints("the time ran out");
    scratch
        .run("verify .")
        .exits(0)
        .prints("1. polynomial: absent")
        .prints("3. coverage: partial")
        .prints("radius: 0.331732");
    scratch
        .run("verify . --require upper")
        .exits(1)
        .prints("required but not proved: part 1 (polynomial), part 3 (coverage)\n");
    assert!(
        !scratch
            .run("solve 14 --out .")
            .exits(0)
            .prints("matches")
            .stderr
            .contains("search")
    );
    let log = scratch.read("run.json");
    scratch.run("solve 14 --out .").exits(0).prints("matches");
    assert_eq!(scratch.read("run.json"), log);
}

#[test]
fn a_run_resumes_whichever_file_it_did_not_reach() {
    let whole = solved(6);
    for file in [
        "radius.txt",
        "centres.json",
        "covering.json",
        "field.json",
        "polynomial.json",
        "coefficients.json",
        "fingerprint.txt",
        "covering.svg",
        "verification.txt",
    ] {
        let stopped = whole.without(&[file]);
        stopped.run("solve 6 --out .").exits(0).prints("proved");
        assert_eq!(stopped.read(file), whole.read(file));
    }
}

#[test]
fn unsuitable_requests_are_refused_and_nothing_is_lost() {
    let scratch = solved(5);
    scratch
        .run("solve 6 --out .")
        .exits(2)
        .says("holds a run with 5 disks");
    scratch
        .run("solve 5 --out . --seed 3")
        .exits(2)
        .says("--seed 0");
    scratch
        .run("verify . --require upper")
        .exits(0)
        .prints("5 disks");
    let other = empty();
    other.run("solve 0 --out .").exits(2).says("from 1 to 64");
    other.run("solve 65 --out .").exits(2).says("from 1 to 64");
    other.run("verify .").exits(2).says("not a folder made by");
    other
        .run("prove .")
        .exits(2)
        .says("run `diskcover solve` first");
}
