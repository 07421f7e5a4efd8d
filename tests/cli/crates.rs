//! What each crate may link, by `cargo metadata`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use crate::scratch::{Finished, ROOT};

/// Each crate of ours, with all that it reaches: directly, or through another of ours. Build and
/// test dependencies count too.
fn reach() -> BTreeMap<String, BTreeSet<String>> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(ROOT)
        .args(["metadata", "--format-version=1", "--no-deps"]);
    let metadata = Finished::from(cargo.output().unwrap()).exits(0).json();
    let name = |item: &serde_json::Value| item["name"].as_str().unwrap().to_owned();
    let packages = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|package| {
            let dependencies = package["dependencies"].as_array().unwrap();
            (name(package), dependencies.iter().map(name).collect())
        });
    let mut reach: BTreeMap<String, BTreeSet<String>> = packages.collect();
    for (through, _) in reach.clone() {
        let further = reach[&through].clone();
        for reached in reach
            .values_mut()
            .filter(|reached| reached.contains(&through))
        {
            reached.extend(further.iter().cloned());
        }
    }
    reach
}

fn linking(name: &str) -> Vec<String> {
    let linking = reach()
        .into_iter()
        .filter(|(_, reached)| reached.contains(name));
    linking.map(|(package, _)| package).collect()
}

#[test]
fn the_checks_depend_on_no_other_crate_of_ours() {
    let reach = reach();
    assert!(reach["exact"].iter().all(|name| !reach.contains_key(name)));
}

#[test]
fn editable_code_runs_only_in_the_sandbox() {
    assert!(reach().contains_key("packer-wasm"));
    assert_eq!(linking("packer-wasm"), [""; 0]);
}

#[test]
fn the_grader_does_not_link_the_sandbox() {
    let linking = linking("wasmtime");
    assert!(linking.contains(&"sumradii".to_owned()));
    assert!(!linking.contains(&"grader".to_owned()));
}

// contest: leave out from here
#[test]
fn a_contest_can_ship_without_the_search() {
    assert_eq!(linking("search"), ["packer-wasm", "reftool"]);
}

#[test]
fn covering_shares_no_code_with_packing() {
    let reach = reach();
    assert!(
        reach["diskcover"]
            .iter()
            .all(|name| !reach.contains_key(name))
    );
    assert_eq!(linking("diskcover"), [""; 0]);
}
// contest: leave out to here
