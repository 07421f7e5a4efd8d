use std::time::Duration;

use exact::{Instance, Packing, Rational, check, cut_decimal, grid, number_from_json};
use serde_json::{Value, json};

use harness::Scratch;

use crate::{REFTOOL, SMALL_SET, solved, unsolved};

fn references(folder: &Scratch, name: &str) -> Vec<Rational> {
    let lines = folder.json_lines(name);
    let reference = |line: &Value| number_from_json(&line["ref"]).unwrap();
    lines.iter().map(reference).collect()
}

#[test]
fn each_reference_is_its_packings_sum_or_a_higher_published_one() {
    let folder = solved();
    let lines = folder.json_lines("set.jsonl");
    for line in &lines {
        let packing = Packing::from_circles(&line["provenance"]["circles"]).unwrap();
        check(&Instance::from_json(line).unwrap(), &packing).unwrap();
        assert_eq!(
            line["ref"] == cut_decimal(&packing.sum(), 30),
            line["width"] != "1",
            "{line}"
        );
        assert_eq!(line["provenance"]["found"]["budget"], 2);
    }
    assert_eq!(lines[0]["ref"], "2.635983084919000000000000000000");
    assert_eq!(lines[0]["provenance"]["published"]["source"], "Packomania");
    assert_eq!(lines[1]["note"], "mine");
    assert_eq!(lines[3]["ref"], "1.500000000000000000000000000000");
    assert_eq!(
        store::InstanceSet::read(&folder.path("set.jsonl"))
            .unwrap()
            .entries
            .len(),
        5
    );
}

#[test]
fn threads_change_nothing() {
    let folder = unsolved();
    for jobs in [1, 5] {
        folder
            .run(&format!(
                "solve set.jsonl --budget 2 --jobs {jobs} --out {jobs}.jsonl"
            ))
            .exits(0);
    }
    assert_eq!(folder.read("1.jsonl"), folder.read("5.jsonl"));
    assert_eq!(folder.read("set.jsonl"), SMALL_SET);
}

#[test]
fn a_reference_never_falls() {
    let folder = solved();
    let before = references(&folder, "set.jsonl");
    folder.write("bare.jsonl", SMALL_SET);
    folder.run("solve set.jsonl --budget 1 --seed 1").exits(0);
    folder
        .run("solve bare.jsonl --budget 1 --seed 2 --out set.jsonl")
        .exits(0);
    assert!(
        references(&folder, "set.jsonl")
            .iter()
            .zip(&before)
            .all(|(now, then)| now >= then)
    );
    folder.run("verify set.jsonl").exits(0);

    folder.write(
        "own.jsonl",
        json!({"n": 5, "width": "2", "ref": "22/7", "provenance": "a book"}).to_string(),
    );
    folder.run("solve own.jsonl --budget 1").exits(0);
    assert_eq!(
        folder.json_lines("own.jsonl"),
        [json!({"n": 5, "width": "2", "ref": "22/7", "provenance": "a book"})]
    );
    folder
        .run("solve own.jsonl --out set.jsonl")
        .exits(2)
        .says("holds other instances");
}

#[test]
fn it_takes_only_better_and_feasible_packings() {
    let folder = solved();
    let good = &folder.json_lines("set.jsonl")[2];
    let offer = |circles| json!({"n": 31, "width": "5/4", "circles": circles}).to_string() + "\n";
    let grid = offer(grid(&Instance::from_json(good).unwrap()).to_circles());
    let overlapping = offer(json!(vec![["1/2"; 3]; 31]));
    folder.write(
        "packings.jsonl",
        grid.clone()
            + &overlapping
            + &offer(good["provenance"]["circles"].clone())
            + &offer(json!(null))
            + &grid,
    );
    folder.write("new.jsonl", r#"{"n": 31, "width": "5/4"}"#);

    let said = folder
        .run("solve new.jsonl --budget 0 --take packings.jsonl")
        .exits(0)
        .stdout;
    assert!(
        said.contains("took 2 of 5") && said.contains("line 2 is left out"),
        "{said}"
    );
    let taken = &folder.json_lines("new.jsonl")[0];
    assert_eq!(
        (&taken["ref"], &taken["provenance"]["found"]["by"]),
        (&good["ref"], &json!("import"))
    );
    folder
        .run("verify new.jsonl --replay")
        .exits(0)
        .prints("not replayed: 1");
}

#[test]
fn a_killed_run_resumes_to_the_same_file() {
    let folder = unsolved();
    folder
        .run("solve set.jsonl --budget 12 --out whole.jsonl")
        .exits(0);
    let solve = "solve set.jsonl --budget 12 --jobs 1";
    let mut child = folder.command(solve).spawn().unwrap();
    while !folder.read("set.jsonl").contains("provenance") && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let left = folder
        .json_lines("set.jsonl")
        .iter()
        .filter(|line| line.get("ref").is_none())
        .count();
    assert!(left < 5);
    folder
        .run("solve set.jsonl --budget 12")
        .exits(0)
        .prints(&format!("searched {left};"));
    assert_eq!(folder.read("set.jsonl"), folder.read("whole.jsonl"));
}

#[test]
fn a_write_that_fails_part_way_damages_nothing() {
    let folder = solved();
    let before = folder.read("set.jsonl");
    // A limit on file size fails a write just as a full disk does.
    let solve = "solve set.jsonl --budget 1";
    let limited = folder.run_after("trap '' XFSZ; ulimit -f 4", solve);
    limited.exits(2).says("cannot write");
    assert_eq!(folder.read("set.jsonl"), before);
    assert_eq!(std::fs::read_dir(folder.path(".")).unwrap().count(), 1);
}

#[test]
fn bad_input_names_its_line() {
    let folder = Scratch::new(REFTOOL);
    for (line, cause) in [
        (r#"{"n": 5, "width": "21"}"#, "1/20 to 20"),
        (r#"{"n": 0, "width": "1"}"#, "`n`"),
        (r#"{"n": 5, "width": "1", "ref": 2.5}"#, "`ref`"),
    ] {
        folder.write("set.jsonl", format!("{SMALL_SET}{line}"));
        let said = folder.run("solve set.jsonl").exits(2).stderr;
        assert!(said.contains("line 7") && said.contains(cause), "{said}");
    }
}
