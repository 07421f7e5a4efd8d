use exact::{Instance, Packing, check, to_f64};
use serde_json::Value;

use harness::Scratch;

use crate::{REFTOOL, solved};

fn sum_if_feasible(text: &str) -> f64 {
    let output: Value = serde_json::from_str(text).unwrap();
    let packing = Packing::from_circles(&output["circles"]).unwrap();
    check(&Instance::from_json(&output).unwrap(), &packing).unwrap();
    to_f64(&packing.sum())
}

#[test]
fn a_rounded_packing_regains_its_sum() {
    let folder = solved();
    let best =
        Packing::from_circles(&folder.json_lines("set.jsonl")[2]["provenance"]["circles"]).unwrap();
    let rows: String = best
        .to_floats()
        .iter()
        .map(|[x, y, r]| format!("{x:.3},{y:.3},{r:.3}\n"))
        .collect();
    folder.write("rough.csv", format!("x,y,r\n{rows}"));
    let printed = folder.run("polish rough.csv --width 5/4").exits(0).stdout;
    assert!((sum_if_feasible(&printed) - to_f64(&best.sum())).abs() < 1e-11);
    folder
        .run("polish rough.csv --width 1.25 --out fine.json")
        .exits(0)
        .prints("exactly feasible");
    assert_eq!(folder.read("fine.json"), printed);
    folder
        .run("polish fine.json --out ./fine.json")
        .exits(2)
        .says("never overwritten");
}

#[test]
fn an_exact_optimum_is_kept_at_any_height() {
    let folder = Scratch::new(REFTOOL);
    folder.write(
        "one.json",
        r#"{"width": "3", "height": "3", "circles": [["3/2", "3/2", "3/2"]]}"#,
    );
    folder
        .run("polish one.json")
        .exits(0)
        .prints(r#"["1.5", "1.5", "1.5"]"#);
    folder.write(
        "small.json",
        r#"{"width": "3", "height": "3", "circles": [["1", "1", "1/2"]]}"#,
    );
    folder
        .run("polish small.json --out large.csv")
        .exits(0)
        .prints("to 1.499999999999");
}
