//! `sumradii compare`.

use std::fs;

use serde_json::{Value, json};

use crate::SUMRADII;
use crate::guests::{ITEM, with_radius};
use harness::Scratch;

const SETTINGS: &str = "[metric]
name = 'mean_ratio'
direction = 'maximize'
deterministic = true
epsilon = 0
mmi_relative = 0.25
";

/// Holds the run `first`, whose sum of 0.6 scores 0.48.
fn with_first_run() -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .write("items.jsonl", ITEM)
        .write("autoresearch.toml", SETTINGS);
    record(&scratch, "0.1", "--out first");
    scratch
}

fn record(scratch: &Scratch, radius: &str, options: &str) {
    scratch.write("packer.wasm", with_radius(radius));
    scratch.run(&format!(
        "run --items items.jsonl --packer packer.wasm {options}"
    ));
}

fn change(scratch: &Scratch, name: &str, pointer: &str, value: Value) {
    let mut file = scratch.json(name);
    *file.pointer_mut(pointer).unwrap() = value;
    scratch.write(name, file.to_string());
}

/// Writes what the `grader` command leaves of a run with these scores.
fn graded(scratch: &Scratch, folder: &str, scores: &[f64]) {
    let mut result = scratch.json("first/result.json");
    result["primary"]["value"] = exact::mean(scores).into();
    result["n_items"] = scores.len().into();
    let scores = json!({"schema": 1, "item_scores": scores});
    scratch.write(format!("{folder}/result.json"), result.to_string());
    scratch.write(format!("{folder}/items.json"), scores.to_string());
}

#[test]
fn a_step_is_what_the_settings_say_to_the_last_digit() {
    let scratch = with_first_run();
    for (radius, code) in [
        ("0.25", 0),
        ("0.24999999999999", 1),
        ("0.1", 1),
        ("0.05", 1),
    ] {
        record(&scratch, radius, "--out second");
        let verdict = ["\nSTEP", "\nNO STEP"][code as usize];
        scratch
            .run("compare first second")
            .exits(code)
            .prints(verdict);
    }
    record(&scratch, "0.11", "--out second");
    scratch.run("compare first second").exits(1);
    scratch.write("low.toml", SETTINGS.replace("0.25", "0.01"));
    scratch
        .run("compare first second --config low.toml")
        .exits(0);
}

#[test]
fn settings_may_be_typed_and_saved_in_any_usual_way() {
    let scratch = with_first_run();
    record(&scratch, "0.5", "--out second");
    let typed = SETTINGS
        .replace("maximize", "Maximise")
        .replace('\n', "\r\n");
    scratch.write("autoresearch.toml", format!("\u{feff}{typed}"));
    scratch.run("compare first second").exits(0);
    scratch.write(
        "autoresearch.toml",
        SETTINGS.replace("maximize", "minimize"),
    );
    scratch.run("compare first second").exits(1);
    scratch.run("compare second first").exits(0);
}

#[test]
fn the_projects_own_settings_are_the_default() {
    let scratch = with_first_run();
    fs::remove_file(scratch.path("autoresearch.toml")).unwrap();
    let settings: toml::Table = include_str!("../../autoresearch.toml").parse().unwrap();
    let printed = scratch.run("compare first first --json").exits(1).json();
    assert_eq!(
        printed["mmi_relative"].as_f64(),
        settings["metric"]["mmi_relative"].as_float()
    );
}

#[test]
fn the_figures_are_right_and_repeat() {
    let scratch = with_first_run();
    graded(&scratch, "a", &[[0.25, 0.5, 0.5, 0.75]; 25].concat());
    graded(&scratch, "b", &[[1.0, 0.5, 0.875, 0.625]; 25].concat());
    let printed = scratch.run("compare a b --json").exits(0).json();
    assert_eq!(
        ["wins", "ties", "losses"].map(|key| &printed[key]),
        [50, 25, 25]
    );
    assert_eq!(printed["gain"]["value"], 0.5);
    assert_eq!(printed["shortfall_closed"]["value"], 0.5);
    let [low, high] = [0, 1].map(|end| printed["shortfall_closed"]["interval"][end].as_f64());
    assert!(Some(0.35) < low && low < Some(0.45) && Some(0.55) < high && high < Some(0.65));
    // Twice the deviation of 0.1768, over the root of 100, over the mean of 0.5.
    assert!((printed["noise_floor"].as_f64().unwrap() - 0.0707).abs() < 0.002);
    assert_eq!(scratch.run("compare a b --json").json(), printed);

    scratch.write("autoresearch.toml", SETTINGS.replace("0.25", "0.05"));
    scratch
        .run("compare a b")
        .exits(0)
        .says("not above this set's noise floor");
}

#[test]
fn runs_that_say_nothing_about_each_other_are_refused() {
    let scratch = with_first_run();
    record(&scratch, "0.5", "--out partial --budget 0.5");
    record(&scratch, "0.6", "--out invalid");
    record(&scratch, "0.5", "--out version");
    change(
        &scratch,
        "version/result.json",
        "/contract_version",
        9999.into(),
    );
    scratch.write("items.jsonl", ITEM.replace("5/4", "1"));
    record(&scratch, "0.5", "--out references");
    for (second, cause) in [
        ("partial", "budgets of 1 and 0.5"),
        ("invalid", "is invalid"),
        ("version", "contract versions"),
        ("references", "instance files differ"),
    ] {
        let run = scratch.run(&format!("compare first {second}"));
        assert_eq!(run.exits(1).says("refused").says(cause).stdout, "");
    }
    scratch
        .run("compare partial partial")
        .prints("PARTIAL BUDGET");
}

#[test]
fn an_instance_too_slow_for_compose_is_flagged() {
    let scratch = with_first_run();
    record(&scratch, "0.5", "--out second");
    change(
        &scratch,
        "second/run.json",
        "/instances/0/wall_ms",
        8500.into(),
    );
    let run = scratch.run("compare first second").exits(0);
    run.says("n = 2, W = 2 took 8.5 s");
}

#[test]
fn damaged_runs_and_settings_are_named() {
    let scratch = with_first_run();
    scratch
        .run("compare first nowhere")
        .exits(2)
        .says("holds no result.json");
    for (old, new, cause) in [
        ("0.25", "25", "write 2% as 0.02"),
        ("mmi_relative", "mmi", "unknown field `mmi`"),
        ("true", "false", "`metric.deterministic`"),
        ("mean_ratio", "sum_radii", "`metric.name`"),
    ] {
        scratch.write("bad.toml", SETTINGS.replace(old, new));
        let run = scratch.run("compare first first --config bad.toml");
        run.exits(2).says("bad.toml").says(cause);
    }
    change(&scratch, "first/items.json", "/item_scores/0", 0.9.into());
    scratch
        .run("compare first first")
        .exits(2)
        .says("does not match");
}
