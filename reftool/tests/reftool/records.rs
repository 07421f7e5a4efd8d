//! Whose a hunted packing is, and which file holds the place of a record.

use harness::Scratch;
use serde_json::{Value, json};
use store::files::sha256_hex;

use crate::REFTOOL;

const RECORD: &str = "records/square-200.json";

fn squares(sizes: std::ops::RangeInclusive<usize>) -> String {
    let line = |n| json!({"n": n, "width": "1"}).to_string() + "\n";
    sizes.map(line).collect()
}

#[test]
fn the_descendants_of_an_import_are_never_called_our_own() {
    let folder = Scratch::new(REFTOOL);
    let theirs = r#"{"n": 1, "width": "1", "circles": [["1/2", "1/2", "1/3"]]}"#;
    let imports = json!([sha256_hex(theirs.as_bytes())]);
    folder
        .write("theirs", theirs)
        .write("first", squares(1..=6));
    folder.run("solve first --budget 0 --take theirs").exits(0);
    folder
        .run("hunt first --from 1 --to 6 --budget 1 --rounds 1")
        .exits(0);
    let lines = folder.json_lines("first");
    let found = |line: &Value| {
        let found = &line["provenance"]["found"];
        (found["by"].clone(), found["imports"].clone())
    };
    let refined = (json!("refinement"), imports);
    assert!(lines[..5].iter().all(|line| found(line) == refined));
    // Six circles are too many to start from one.
    assert_eq!(found(&lines[5]), (json!("search"), Value::Null));
    folder.run("verify first --replay").exits(0);

    folder.write("second", format!("{}\n{}", lines[4], squares(6..=6)));
    folder
        .run("hunt second --from 5 --to 6 --budget 1 --rounds 1")
        .exits(0);
    assert_eq!(found(&folder.json_lines("second")[1]), refined);
}

#[test]
fn only_a_feasible_record_holds_its_place_and_only_ours_is_replaced() {
    let folder = Scratch::new(REFTOOL);
    let record = std::fs::read(harness::root().join(RECORD)).unwrap();
    folder
        .write("theirs", record)
        .write("hunt", squares(200..=200));
    folder.run("solve hunt --budget 0 --take theirs").exits(0);
    let keep_records = || folder.run("hunt hunt --from 200 --to 200 --rounds 0");
    keep_records().exits(0).prints("from an import");
    let ours = folder.json(RECORD);
    assert_eq!(ours["provenance"]["by"], "import");
    let mut overlapping = ours.clone();
    overlapping["circles"][0][2] = "1/2".into();
    folder.write(RECORD, overlapping.to_string());
    keep_records().exits(0);
    assert_eq!(folder.json(RECORD), ours);

    for (circles, code) in [(&overlapping["circles"], 2), (&ours["circles"], 0)] {
        let theirs = json!({"circles": circles}).to_string();
        folder.write(RECORD, &theirs);
        keep_records().exits(code);
        assert_eq!(folder.read(RECORD), theirs);
    }
}
