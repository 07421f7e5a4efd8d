//! Folders and records that version 0.1.0 made. They must never be made again or edited.

use crate::test_data;

#[test]
fn a_complete_folder_verifies_whole() {
    let folder = test_data("stored/v1/complete");
    let before = folder.files();
    let verified = folder.run("verify . --require complete").exits(0);
    assert_eq!(
        verified.stdout,
        folder.read("verification.txt") + "published fingerprint: none\n"
    );
    verified.prints("3 cases, 25 leaves");
    folder.run("solve 6 --out .").exits(0);
    folder.run("prove .").exits(0);
    assert!(folder.files() == before);
}

#[test]
fn a_folder_with_a_margin_and_a_weaker_bound_verifies_and_can_be_completed() {
    let folder = test_data("stored/v1/partial");
    folder
        .run("verify .")
        .exits(0)
        .prints("with 1E-55 added to the squared radius")
        .prints("only that no covering has a radius below 0.49;");
    folder.run("solve 7 --out .").exits(0);
    folder.run("prove .").exits(0);
    folder.run("verify . --require complete").exits(0);
}

#[test]
fn a_record_comes_out_again_and_is_tabled() {
    let stored = test_data("stored/v1");
    let record = stored.run("record complete --private").exits(0);
    assert_eq!(record.stdout, stored.read("record.json"));
    let score = &record.json()["score"];
    stored
        .run("record --table .")
        .exits(0)
        .prints(&format!("| {score} "));
}
