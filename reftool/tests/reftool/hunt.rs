use exact::{Instance, Packing, check, cut_decimal, parse_json, parse_number};

use harness::Scratch;

use crate::REFTOOL;

#[test]
fn a_hunt_resumes_and_keeps_no_tie_as_a_record() {
    let folder = Scratch::new(REFTOOL);
    let hunt = "hunt hunt.jsonl --from 10 --to 13 --budget 2 --rounds";
    folder.run(&format!("{hunt} 1")).exits(0);
    folder
        .run(&format!("{hunt} 2"))
        .exits(0)
        .prints("4 are within 1e-6 or above\nRecords in records: 0");
    assert!(
        folder
            .json_lines("hunt.jsonl")
            .iter()
            .all(|line| line["provenance"]["searched"].as_array().unwrap().len() == 2)
    );
    let table = folder.read("records/results.tsv");
    assert_eq!(table.matches("\ttie\n").count(), 4, "{table}");
    assert_eq!(
        folder.read("records/lead.svg").matches("<circle").count(),
        4
    );
    assert_eq!(folder.files().len(), 3);
    folder.run("verify hunt.jsonl").exits(0);
}

const HUNT: &str = "--from 70 --to 77 --budget 1 --rounds 2";

#[test]
fn a_killed_hunt_resumes_to_the_same_file() {
    let folder = Scratch::new(REFTOOL);
    folder.run(&format!("hunt whole {HUNT}")).exits(0);
    let mut child = folder
        .command(&format!("hunt killed {HUNT} --jobs 1"))
        .spawn()
        .unwrap();
    let in_round_2 = || {
        std::fs::read_to_string(folder.path("killed.round"))
            .is_ok_and(|text| text.contains(r#""seed":2"#))
    };
    while !in_round_2() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    folder.run(&format!("hunt killed {HUNT}")).exits(0);
    assert_eq!(folder.read("killed"), folder.read("whole"));
}

#[test]
fn shards_merged_after_each_round_equal_one_hunt() {
    let folder = Scratch::new(REFTOOL);
    folder.run(&format!("hunt whole {HUNT}")).exits(0);
    let shard = |index| {
        folder.run(&format!(
            "hunt merged {HUNT} --shard {index}/3 --out {index}"
        ))
    };
    for round in 1..=2 {
        for index in 1..=3 {
            shard(index).exits(0).prints(&format!("round {round}"));
        }
        folder.run("merge 1 2 3 --out merged").exits(0);
    }
    shard(1).exits(1).says("all 2 rounds are done");
    assert_eq!(folder.read("merged"), folder.read("whole"));
}

#[test]
fn a_large_size_is_kept_as_a_command_that_makes_it_again() {
    let folder = Scratch::new(REFTOOL);
    folder
        .run("hunt set --from 1001 --to 1021 --tabled --budget 3 --rounds 1")
        .exits(0);
    let table = folder.read("records/results.tsv");
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split('\t'));
    assert_eq!((table.lines().count(), row[1]), (2, "1013"));
    let again = folder.run(row[4].strip_prefix("reftool").unwrap()).exits(0);
    let packing = Packing::from_circles(&again.json()["circles"]).unwrap();
    assert_eq!(cut_decimal(&packing.sum(), 16), row[2]);

    for (range, cause) in [
        ("1 --to 10002", "--tabled"),
        ("501 --to 502 --tabled", "no size"),
        ("1 --to 10003", "10002"),
    ] {
        folder
            .run(&format!("hunt other --from {range}"))
            .exits(2)
            .says(cause);
    }
}

#[test]
fn every_kept_record_is_feasible_and_beats_the_sum_that_it_cites() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../records");
    let paths = fs_err::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let records: Vec<_> = paths
        .filter(|path| path.extension().unwrap() == "json")
        .collect();
    assert!(!records.is_empty());
    for path in records {
        let record = parse_json(&fs_err::read(&path).unwrap()).unwrap();
        let instance = Instance::from_json(&record).unwrap();
        let packing = Packing::from_circles(&record["circles"]).unwrap();
        check(&instance, &packing).unwrap();
        assert_eq!(record["width"], "1");
        assert_eq!(record["sum"], cut_decimal(&packing.sum(), 16));
        let known = formats::best_known(instance.n()).unwrap().sum;
        assert_eq!(
            parse_number(record["beats"]["sum"].as_str().unwrap()).unwrap(),
            known
        );
        assert!(
            packing.sum() - known > parse_number("0.000000001").unwrap(),
            "{path:?}"
        );
    }
}
