//! `sumradii check`.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::SUMRADII;
use harness::GRID;
use harness::{Finished, Scratch};

const OVERLAPPING: &str = "0.25 0.5 0.25\n0.7499999 0.5 0.25\n";

fn holding(file: &str) -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch.write("in.txt", file);
    scratch
}

fn check(file: &str) -> Finished {
    holding(file).run("check in.txt")
}

fn json_lines(run: &Finished) -> Vec<Value> {
    let lines = run.stdout.lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn an_overlap_under_the_usual_tolerance_is_infeasible() {
    let run = check(OVERLAPPING).exits(1).prints(": infeasible");
    run.prints("circles 1 and 2 overlap by 1e-7")
        .prints("1e-7 is the least that would pass");
    let run = check("0.25 0.5 0.25; 0.75 0.5 0.25").exits(0);
    run.prints(": feasible")
        .prints("0.500000000000000\n")
        .prints("corner");
}

#[test]
fn what_is_not_a_number_gets_no_sum() {
    for (file, cause) in [
        (
            "NaN NaN 0.4; nan 0.5 0.4",
            "line 1: the x of circle 1, `NaN`, is not a number",
        ),
        (
            "0.5 0.5 inf",
            "the radius of circle 1, `inf`, is not a number",
        ),
        ("0.5 0.5", "this row has 2 values"),
        ("null", "holds no circles"),
    ] {
        assert_eq!(check(file).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn a_radius_must_be_positive() {
    let run = check("0.5 0.5 0.5; 0.95 0.95 -0.1").exits(1);
    run.prints("the radius of circle 2 is negative")
        .prints("none would pass");
    check("0.5 0.5 0; 0.5 0.5 0")
        .exits(1)
        .prints("the radius of circle 1 is zero");
}

#[test]
fn a_heap_is_infeasible_and_beyond_the_area_bound() {
    let run = check(&"0.5 0.5 0.15\n".repeat(26)).exits(1);
    run.prints("325 pairs overlap")
        .prints("under 2.88")
        .prints("does not count");
}

#[test]
fn a_tiny_crossing_names_its_circle_wall_and_size() {
    check("0.4999999999 0.5 0.5")
        .exits(1)
        .prints("circle 1 crosses the left wall by 1e-10");
}

#[test]
fn a_claim_is_compared_and_never_counts() {
    let scratch = holding(r#"{"circles": [[0.5, 0.5, 0.25]], "sum_radii": 0.5}"#);
    scratch
        .run("check in.txt")
        .exits(0)
        .prints("the sum is 2.5e-1 below it");
    let line = scratch.run("check in.txt --json").exits(0).json();
    assert_eq!(line["exact_sum"], "0.25");
    assert_eq!(
        line["claim"],
        json!({"key": "sum_radii", "sum": "0.5", "difference": "-2.5e-1"})
    );
}

#[test]
fn the_cases_that_floats_get_wrong_come_out_right() {
    check("0.1 0.5 0.1; 0.3 0.5 0.1").exits(0);
    check("0.25 0.5 0.25; 0.74999999999999999999 0.5 0.25")
        .exits(1)
        .prints("by 1e-20");
}

#[test]
fn no_figure_is_rounded_in_the_packings_favour() {
    let line = holding("1/3 1/2 1/3; 2/3 1/2 1/3")
        .run("check in.txt --json")
        .exits(1)
        .json();
    assert_eq!(line["sum"], format!("0.{}", "6".repeat(30)));
    assert_eq!(line["exact_sum"], "2/3");
    assert_eq!(line["tolerance"], "3.33334e-1");
    assert_eq!(
        line["worst"],
        json!([{"circles": [1, 2], "wall": null, "size": "3.33334e-1"}])
    );
    // 2/3 is 0.0808802290... above the best known sum, and 1/3 is 0.1666... below one.
    assert_eq!(line["best_known"]["difference"], "8.08802e-2");
    check("1/3 1/2 1/3").exits(0).prints("1.66667e-1 below");
}

#[test]
fn the_best_known_sum_scales_with_a_square_and_is_absent_otherwise() {
    let scratch = holding("1 1 0.99999999999");
    scratch
        .run("check in.txt --width 2 --height 2")
        .exits(0)
        .prints("a tie");
    scratch
        .run("check in.txt --width 3 --height 2")
        .exits(0)
        .prints("none on file");
    scratch.run("check in.txt").exits(2).says("--width");
    scratch
        .run("check in.txt --width -1")
        .exits(2)
        .says("above 0");
}

#[test]
fn a_repair_is_feasible_in_every_format_and_states_its_cost() {
    let scratch = holding(OVERLAPPING);
    for out in ["out.json", "out.csv", "out.pck", "out.svg"] {
        let run = scratch.run(&format!("check in.txt --width 13/12 --repair {out}"));
        run.exits(1).prints("at a cost of 1").says("wrote");
        let line = scratch.run(&format!("check {out} --json")).exits(0).json();
        assert_eq!((&line["n"], &line["width"]), (&json!(2), &json!("13/12")));
        assert!(line["sum"].as_str().unwrap() > "0.49999989");
    }
    let run = scratch
        .run("check in.txt --json --repair other.json")
        .exits(1);
    assert_eq!(run.json()["repair"]["cost"], "1e-7");
    assert_eq!(scratch.read("in.txt"), OVERLAPPING);
}

#[test]
fn a_repair_that_is_impossible_says_so_and_writes_nothing() {
    let scratch = holding("0.5 0.5 0.1; 0.5 0.5 0.1");
    scratch
        .run("check in.txt --repair out.json")
        .exits(1)
        .says("same centre");
    assert!(!scratch.path("out.json").exists());
}

#[test]
fn the_input_is_never_overwritten() {
    let scratch = holding(OVERLAPPING);
    symlink("in.txt", scratch.path("soft")).unwrap();
    fs::hard_link(scratch.path("in.txt"), scratch.path("hard")).unwrap();
    for files in [
        "in.txt --repair ./in.txt",
        "in.txt --repair soft",
        "soft --repair in.txt",
        "in.txt --repair hard",
    ] {
        scratch
            .run(&format!("check {files} --force"))
            .exits(2)
            .says("never overwritten");
    }
    let mut piped = scratch.command("check - --repair in.txt");
    piped.stdin(File::open(scratch.path("in.txt")).unwrap());
    Finished::from(piped.output().unwrap())
        .exits(2)
        .says("never overwritten");
    scratch
        .run("check in.txt --repair .")
        .exits(2)
        .says("it is a folder");
    scratch
        .run("check in.txt --repair -")
        .exits(2)
        .says("give --repair a file");
    assert_eq!(scratch.read("in.txt"), OVERLAPPING);
}

#[test]
fn a_repair_replaces_a_file_only_with_force_and_needs_a_known_extension() {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .write("a.csv", "0.5,0.5,0.5\n")
        .write("b.csv", OVERLAPPING);
    let before = scratch.files();
    // This is what the shell makes of `check --repair *.csv`.
    scratch
        .run("check --repair a.csv b.csv")
        .exits(2)
        .says("a.csv exists")
        .says("--force");
    for out in ["x.png", "x", "x.png --force"] {
        scratch
            .run(&format!("check b.csv --repair {out}"))
            .exits(2)
            .says("must end in .json");
    }
    assert_eq!(scratch.files(), before);
    scratch
        .run("check --repair a.csv b.csv --force")
        .exits(1)
        .says("wrote a.csv");
    scratch.run("check a.csv").exits(0).prints("0.4999999");
}

#[test]
fn a_program_is_refused_with_a_command_that_the_shell_runs() {
    let scratch = Scratch::new(SUMRADII);
    let program = "def f():\n    centers = np.array([[1.5, 0.5]])\n    radii = np.array([0.5])\n    return centers, radii + 1e-7";
    let file = "-it's $HOME; `x` (1).py";
    scratch.write(file, program);
    let run = Finished::of(scratch.command("check --width 2 --").arg(file));
    let run = run
        .exits(2)
        .says("line 4: it is a program")
        .says("`centers` (n = 1)");
    assert_eq!(run.stdout, "");

    let command = run
        .stderr
        .lines()
        .last()
        .unwrap()
        .replacen("sumradii", "\"$0\"", 1);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &command, SUMRADII])
        .current_dir(scratch.path(""));
    Finished::of(&mut shell)
        .exits(0)
        .prints("2 x 1")
        .prints("was read as written");
}

#[test]
fn rows_that_are_labelled_are_read_by_their_labels() {
    check("x,0.2,0.8,0.1\ny,0.2,0.5,0.1\nr,0.3,0.2,0.1")
        .exits(1)
        .prints("0.600000000000000\n");
}

#[test]
fn a_perimeter_is_judged_and_repaired_by_its_own_rule() {
    let pair = "[[0.3, 0.3, 0.3], [0.9, 0.3, 0.3]]";
    let scratch = holding(&format!(r#"{{"perimeter": 4, "circles": {pair}}}"#));
    let run = scratch.run("check in.txt --repair same.json").exits(0);
    run.prints("any of perimeter 4")
        .prints("span 1.2 x 0.6")
        .prints("0.666 at this perimeter")
        .prints("at a cost of 0\n");
    let line = scratch.run("check same.json --json").exits(0).json();
    let keys = ["perimeter", "width", "height", "exact_sum", "frame"];
    assert_eq!(
        json!(keys.map(|key| &line[key])),
        json!(["4", "1.2", "0.6", "0.6", null])
    );

    scratch.write("bare.txt", pair);
    assert_eq!(
        scratch
            .run("check bare.txt")
            .exits(2)
            .says("--perimeter")
            .stdout,
        ""
    );
    scratch.run("check bare.txt --perimeter 4").exits(0);
    scratch
        .run("check bare.txt --perimeter 4 --width 2")
        .exits(2);
    for out in ["a.json", "a.csv", "a.pck", "a.svg"] {
        let run = scratch.run(&format!("check bare.txt --perimeter 3 --repair {out}"));
        run.exits(1).prints("exceed half the perimeter by 3e-1");
        let line = scratch.run(&format!("check {out} --json")).exits(0).json();
        assert_eq!(
            json!([line["perimeter"], line["exact_sum"]]),
            json!(["3", "0.5"])
        );
    }
}

#[test]
fn decimals_that_pass_only_as_doubles_get_a_note() {
    check("0.9090909090909091 0.5 0.09090909090909091")
        .exits(1)
        .prints("feasible as the doubles");
}

#[test]
fn several_packings_get_a_line_each() {
    let scratch = holding("good = [[0.5, 0.5, 0.5]]\nbad = [[0.5, 0.5, 0.6]]");
    let lines = json_lines(
        &scratch
            .run("check in.txt --json --repair all.json")
            .exits(1),
    );
    let verdicts: Value = lines
        .iter()
        .map(|line| json!([line["name"], line["feasible"]]))
        .collect();
    assert_eq!(verdicts, json!([["good", true], ["bad", false]]));
    scratch
        .run("check all.json")
        .exits(0)
        .prints("2 of 2 packings are feasible");
    scratch.run("check in.txt --pick 1").exits(0);
    scratch
        .run("check in.txt --pick 3")
        .exits(2)
        .says("from 1 to 2");
    scratch
        .run("check in.txt --repair all.csv")
        .exits(2)
        .says("--pick");
}

#[test]
fn what_pack_writes_reads_back_as_feasible() {
    let scratch = Scratch::new(SUMRADII);
    scratch.write("grid.wasm", GRID);
    for out in ["a.json", "a.csv", "a.pck", "a.svg"] {
        let packed = scratch.run(&format!("pack 7 13/12 --packer grid.wasm --out {out}"));
        scratch.write("printed", packed.exits(0).stdout);
        scratch
            .run(&format!("check {out}"))
            .exits(0)
            .prints("13/12 x 1");
    }
    let mut piped = scratch.command("check");
    piped.stdin(File::open(scratch.path("printed")).unwrap());
    Finished::from(piped.output().unwrap())
        .exits(0)
        .prints("= 7/6");
}

#[test]
fn unrelated_denominators_give_a_verdict_and_a_bound() {
    let row = |index: u32| {
        format!(
            "{}/4000 1/2 1/1{}{index:04}\n",
            2 * index + 1,
            "0".repeat(200)
        )
    };
    let scratch = holding(&(0..2000).map(row).collect::<String>());
    let line = scratch.run("check in.txt --json").exits(0).json();
    assert_eq!(line["exact_sum"], Value::Null);
    scratch
        .run("check in.txt")
        .exits(0)
        .prints("at least 0.000");
}

#[test]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let scratch = Scratch::new(SUMRADII);
    let fill = |unit: &str| unit.repeat(30_000_000 / unit.len());
    for file in [
        fill("[0]"),
        fill("["),
        format!("{{{}\"\":1}}", fill("\"\":1,")),
        fill("1 1 1\n"),
        fill("a\n"),
        fill("a=[1]\n"),
        format!("[1]\n{}", fill("def f():\n")),
        fill("1e-400 1e-400 1e-400\n")[..4_000_000 / 21 * 21].into(),
        fill("1 ") + &fill("1 "),
    ] {
        scratch.write("in.txt", file);
        capped(&scratch, "check in.txt")
            .exits(2)
            .says("the limit of");
    }
}

#[test]
fn costly_input_within_the_limits_is_judged_under_a_memory_cap() {
    let heaps = format!("[{}]\n", "[0.5, 0.5, 0.1],".repeat(1000)).repeat(100);
    capped(&holding(&heaps), "check in.txt")
        .exits(1)
        .prints("0 of 100 packings");

    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut tail = || {
        (0..490)
            .map(|_| random.random_range('0'..='9'))
            .collect::<String>()
    };
    let mut cell = |hundredths| format!("{hundredths}{}/100{} ", tail(), tail());
    let rows = [[24, 24, 27], [76, 24, 27], [24, 76, 27], [76, 76, 27]];
    let scratch = holding(&rows.map(|row| row.map(&mut cell).concat()).join("\n"));
    capped(&scratch, "check in.txt --repair out.json").exits(1);
    scratch.run("check out.json").exits(0);
}

/// Runs the command with 400 MiB of data memory.
fn capped(scratch: &Scratch, arguments: &str) -> Finished {
    let script = format!("ulimit -d 409600 && exec \"$0\" {arguments}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_sumradii")]);
    shell.current_dir(scratch.path("")).output().unwrap().into()
}

#[test]
#[ignore = "needs other people's packings, in ../shared"]
fn published_packings_get_their_recorded_verdicts() {
    let folder = harness::shared().join("packings");
    let sources = fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let (_, verdicts) = sources.split_once("## Exact verdicts").unwrap();
    let rows: Vec<_> = verdicts
        .lines()
        .filter(|line| line.starts_with("| `"))
        .collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let cells: Vec<_> = row.split('|').skip(1).map(str::trim).collect();
        let names: Vec<_> = cells[0].split('`').skip(1).step_by(2).collect();
        let file = names[0].replace('…', "n26-several.json");
        let run = Scratch::new(SUMRADII)
            .command("check --json")
            .arg(folder.join(file))
            .output();
        let lines = json_lines(&run.unwrap().into());
        let line = lines
            .iter()
            .find(|line| line["name"].as_str() == names.get(1).copied())
            .expect(row);
        let found = [&line["n"], &line["walls"], &line["pairs"]].map(Value::to_string);
        assert_eq!(found, [cells[1], cells[3], cells[4]], "{row}");
        assert_eq!(line["feasible"], cells[2] == "feasible", "{row}");
        assert!(line["sum"].as_str().unwrap().starts_with(cells[6]), "{row}");
        if let Some((size, place)) = cells[5].split_once(", ") {
            let worst = &line["worst"][0];
            let found: f64 = worst["size"].as_str().unwrap().parse().unwrap();
            assert_eq!(format!("{found:.2e}"), size, "{row}");
            let pair = format!(
                "circles {} and {}",
                worst["circles"][0], worst["circles"][1]
            );
            assert!(!place.starts_with("circles") || place == pair, "{row}");
        }
    }
}

#[test]
#[ignore = "needs other people's packings, in ../shared"]
fn the_published_rectangle_ties_its_table_with_or_without_its_sides() {
    let path = harness::shared().join("packings/alphaevolve-v2-n21-rectangle.txt");
    let whole = fs::read_to_string(path).unwrap();
    let tie = "(Timo Berthold et al., 2026-01); the sum is";
    check(&whole).exits(0).prints(tie).prints("a tie");
    let scratch = holding(whole.split("width_21").next().unwrap());
    scratch
        .run("check in.txt")
        .exits(2)
        .says("use --perimeter 4");
    let run = scratch.run("check in.txt --perimeter 4");
    run.exits(0).prints(tie).prints("a tie");
}
