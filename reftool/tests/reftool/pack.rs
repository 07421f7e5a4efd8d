//! `reftool pack`.

use std::process::{Command, Stdio};
use std::time::Duration;

use exact::{Container, Rational, to_f64};
use formats::{Finding, Options, Standing};
use harness::{Finished, Scratch};

use crate::REFTOOL;

/// The one packing of `text`, which must be feasible.
fn feasible(text: &str) -> Finding {
    let entry = formats::read(text.as_bytes(), &Options::default())
        .unwrap()
        .remove(0);
    let finding = Finding::new(entry, &mut Default::default()).unwrap();
    assert!(finding.survey.feasible(), "{text}");
    finding
}

fn sum(finished: &Finished) -> f64 {
    to_f64(&feasible(&finished.stdout).sum)
}

/// Runs the command that a packing carries, on one thread, and expects the same bytes.
#[track_caller]
fn assert_replays(folder: &Scratch, first: &Finished) {
    let output = first.json();
    let command = output["command"].as_str().unwrap();
    let arguments = command.strip_prefix("reftool").unwrap();
    let again = folder
        .run_after(":", &format!("{arguments} --jobs 1"))
        .exits(0);
    assert_eq!(again.stdout, first.stdout);
}

#[test]
fn it_reaches_the_best_known_sum_and_says_so() {
    let folder = Scratch::new(REFTOOL);
    let packed = folder.run("pack 26 --budget 8 --out best.csv").exits(0);
    let packed = packed.says("a tie with the table's 2.635983084919 (Packomania");
    assert!((sum(&packed) - 2.635983084917).abs() < 1e-11);
    assert_eq!(
        feasible(&folder.read("best.csv")).sum,
        feasible(&packed.stdout).sum
    );
    assert_eq!(
        folder.run("pack 26 --budget 8 --jobs 5").stdout,
        packed.stdout
    );
    folder
        .run("pack 90 --budget 0.1")
        .exits(0)
        .says("short of the table's");
    folder
        .run("pack 9 3/2 --budget 0.1")
        .exits(0)
        .says("no best known sum");
}

#[test]
fn a_search_that_the_clock_ended_replays() {
    let folder = Scratch::new(REFTOOL);
    for problem in ["130 7/5", "45 --perimeter 4"] {
        let packed = folder.run(&format!("pack {problem} --time 300ms --seed 7"));
        assert_replays(&folder, &packed.exits(0));
    }
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    let folder = Scratch::new(REFTOOL);
    let mut command = folder.command("pack 60 --time 1h --out best.json");
    let child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // Until the searches have had a fifth of a second of processor time.
    let ticks = || {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u64>().unwrap()
    };
    while ticks() < 20 {
        std::thread::sleep(Duration::from_millis(10));
    }
    let kill = format!("kill -INT {}", child.id());
    Finished::of(Command::new("sh").args(["-c", &kill])).exits(0);
    let stopped = Finished::from(child.wait_with_output().unwrap()).exits(0);
    assert!(sum(&stopped) > 4.0);
    assert_eq!(folder.read("best.json"), stopped.stdout);
    assert_replays(&folder, &stopped);
}

#[test]
fn a_free_shape_reaches_the_published_sums() {
    let folder = Scratch::new(REFTOOL);
    for n in [1, 2, 3, 8, 21] {
        let packed = folder
            .run(&format!("pack {n} --perimeter 4 --budget 12"))
            .exits(0);
        let Finding { entry, sum, .. } = feasible(&packed.stdout);
        let Container::Rectangle(sides) = entry.container else {
            panic!("{}", packed.stdout)
        };
        assert_eq!(sides.width + sides.height, Rational::from_integer(2.into()));
        let perimeter = Container::Perimeter(Rational::from_integer(4.into()));
        assert!(
            Standing::of(&sum, n, &perimeter).unwrap().order().is_ge(),
            "n = {n}"
        );
    }
    let doubled = folder.run("pack 2 --perimeter 8 --budget 4");
    assert!((sum(&doubled) - 4.0 / 3.0).abs() < 1e-12);
}

#[test]
fn a_start_is_polished_and_never_comes_back_worse() {
    let folder = Scratch::new(REFTOOL);
    for problem in ["31 5/4", "21 --perimeter 4"] {
        let best = folder.run(&format!("pack {problem} --budget 10")).exits(0);
        folder.write("their best.json", &best.stdout);
        let kept = folder.run_after(
            ":",
            &format!("pack {problem} --from 'their best.json' --budget 0.2"),
        );
        assert!(sum(&kept) >= sum(&best));
        assert_replays(&folder, &kept);
    }

    // The file's own rectangle holds, and its circles may overlap or be too few.
    let rough = r#"{"width": 6, "height": 3, "circles": [[1.4, 1.4, 2], [4.4, 1.6, 1]]}"#;
    folder.write("rough.json", rough);
    let polished = folder.run("pack 2 --from rough.json --budget 0").exits(0);
    assert!((sum(&polished) - 3.0).abs() < 1e-11);
    assert_eq!(polished.json()["height"], "3");
    assert_eq!(
        feasible(&folder.run("pack 4 --from rough.json --budget 1").stdout).n(),
        4
    );
    folder
        .run("pack 400 --from rough.json")
        .exits(2)
        .says("too unlike");
    folder
        .run("pack 2 --from rough.json --out rough.json")
        .exits(2)
        .says("never overwritten");
}

#[test]
fn the_far_ends_give_a_feasible_packing() {
    let folder = Scratch::new(REFTOOL);
    for (n, rest) in [
        (1, "1/20 --budget 0.1"),
        (1, "20 --time 0"),
        (500, "--perimeter 4 --budget 0"),
        (10_002, "--budget 0"),
        (10_002, "20 --budget 16"),
    ] {
        let packed = folder.run(&format!("pack {n} {rest}")).exits(0);
        assert_eq!(feasible(&packed.stdout).n(), n);
    }
}

#[test]
fn bad_arguments_are_refused_before_any_search() {
    let folder = Scratch::new(REFTOOL);
    folder.write("theirs/results.tsv", "mine");
    let before = folder.files();
    for (arguments, cause) in [
        ("10003", "10002"),
        ("5 21", "within 20 times"),
        ("5 0", "above 0"),
        ("5 2 --perimeter 4", "cannot be used with"),
        ("5 --budget=-1", "from 0"),
        ("5 --time soon", "--time"),
        ("5 --time 1h --out best.png", ".pck"),
        ("5 --time 1h --out absent/best.json", "does not exist"),
        ("5 --time 1h --records theirs", "not written by reftool"),
        ("5 --time 1h --author Me --out best.json", ".pck"),
        ("5 2 --time 1h --author Me --out best.pck", "side 1"),
        (
            "5 --time 1h --author 0.5 --out best.pck",
            "one line of names",
        ),
        (
            "5 --time 1h --author width=2 --out best.pck",
            "one line of names",
        ),
    ] {
        folder
            .run(&format!("pack {arguments}"))
            .exits(2)
            .says(cause);
    }
    assert_eq!(folder.files(), before);
}

#[test]
fn a_signed_file_is_held_to_packomanias_rules() {
    let folder = Scratch::new(REFTOOL);
    let signed = "--author 'Zoë Ode, A. N. Other' --out entry.pck";
    let ready = folder.run_after(":", &format!("pack 26 --budget 8 {signed}"));
    ready.exits(0).says("ready to submit: it has 78 contacts");
    let text = folder.read("entry.pck");
    let lines = Vec::from_iter(text.lines());
    assert_eq!((lines.len(), lines[1]), (28, "Zoë Ode, A. N. Other"));
    assert!(lines[27].ends_with(&format!(" {}", lines[0])));
    assert!(feasible(&text).entry.container.is_unit_square());

    let grid = folder.run_after(":", &format!("pack 26 --budget 0 {signed}"));
    grid.exits(1).says("not ready to submit");
}
