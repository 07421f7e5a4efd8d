//! `solve`, from nothing and from a stopped run.

use crate::{Scratch, shared};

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
        assert_eq!(
            Scratch::solved(n).read("coefficients.json").trim(),
            coefficients
        );
    }
    for (n, degree, radius) in [(5, 8, "0.609382"), (6, 18, "0.555905")] {
        let scratch = Scratch::solved(n);
        scratch
            .run("verify . --require upper")
            .expect(0, &format!("degree {degree};"))
            .expect(0, radius);
        let fingerprint = scratch.read("fingerprint.txt");
        assert!(
            shared("fingerprint-vectors.json")
                .is_none_or(|vectors| vectors.contains(fingerprint.trim()))
        );
    }
}

#[test]
fn the_published_fingerprints_come_out() {
    for n in [12, 14, 19, 22, 25] {
        let scratch = Scratch::solved(n);
        scratch
            .run("verify . --require upper")
            .expect(0, "published fingerprint: matches");
        scratch
            .run("verify . --require complete")
            .expect(1, "4. lower bound: absent");
        assert_eq!(
            scratch.read("covering.svg").matches("<circle").count(),
            2 * n + 1
        );
    }
}

#[test]
fn large_degrees_come_out_and_resume_from_their_conjugates() {
    let scratch = Scratch::proved(11);
    scratch
        .run("verify . --require complete")
        .expect(0, "degree 202;")
        .expect(0, "published fingerprint: matches");
    assert!(!scratch.path("candidate.json").exists());

    let resumed = Scratch::new();
    for file in ["search.json", "conjugates.json"] {
        resumed.write(file, scratch.read(file));
    }
    let ran = resumed
        .run("solve 11 --out . --budget 1h")
        .expect(0, "published fingerprint: matches");
    assert!(!ran.stderr.contains("paths"), "{ran:?}");
    resumed
        .run("record .")
        .expect(0, "a given search.json and conjugates.json");
}

#[test]
fn a_degree_out_of_reach_stops_and_says_how_far_it_got() {
    let scratch = Scratch::new();
    scratch
        .run("solve 17 --out . --budget 1s")
        .expect(1, "the time ran out")
        .expect(1, "radius: 0.298531");
    scratch
        .run("verify .")
        .expect(0, "1. polynomial: absent")
        .expect(0, "3. coverage: proved");
}

#[test]
fn a_spent_budget_keeps_the_covering_and_a_second_run_goes_on() {
    let scratch = Scratch::new();
    scratch
        .run("solve 14 --out . --budget 0")
        .expect(1, "missing: the polynomial");
    scratch
        .run("verify .")
        .expect(0, "1. polynomial: absent")
        .expect(0, "3. coverage: proved")
        .expect(0, "radius: 0.331732");
    scratch
        .run("verify . --require upper")
        .expect(1, "required but not proved");
    assert!(
        !scratch
            .run("solve 14 --out .")
            .expect(0, "matches")
            .stderr
            .contains("search")
    );
    let log = scratch.read("run.json");
    scratch.run("solve 14 --out .").expect(0, "matches");
    assert_eq!(scratch.read("run.json"), log);
}

#[test]
fn a_run_resumes_whichever_file_it_did_not_reach() {
    let whole = Scratch::solved(6);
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
        let stopped = whole.copy();
        stopped.remove(&[file]);
        stopped.run("solve 6 --out .").expect(0, "proved");
        assert_eq!(stopped.read(file), whole.read(file));
    }
}

#[test]
fn unsuitable_requests_are_refused_and_nothing_is_lost() {
    let scratch = Scratch::solved(5);
    scratch
        .run("solve 6 --out .")
        .expect(2, "holds a run with 5 disks");
    scratch
        .run("solve 5 --out . --seed 3")
        .expect(2, "--seed 0");
    scratch.run("verify . --require upper").expect(0, "5 disks");
    let other = Scratch::new();
    other.run("solve 0 --out .").expect(2, "from 1 to 64");
    other.run("solve 65 --out .").expect(2, "from 1 to 64");
    other.run("verify .").expect(2, "not a folder made by");
    other
        .run("prove .")
        .expect(2, "run `diskcover solve` first");
    other.write("coefficients.json", "[1,2]");
    other
        .run("solve 5 --out .")
        .expect(2, "holds a coefficients.json");
    assert_eq!(other.read("coefficients.json"), "[1,2]");
}

#[test]
fn two_commands_do_not_share_a_folder() {
    let scratch = Scratch::solved(5);
    let lock = std::fs::File::open(scratch.path(".lock")).unwrap();
    lock.lock().unwrap();
    scratch
        .run("prove .")
        .expect(2, "another command is at work");
}
