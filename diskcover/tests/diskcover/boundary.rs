//! What the checker may use.

use std::path::Path;
use std::process::Command;

use harness::Finished;

use crate::copy_of;

/// Build and test dependencies count too. Every crate of the project is named by a path.
#[test]
fn the_checker_links_no_other_crate_of_the_project() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(harness::root());
    cargo.args(["metadata", "--format-version=1", "--no-deps"]);
    let metadata = Finished::of(&mut cargo).exits(0).json();
    let own_dependencies = |name: &str| {
        let mut packages = metadata["packages"].as_array().unwrap().iter();
        let package = packages.find(|package| package["name"] == name).unwrap();
        let dependencies = package["dependencies"].as_array().unwrap().iter();
        let ours = dependencies.filter(|dependency| dependency["path"].is_string());
        ours.map(|dependency| dependency["name"].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert!(own_dependencies("diskcover").contains(&"sumradii-cover-checker"));
    assert_eq!(own_dependencies("sumradii-cover-checker"), [""; 0]);
}

#[test]
fn the_checker_uses_no_float_and_no_source_from_outside_its_folder() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("checker/src");
    let files = copy_of(&source).files();
    assert!(files.contains_key(Path::new("check/lower/forces.rs")));
    for (path, bytes) in files {
        let text = String::from_utf8(bytes).unwrap();
        let product = text.split("mod tests {").next().unwrap();
        for word in ["f32", "f64", "#[path", "include!"] {
            assert!(!product.contains(word), "{word} in {}", path.display());
        }
    }
}
