//! Which container a packing is judged in, and what is then said of it.

use exact::{Allowance, Container};
use formats::{Finding, Format, Options, Repair, Standing, best_known_in_perimeter_4};

use crate::{assert_all_refused, container, entries, number, only};

fn finding(file: &str) -> Finding {
    Finding::new(only(file), &mut Allowance::default()).unwrap()
}

#[test]
fn a_perimeter_is_stated_as_a_width_is() {
    for file in [
        r#"{"perimeter": 4, "circles": [[3, -3, 0.5]]}"#,
        r#"{"max_perimeter": "4", "width": 1, "height": 1, "circles": [[3, -3, 0.5]]}"#,
        "PERIMETER = 4.0\ncircles = [[3, -3, 0.5]]",
        "# perimeter: 4\n3 -3 0.5",
        "x,y,r,perimeter\n3,-3,0.5,4",
    ] {
        let found = finding(file);
        assert_eq!(container(&found.entry), "perimeter 4", "{file}");
        assert!(found.survey.feasible(), "{file}");
    }
    assert_eq!(
        container(&only("x,y,r,perimeter\n0.5,0.5,0.5,3.14159")),
        "1 x 1"
    );
    let width = Some(number("2"));
    let overridden = &entries(
        "# perimeter = 4\n1 0.5 0.5",
        &Options {
            width,
            ..Options::default()
        },
    )[0];
    assert_eq!(container(overridden), "2 x 1");
    assert_eq!(
        overridden.notes,
        ["the rectangle overrides the file's perimeter"]
    );
}

#[test]
fn a_perimeter_has_no_tolerance_and_its_repair_costs_little() {
    let pair = |x: &str| finding(&format!("# perimeter = 4\n0 0 0.3; {x} 0 0.3"));
    assert!(pair("0.8").survey.feasible());
    let wide = pair("0.80000000000000000001");
    assert_eq!(wide.survey.worst[0].depth, number("1e-20"));
    assert!(Repair::new(&wide, Format::Json).unwrap().cost < number("1e-20"));
    assert!(Repair::new(&pair("0.59"), Format::Csv).unwrap().cost <= number("0.01"));
    let flat = finding("# perimeter = 4\n0 0 0; 5 0 0");
    assert!(Repair::new(&flat, Format::Json).unwrap().sum > number("0"));
}

#[test]
fn circles_that_plainly_belong_elsewhere_get_no_verdict() {
    assert_all_refused([
        ("0.3 0.3 0.3; 0.9 0.3 0.3", "about 1.2 x 0.6"),
        ("-0.5 0 0.5; 0.5 0 0.5", "about 2 x 1"),
        ("1 1 1", "about 2 x 2"),
        (
            "0.25 0.25 0.25; 0.8 0.25 0.25; 0.8 0.75 0.25",
            "about 1.05 x 1",
        ),
        ("0.2 0.2 0.2; 0.82 0.78 0.2", "use --perimeter 4"),
        ("5.2 5.2 0.2; 5.82 5.78 0.2", "use --perimeter 4"),
        ("120 80 30; 300 200 25", "--width and --height"),
    ]);
    for stray in [
        "0.5 0.5 0.6",
        "0 -0.001 0.6",
        "0.95 0.5 0.1",
        "1.5 0.5 0.1",
        "0.25 0.25 0.25; 0.8 0.75 0.25",
        "# width = 1\n0.3 0.3 0.3; 0.9 0.3 0.3",
    ] {
        assert!(!finding(stray).survey.feasible(), "{stray}");
    }
}

#[test]
fn the_note_on_doubles_is_given_exactly_when_they_are_feasible() {
    let eleventh = "0.9090909090909091 0.5 0.09090909090909091";
    for (file, is_noted) in [
        (eleventh, true),
        ("-0.4090909090909091 0 0.09090909090909091", false),
        ("-0.2500000000000000000001 0 0.25", true),
        ("# perimeter = 4\n0 0 0.5000000000000000000001", true),
        (&format!("{eleventh}; 0.9 0.1 0.1"), false),
        ("0.25 0.5 0.25; 0.7499999 0.5 0.25", false),
    ] {
        let found = finding(file);
        assert!(!found.survey.feasible(), "{file}");
        assert_eq!(found.notes.concat().contains("doubles"), is_noted, "{file}");
    }
}

#[test]
fn a_lead_must_pass_what_the_table_cannot_tell() {
    let stands = |n, sum, container: &Container| match Standing::of(&number(sum), n, container) {
        None => "none",
        Some(standing) if standing.is_tie => "tie",
        Some(standing) if standing.difference > number("0") => "ahead",
        Some(_) => "behind",
    };
    let of = |size: &str| only(format!("# {size}\n0.1 0.1 0.1")).container;
    for (size, n, sum, expected) in [
        ("side = 1", 1, "0.4999999998", "behind"),
        ("side = 1", 1, "0.49999999995", "tie"),
        ("side = 1", 1, "0.5000000009", "tie"),
        ("side = 1", 1, "0.500000002", "ahead"),
        ("side = 1", 10_002, "53", "behind"),
        ("side = 1", 10_003, "53", "none"),
        ("perimeter = 4", 2, "0.6659", "behind"),
        ("perimeter = 4", 2, "2/3", "tie"),
        ("perimeter = 4", 2, "0.6671", "ahead"),
        ("perimeter = 8", 2, "4/3", "tie"),
        ("perimeter = 4", 21, "2.3658", "behind"),
        ("perimeter = 4", 50, "3.695319", "tie"),
        ("perimeter = 4", 50, "3.695321", "ahead"),
        ("perimeter = 4", 51, "3", "none"),
        ("width = 4/3, height = 2/3", 2, "2/3", "tie"),
        ("width = 2, height = 1", 2, "1", "none"),
    ] {
        assert_eq!(stands(n, sum, &of(size)), expected, "{size}, {n}, {sum}");
    }
    assert!((1..=50).all(|n| best_known_in_perimeter_4(n).is_some()));
    assert!((1..=500).all(|n| formats::best_known(n).is_some()));
}
