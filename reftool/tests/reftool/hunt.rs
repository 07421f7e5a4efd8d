use crate::Folder;

#[test]
fn a_hunt_resumes_and_keeps_no_tie_as_a_record() {
    let folder = Folder::new();
    let hunt = "hunt hunt.jsonl --from 10 --to 13 --budget 2 --rounds";
    folder.run(&format!("{hunt} 1"), 0);
    folder.says(
        &format!("{hunt} 2"),
        0,
        "4 are within 1e-6 or above\nRecords in records: 0",
    );
    assert!(
        folder
            .lines("hunt.jsonl")
            .iter()
            .all(|line| line["provenance"]["searched"].as_array().unwrap().len() == 2)
    );
    assert!(!folder.path("records").exists());
    folder.run("verify hunt.jsonl", 0);
}
