//! A contest's manifest is laid over ours, so it must not drift from it.

use toml::{Table, Value};

const LEFT_OUT: [&str; 4] = ["diskcover", "reftool", "search", "shipped"];

fn manifest(path: &str) -> Value {
    let text = std::fs::read_to_string(harness::root().join(path)).unwrap();
    text.parse::<Table>().unwrap().into()
}

fn leave_out(value: &mut Value) {
    let is_kept = |path: &str| !LEFT_OUT.contains(&path.split('/').next().unwrap());
    match value {
        Value::Array(items) => items.retain(|item| item.as_str().is_none_or(is_kept)),
        Value::Table(table) => {
            table.retain(|key, _| is_kept(key));
            table.iter_mut().for_each(|(_, value)| leave_out(value));
        }
        _ => {}
    }
}

#[test]
fn a_contests_manifest_is_ours_without_the_solvers() {
    let mut ours = manifest("Cargo.toml");
    leave_out(&mut ours);
    assert_eq!(manifest("scripts/contest/overlay/Cargo.toml.in"), ours);
}
