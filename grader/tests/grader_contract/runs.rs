//! G14 to G24, less the view: whole runs, the environment and the files.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;

use serde_json::{Value, json};

use crate::command::{Grader, I, run, unix_now};
use crate::stub::{P, Stub, outputs, reply, reply_with, send, stay_silent};

#[test]
fn g14_one_failure_makes_the_run_invalid_and_leaves_no_older_scores() {
    let stub = Stub::ready(|index, stream| {
        send(
            stream,
            reply(200, outputs(if index == 4 { "null" } else { P })),
        );
    });
    let items = [2, 4, 3].map(|width| format!(r#"{{"n": 2, "width": {width}, "ref": "1"}}"#));
    let mut grader = Grader::new(&stub, &items.each_ref().map(String::as_str));
    assert_eq!(grader.run().value(), Some(1.0));

    let run = grader.run();
    assert_eq!((run.value(), &run.scores), (None, &None));
    assert_eq!(run.kinds(), &json!({"null": 1}));
    let lines = "ASI valid=false\nASI n_items=3\nASI failures=1\nASI grader_version=sumradii-1\n\
                 ASI failures.null=1\nASI timings.total_ms=";
    assert!(run.stdout.starts_with(lines), "{}", run.stdout);
    let requests = stub.requests();
    let widths = requests[5..]
        .iter()
        .map(|request| request.json()["items"][0]["width"].take());
    assert_eq!(widths.collect::<Value>(), json!(["2", "4", "3"]));
}

#[test]
fn g15_probes_go_on_until_the_worker_is_ready() {
    let stub = Stub::new(|path, index, stream| {
        let bytes = match (path, index) {
            ("/healthz", 0) => b"garbage".into(),
            ("/healthz", 1) => reply(503, ""),
            ("/healthz", _) => reply(200, [b'x'; 4096]),
            _ => reply(200, outputs(P)),
        };
        send(stream, bytes);
    });
    let run = run(&stub);
    assert_eq!(run.value(), Some(0.8));
    assert_eq!(stub.paths(), ["/healthz", "/healthz", "/healthz", "/run"]);
    assert!(run.result["timings"]["startup_s"].as_f64().unwrap() >= 0.4);
}

#[test]
fn g16_a_worker_that_is_never_ready_fails_every_instance() {
    let always = |bytes: Vec<u8>| Stub::new(move |_, _, stream| _ = send(stream, &bytes));
    for stub in [
        always(reply(201, "")),
        always(reply_with(302, "Location: /elsewhere\r\n", "")),
        always(reply(200, [b'x'; 4097])),
        Stub::new(|_, _, stream| stay_silent(stream)),
    ] {
        let grader = Grader::new(&stub, &[I, I]);
        let run = grader.env("AR_STARTUP_TIMEOUT_S", "1.0").run();
        assert_eq!(run.kinds(), &json!({"worker_not_ready": 2}));
        assert_eq!(run.result["timings"], json!({}));
        let waited = run
            .stderr
            .strip_prefix("arh_grader: worker not ready after ");
        let waited = waited
            .unwrap()
            .strip_suffix(" s (limit 1 s)\nrun invalid: worker_not_ready\n");
        let (whole, decimals) = waited.unwrap().split_once('.').unwrap();
        assert!(whole != "0" && decimals.len() == 3, "{}", run.stderr);
        assert!(stub.paths().iter().all(|path| path == "/healthz"));
    }
}

#[test]
fn g17_a_bad_variable_is_named_before_any_request() {
    let stub = Stub::answering(P);
    let mut unset = Grader::new(&stub, &[I]);
    unset.command.env_remove("WORKER_URL");
    assert_eq!(unset.run().kinds(), &json!({"grader_error": 1}));
    for (name, value) in [
        ("WORKER_URL", &*stub.url.replace("http", "https")),
        ("WORKER_URL", &stub.url.replace("http://", "")),
        ("WORKER_URL", &format!("{}?query", stub.url)),
        ("WORKER_URL", "http://"),
        ("AR_STARTUP_TIMEOUT_S", "0"),
        ("AR_STARTUP_TIMEOUT_S", "nan"),
        ("AR_STARTUP_TIMEOUT_S", "soon"),
        ("AR_RUN_DEADLINE", "inf"),
        ("AR_WORKER_STARTED_AT", "today"),
    ] {
        let run = Grader::new(&stub, &[I]).env(name, value).run();
        assert_eq!(run.kinds(), &json!({"grader_error": 1}), "{value}");
        assert!(run.stderr.starts_with(name), "{}", run.stderr);
        assert!(run.stderr.ends_with("\nrun invalid: grader_error\n"));
    }
    assert!(stub.requests().is_empty());
    assert!(grader::Client::new("http://127.0.0.1:99999").is_err());
}

#[test]
fn variables_may_be_empty_or_extreme() {
    let stub = Stub::answering(P);
    for value in ["", "1e300"] {
        let run = Grader::new(&stub, &[I])
            .env("WORKER_URL", format!("{}/base//", stub.url))
            .env("AR_SEED", "")
            .env("AR_STARTUP_TIMEOUT_S", value)
            .env("AR_RUN_DEADLINE", value)
            .env("AR_WORKER_STARTED_AT", value)
            .run();
        assert!(run.stdout.starts_with("METRIC mean_ratio=0.8\n"), "{run:?}");
    }
    assert_eq!(stub.paths()[..2], ["/base/healthz", "/base/run"]);

    let grader = Grader::new(&stub, &[I]);
    let run = grader.env("AR_WORKER_STARTED_AT", unix_now() - 500.0).run();
    assert!(run.result["timings"]["startup_s"].as_f64().unwrap() >= 500.0);
}

#[test]
fn g18_the_whole_set_is_checked_before_any_request() {
    let stub = Stub::answering(P);
    let missing = Grader::new(&stub, &[I]);
    fs::remove_file(&missing.items).unwrap();
    let zero = Grader::new(&stub, &[I, r#"{"n": 2, "width": "2", "ref": "0"}"#]);
    for (mut grader, cause) in [
        (missing, "No such file"),
        (Grader::new(&stub, &[]), "no instance"),
        (zero, "line 2: `ref`"),
    ] {
        let run = grader.run();
        assert_eq!(run.kinds(), &json!({"invalid_set": 0}));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.stderr.ends_with("\nrun invalid: invalid_set\n"));
    }
    assert!(stub.requests().is_empty());
}

#[test]
fn g19_proxies_are_ignored() {
    let proxy = Stub::answering("null");
    let mut grader = Grader::new(&Stub::answering(P), &[I]);
    for name in ["http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"] {
        grader = grader.env(name, &proxy.url);
    }
    assert_eq!(grader.run().value(), Some(0.8));
    assert!(proxy.requests().is_empty());
}

#[test]
fn g20_a_platform_run_gives_nothing_away() {
    let stub = Stub::ready(|index, stream| {
        let replies = [
            reply(200, outputs(P)),
            reply(500, "MARKER"),
            reply(200, outputs(r#"{"circles": [["MARKER", "1", "1"]]}"#)),
            b"MARKER".into(),
        ];
        send(stream, &replies[index]);
    });
    let grader = Grader::new(&stub, &[I; 4]).env("AR_SEED", "SECRET");
    let run = grader.env("AR_VIEW", 1).run();
    let kinds = json!({"http_500": 1, "bad_number": 1, "connection": 1});
    assert_eq!(run.kinds(), &kinds);
    assert_eq!((run.stdout.as_str(), &run.view), ("", &None));
    let everything = format!("{run:?} {:?}", stub.requests());
    assert!(!everything.contains("MARKER") && !everything.contains("SECRET"));
}

#[test]
fn g22_a_result_is_written_before_the_deadline() {
    let stub = Stub::ready(|index, stream| match index {
        0 => _ = send(stream, reply(200, outputs(P))),
        _ => stay_silent(stream),
    });
    let deadline = unix_now() + 4.0;
    let grader = Grader::new(&stub, &[I; 3]);
    let run = grader.env("AR_RUN_DEADLINE", deadline).run();
    assert!(unix_now() < deadline);
    assert_eq!(run.kinds(), &json!({"run_deadline": 2}));

    let never_ready = Stub::new(|_, _, stream| stay_silent(stream));
    let grader = Grader::new(&never_ready, &[I; 3]);
    let run = grader.env("AR_RUN_DEADLINE", unix_now()).run();
    assert_eq!(run.kinds(), &json!({"run_deadline": 3}));
}

#[test]
fn g23_the_rarest_kinds_are_added_up() {
    let stub = Stub::ready(|index, stream| {
        send(stream, reply(400 + index.min(39) as u16, ""));
    });
    let run = Grader::new(&stub, &[I; 40]).run();
    let mut kinds: Value = (400..431).map(|code| (format!("http_{code}"), 1)).collect();
    kinds["other"] = 9.into();
    assert_eq!(run.kinds(), &kinds);

    let stub = Stub::ready(|index, stream| {
        send(stream, reply(400 + index.min(39) as u16, ""));
    });
    let run = Grader::new(&stub, &[I; 42]).run();
    assert_eq!(run.kinds()["http_439"], 3);
    assert_eq!(run.kinds()["other"], 9);
}

// Permissions would not stop root, so these tests put a file or a folder in the way.
#[test]
fn g24_a_folder_that_cannot_be_made_fails_before_any_request() {
    let stub = Stub::answering(P);
    let mut grader = Grader::new(&stub, &[I]);
    fs::write(&grader.out, "a file").unwrap();
    let output = grader.command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("File exists"));
    assert!(output.stdout.is_empty() && stub.requests().is_empty());
}

#[test]
fn g24_a_result_that_cannot_be_written_leaves_no_partial_file() {
    let mut grader = Grader::new(&Stub::answering(P), &[I]);
    let obstacle = grader.out.join("result.json");
    let stub = Stub::ready(move |_, stream| {
        fs::create_dir(&obstacle).unwrap();
        send(stream, reply(200, outputs(P)));
    });
    let output = grader
        .command
        .env("WORKER_URL", &stub.url)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("it is left alone"));
    assert_eq!(fs::read_dir(&grader.out).unwrap().count(), 1);
}

#[test]
fn bad_arguments_exit_2() {
    let mut grader = Grader::new(&Stub::answering(P), &[I]);
    let output = grader.command.arg("--nope").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn sigterm_writes_an_invalid_result_without_waiting_for_the_worker() {
    let (sender, requested) = channel();
    let stub = Stub::ready(move |_, stream| {
        sender.send(()).unwrap();
        stay_silent(stream);
    });
    let mut grader = Grader::new(&stub, &[I, I]);
    let command = grader.command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    requested.recv().unwrap();
    let kill = format!("kill -TERM {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let run = grader.finish(child.wait_with_output().unwrap());
    assert_eq!(run.kinds(), &json!({"stopped": 2}));
    assert_eq!(run.stderr, "run invalid: stopped\n");
    assert_eq!(stub.paths(), ["/healthz", "/run"]);
}
