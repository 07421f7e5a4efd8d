//! G1 to G7: scores, and the checks on an output.

use serde_json::json;

use crate::command::{Grader, I, assert_fails, run};
use crate::stub::{MIB, P, Stub, chunked, outputs, padded, reply};

/// The example output, with its second circle replaced.
fn with_second(circle: &str) -> Stub {
    Stub::answering(&format!(
        r#"{{"circles": [["1/2","1/2","1/2"], {circle}]}}"#
    ))
}

#[test]
fn g1_a_good_reply_in_any_framing_gives_the_files_and_lines() {
    let body = outputs(P);
    for bytes in [
        reply(200, &body),
        chunked(&body).into(),
        format!("HTTP/1.1 200 OK\r\n\r\n{body}").into(),
        format!("HTTP/1.0 200 OK\r\nContent-Type: image/png\r\n\r\n{body}").into(),
        [b"HTTP/1.1 100 Continue\r\n\r\n".into(), reply(200, &body)].concat(),
        reply(
            200,
            format!(r#"{{"outputs": 1, "x": 2, "outputs": [{P}]}}"#),
        ),
        reply(200, padded(MIB)),
        chunked(&padded(MIB)).into(),
    ] {
        let stub = Stub::sending(bytes);
        let run = run(&stub);
        let timings = &run.result["timings"];
        let [total_ms, startup_s] = ["total_ms", "startup_s"].map(|key| timings[key].as_f64());
        let expected = json!({
            "schema": 1, "primary": {"name": "mean_ratio", "value": 0.8},
            "secondary": {"sum_radii": 1.0}, "public": null,
            "n_items": 1, "failures": 0, "failure_kinds": {},
            "timings": {"total_ms": total_ms, "startup_s": startup_s},
            "grader_version": "sumradii-1", "contract_version": exact::CONTRACT_VERSION,
            "items_sha256": store::files::sha256_hex(I.as_bytes()),
        });
        assert_eq!(run.result, expected);
        assert_eq!(run.scores, Some(json!({"schema": 1, "item_scores": [0.8]})));
        let lines = format!(
            "METRIC mean_ratio=0.8\nMETRIC sum_radii=1.0\nASI valid=true\nASI n_items=1\n\
             ASI failures=0\nASI grader_version=sumradii-1\n\
             ASI timings.total_ms={:?}\nASI timings.startup_s={:?}\n",
            total_ms.unwrap(),
            startup_s.unwrap()
        );
        assert_eq!((run.stdout, run.stderr), (lines, String::new()));
        assert_eq!(run.view, None);

        assert_eq!(stub.paths(), ["/healthz", "/run"]);
        let request = &stub.requests()[1];
        assert_eq!(request.json(), json!({"items": [{"n": 2, "width": "2"}]}));
        let head = request.head.to_lowercase();
        assert!(head.starts_with("post /run http/1.1\r\n"), "{head}");
        assert!(head.contains("connection: close\r\n"), "{head}");
        assert!(
            head.contains("content-type: application/json\r\n"),
            "{head}"
        );
        assert!(!head.contains("accept-encoding"), "{head}");
    }
}

#[test]
fn g2_a_score_is_an_exact_quotient_rounded_once() {
    let beaten = r#"{"n": 2, "width": "2", "ref": "4/5"}"#;
    let run = Grader::new(&Stub::answering(P), &[beaten]).run();
    assert_eq!(run.value(), Some(1.25));

    let stub = Stub::answering(r#"{"circles": [["1/2", "1/2", "3/10"]]}"#);
    let run = Grader::new(&stub, &[r#"{"n": 1, "width": 1, "ref": "1/10"}"#]).run();
    assert_eq!(run.value(), Some(3.0));
}

#[test]
fn g3_circles_may_touch() {
    let stub = Stub::answering(r#"{"circles": [["1/4","1/4","1/4"], ["11/20","13/20","1/4"]]}"#);
    let run = Grader::new(&stub, &[r#"{"n": 2, "width": "1", "ref": "1/2"}"#]).run();
    assert_eq!(run.value(), Some(1.0));
}

#[test]
fn g4_there_is_no_tolerance() {
    for (x, kind) in [
        ("1.499999999999999999999999999999", "overlap"),
        ("1.500000000000000000000000000001", "outside"),
        ("1/2", "overlap"),
    ] {
        assert_fails(&with_second(&format!(r#"["{x}","1/2","1/2"]"#)), kind);
    }
}

#[test]
fn g5_radii_are_positive_and_circles_are_counted() {
    assert_fails(&with_second(r#"["3/2","1/2","0"]"#), "radius");
    assert_fails(&with_second(r#"["3/2","1/2","-1/2"]"#), "radius");
    let one = Stub::answering(r#"{"circles": [["1/2","1/2","1/2"]]}"#);
    assert_fails(&one, "circle_count");
    let three = with_second(r#"["3/2","1/2","1/2"], ["1","1/20","1/20"]"#);
    assert_fails(&three, "circle_count");
}

#[test]
fn g6_entries_are_exact_numbers() {
    let with_radius = |entry: &str| with_second(&format!(r#"["3/2","1/2",{entry}]"#));
    for entry in ["0.5", "1"] {
        assert_fails(&with_radius(entry), "float");
    }
    let too_long = format!("\"{}\"", "1".repeat(129));
    for entry in [r#""1/0""#, r#""5e-1""#, r#"" 1""#, "true", &too_long] {
        assert_fails(&with_radius(entry), "bad_number");
    }
}

#[test]
fn g7_an_output_has_one_shape() {
    assert_fails(&Stub::answering("null"), "null");
    assert_fails(&Stub::answering("[]"), "schema");
    assert_fails(&Stub::answering("{}"), "schema");
    assert_fails(&with_second(r#"["3/2","1/2"]"#), "schema");
}
