use std::collections::HashMap;

use serde_json::value::RawValue;

use harness::Scratch;

use crate::{REFTOOL, solved, unsolved};

#[test]
fn the_sample_holds() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../sample/items.jsonl");
    let folder = Scratch::new(REFTOOL);
    folder.write("sample.jsonl", std::fs::read(sample).unwrap());
    folder
        .run("verify sample.jsonl")
        .exits(0)
        .prints("12 of 12");
}

#[test]
fn a_changed_digit_is_caught_on_its_line() {
    let folder = solved();
    folder.run("verify set.jsonl").exits(0);
    let text = folder.read("set.jsonl");
    for (number, line) in (1..).zip(text.lines()).take(2) {
        let digits = line
            .match_indices(|c: char| c.is_ascii_digit())
            .map(|(at, _)| at);
        // The name of the key `sha256` aside, as the line is then no provenance at all.
        let key = line.find("sha256").unwrap();
        let digits: Vec<usize> = digits.filter(|at| !(key..key + 6).contains(at)).collect();
        for &at in digits[..60].iter().chain(digits[60..].iter().step_by(37)) {
            let other = if &line[at..=at] == "3" { "4" } else { "3" };
            folder.write(
                "changed.jsonl",
                text.replacen(line, &[&line[..at], other, &line[at + 1..]].concat(), 1),
            );
            folder
                .run("verify changed.jsonl")
                .exits(1)
                .says(&format!("line {number}:"));
        }
    }
}

#[test]
fn a_set_without_provenance_is_not_verified() {
    let folder = unsolved();
    folder
        .run("verify set.jsonl")
        .exits(1)
        .says("line 4: it has no `ref`");
    folder
        .run("verify absent.jsonl")
        .exits(2)
        .says("absent.jsonl");
}

#[test]
fn replay_finds_each_packing_again_and_catches_false_arguments() {
    let folder = solved();
    folder
        .run("verify set.jsonl --replay")
        .exits(0)
        .prints("Found again: 5");
    folder
        .run("verify set.jsonl --replay --line 3")
        .exits(0)
        .prints("Found again: 1");

    // A forger who mends the hash passes all but the replay.
    let mut line = folder.json_lines("set.jsonl").remove(2);
    let honest = serde_json::to_string(&line["provenance"]["searched"][0]["tool"]).unwrap();
    line["provenance"]["found"]["seed"] = 9.into();
    let (found, circles) = (&line["provenance"]["found"], &line["provenance"]["circles"]);
    let sealed = format!(
        r#"[{{"n":31,"width":"5/4"}},1,null,{{"by":"search","tool":{honest},"seed":9,"budget":2,"run":1,"start":{},"hop":{}}},[{{"tool":{honest},"seed":0,"budget":2}}],{circles}]"#,
        found["start"], found["hop"]
    );
    line["provenance"]["sha256"] = store::files::sha256_hex(sealed.as_bytes()).into();
    folder.write("forged.jsonl", line.to_string());
    folder.run("verify forged.jsonl").exits(0);
    folder
        .run("verify forged.jsonl --replay")
        .exits(1)
        .says("line 1: its recorded arguments find another packing");
}

#[test]
fn a_superseded_published_sum_holds_and_a_made_up_one_does_not() {
    let (folder, set) = (
        Scratch::new(REFTOOL),
        include_str!("../stored/v1/published.jsonl"),
    );
    folder.write("old.jsonl", set);
    folder.run("verify old.jsonl").exits(0);

    // The table of 2026-10-02 had the first sum. The second lies between it and the line's packing.
    for (sum, code) in [("5.291939042346", 0), ("5.291900000001", 1)] {
        let line = set.lines().last().unwrap().replace("5.291939042346", sum);
        let fields: HashMap<&str, &RawValue> = serde_json::from_str(&line).unwrap();
        let parts: HashMap<&str, &RawValue> =
            serde_json::from_str(fields["provenance"].get()).unwrap();
        let sealed = ["published", "found", "searched", "circles"].map(|key| parts[key].get());
        let sealed = format!(r#"[{{"n":101,"width":"1"}},1,{}]"#, sealed.join(","));
        let seal = store::files::sha256_hex(sealed.as_bytes());
        let old_seal = parts["sha256"].get().trim_matches('"');
        folder.write("cited.jsonl", line.replace(old_seal, &seal));
        let said = folder.run("verify cited.jsonl").exits(code).stderr;
        assert_eq!(said.contains("in no table"), code == 1, "{said}");
    }
}
