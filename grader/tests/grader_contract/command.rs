//! Runs the real command in a fresh folder, and holds every result to the contract's shape.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{SystemTime, UNIX_EPOCH};

use harness::Scratch;
use serde_json::{Value, json};

use crate::stub::Stub;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");
/// The example instance.
pub const I: &str = r#"{"n": 2, "width": "2", "ref": "5/4", "provenance": {"source": "example"}}"#;

pub struct Grader {
    pub command: Command,
    pub items: PathBuf,
    pub out: PathBuf,
    _folder: Scratch,
}

impl Grader {
    pub fn new(stub: &Stub, items: &[&str]) -> Self {
        let folder = Scratch::new(GRADER);
        folder.write("items.jsonl", items.join("\n"));
        let mut command = folder.command("--items items.jsonl --out out");
        command.env_clear().env("WORKER_URL", &stub.url);
        Self {
            command,
            items: folder.path("items.jsonl"),
            out: folder.path("out"),
            _folder: folder,
        }
    }

    pub fn env(mut self, name: &str, value: impl ToString) -> Self {
        self.command.env(name, value.to_string());
        self
    }

    pub fn run(&mut self) -> Run {
        let output = self.command.output().unwrap();
        self.finish(output)
    }

    pub fn finish(&self, output: Output) -> Run {
        assert_eq!(output.status.code(), Some(0), "{output:?}");
        let read = |name: &str| {
            let path = self.out.join(name);
            let text = fs::read_to_string(&path).ok()?;
            assert_eq!(path.metadata().unwrap().permissions().mode(), 0o100_644);
            Some(serde_json::from_str::<Value>(&text).unwrap())
        };
        let run = Run {
            result: read("result.json").unwrap(),
            scores: read("items.json"),
            view: read("view.json"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        let files = 1 + run.scores.iter().chain(&run.view).count();
        assert_eq!(fs::read_dir(&self.out).unwrap().count(), files);
        run.assert_well_formed();
        run
    }
}

#[derive(Debug)]
pub struct Run {
    pub result: Value,
    pub scores: Option<Value>,
    pub view: Option<Value>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn value(&self) -> Option<f64> {
        self.result["primary"]["value"].as_f64()
    }

    pub fn kinds(&self) -> &Value {
        &self.result["failure_kinds"]
    }

    fn assert_well_formed(&self) {
        let result = &self.result;
        assert_eq!(result["schema"].as_u64(), Some(1));
        let primary = json!({"name": "mean_ratio", "value": self.value()});
        assert_eq!(result["primary"], primary);
        assert_eq!(result.get("public"), Some(&Value::Null));
        assert_eq!(result["grader_version"], "sumradii-1");
        let kinds = self.kinds().as_object().unwrap().values();
        let failures: u64 = kinds.map(|count| count.as_u64().unwrap()).sum();
        assert_eq!(result["failures"], failures);
        assert!(failures <= result["n_items"].as_u64().unwrap());
        let mut timings = result["timings"].as_object().unwrap().values();
        assert!(timings.all(|time| time.as_f64().unwrap() >= 0.0));
        assert_eq!(self.scores.is_some(), self.value().is_some());
        if self.value().is_none() {
            assert_eq!(result["secondary"], json!({}));
            assert!(!self.stdout.contains("METRIC"));
        }
    }
}

/// Grades the example instance.
pub fn run(stub: &Stub) -> Run {
    Grader::new(stub, &[I]).run()
}

#[track_caller]
pub fn assert_fails(stub: &Stub, kind: &str) {
    assert_eq!(run(stub).kinds(), &json!({kind: 1}));
}

pub fn unix_now() -> f64 {
    let now = SystemTime::now().duration_since(UNIX_EPOCH);
    now.unwrap().as_secs_f64()
}
