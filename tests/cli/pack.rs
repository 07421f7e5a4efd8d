//! `sumradii pack`.

use exact::{Instance, Packing, check, grid};
use serde_json::json;

use crate::SUMRADII;
use crate::guests::{self, TWO_CIRCLES, print_statement, with_radius};
use harness::GRID;
use harness::{Finished, Scratch};

/// Checks what `pack` printed.
fn feasible(run: &Finished) -> (Instance, Packing) {
    let printed = run.json();
    assert_eq!(printed.as_object().unwrap().len(), 3);
    let instance = Instance::from_json(&printed).unwrap();
    let packing = Packing::from_circles(&printed["circles"]).unwrap();
    check(&instance, &packing).unwrap();
    (instance, packing)
}

#[test]
fn the_checkouts_packer_is_never_worse_than_the_grid() {
    let scratch = Scratch::new(SUMRADII);
    for arguments in ["1 1/20", "7 1.5", "1000 20", "30 1 --budget 1e-9"] {
        let budget = if arguments.contains("--") {
            ""
        } else {
            "--budget 0.02"
        };
        let run = scratch.run(&format!("pack {arguments} {budget}")).exits(0);
        let (instance, packing) = feasible(&run);
        assert!(packing.sum() >= grid(&instance).sum(), "{arguments}");
    }
}

#[test]
#[ignore = "needs the wasm target"]
fn only_a_named_packer_may_fall_below_the_grid() {
    let smaller = TWO_CIRCLES.replace(r#""1/2"]]"#, r#""1/4"]]"#);
    let checkout = guests::checkout(&print_statement(&smaller));
    let run = checkout.run("pack 2 2").exits(0).says("this is the grid");
    assert_eq!(feasible(&run).1.sum().to_string(), "1");

    checkout.write("packer.wasm", with_radius("1/4"));
    let run = checkout.run("pack 2 2 --packer packer.wasm").exits(0);
    assert_eq!(feasible(&run).1.sum().to_string(), "3/4");
}

#[test]
fn a_width_may_be_typed_in_any_way() {
    let scratch = Scratch::new(SUMRADII);
    scratch.write("grid.wasm", GRID);
    for width in ["1/2", "0.5", ".50", "2/4", "5e-1"] {
        let run = scratch.run(&format!("pack 3 {width} --packer grid.wasm"));
        assert_eq!(
            feasible(&run.exits(0)).0.to_json(),
            json!({"n": 3, "width": "1/2"})
        );
    }
}

#[test]
fn a_width_too_long_as_a_fraction_reaches_the_packer() {
    let width = format!("1.{}", "3".repeat(100));
    let run = Scratch::new(SUMRADII).run(&format!("pack 3 {width} --budget 0.01"));
    assert_eq!(feasible(&run.exits(0)).0.to_json()["width"], width);
}

#[test]
fn bad_arguments_are_refused_before_any_search() {
    let scratch = Scratch::new(SUMRADII);
    for (arguments, cause) in [
        ("0", "1..=1000"),
        ("1001", "1..=1000"),
        ("5 21", "from 1/20 to 20"),
        ("5 0.049", "from 1/20 to 20"),
        ("5 1,5", "like 3/2 or 1.5"),
        ("5 --out five.png", "svg"),
        ("5 --out nowhere/five.svg", "folder does not exist"),
    ] {
        let run = scratch
            .run(&format!("pack {arguments}"))
            .exits(2)
            .says(cause);
        assert!(!run.stderr.contains("building"));
    }
}

#[test]
fn another_packers_failure_is_reported_as_one() {
    let failing = guests::failing().into_iter();
    let failing = failing.map(|(module, _, explanation)| (module, explanation));
    for (module, explanation) in failing.chain([(guests::opening_files(), "path_open")]) {
        let scratch = Scratch::new(SUMRADII);
        scratch.write("packer.wasm", module);
        let run = scratch.run("pack 2 2 --packer packer.wasm --budget 0.0001 --out two.json");
        assert_eq!(run.exits(1).says(explanation).stdout, "");
        assert!(!scratch.path("two.json").exists());
    }
}
