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
    assert!(!folder.path("records").exists());
    folder.run("verify hunt.jsonl").exits(0);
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
