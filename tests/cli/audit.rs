//! `sumradii audit`.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::SUMRADII;
use crate::guests::{TWO_CIRCLES, checkout, opening_files, printing};
use harness::{Finished, Scratch};

fn audit(module: &[u8], options: &str) -> Finished {
    let arguments = format!("audit packer.wasm {options}");
    Scratch::new(SUMRADII)
        .write("packer.wasm", module)
        .run(&arguments)
}

#[test]
fn an_honest_module_is_described_and_accepted() {
    let module = printing(TWO_CIRCLES);
    let sha256 = hex::encode(Sha256::digest(&module));
    audit(&module, "")
        .exits(0)
        .prints(&sha256)
        .prints("writes stdout or stderr")
        .prints("verdict: accepted");
    let findings = audit(&module, "--json").exits(0).json();
    assert_eq!(findings["accepted"], true);
    assert_eq!(findings["build_code"], Value::Null);
    let found = &findings["module"];
    assert_eq!(found["sha256"], sha256);
    assert_eq!(found["features"], json!([]));
    assert_eq!(found["data_bytes"], TWO_CIRCLES.len() + 1);
    assert_eq!(found["limits"][0]["found"], module.len());
    assert_eq!(
        found["imports"][0]["name"],
        "wasi_snapshot_preview1.fd_write"
    );
}

#[test]
fn whatever_the_worker_rejects_is_refused() {
    let unfit = r#"(module (memory (export "memory") 0) (data (i32.const 0) "x") (func (export "_start")))"#;
    for (module, reason) in [
        (opening_files(), "path_open (there are no files)"),
        (wat::parse_str(unfit).unwrap(), "cannot be started"),
        (b"fn main() {}".to_vec(), "not a binary WebAssembly module"),
    ] {
        let text = audit(&module, "").exits(1);
        text.prints("verdict: refused").prints(reason);
        let findings = audit(&module, "--json").exits(1).json();
        assert_eq!(findings["accepted"], false);
        assert!(findings["reasons"][0].as_str().unwrap().contains(reason));
    }
}

#[test]
fn a_file_that_is_not_read_to_its_end_gets_no_hash() {
    let mut module = printing(TWO_CIRCLES);
    module.resize(host_worker::terms::MAX_MODULE + 1, 0);
    let findings = audit(&module, "--json").exits(1).json();
    assert_eq!(findings["module"]["sha256"], Value::Null);
}

#[test]
fn a_missing_file_is_bad_input() {
    let missing = Scratch::new(SUMRADII).run("audit nothing.wasm");
    missing.exits(2).says("nothing.wasm");
}

#[test]
#[ignore = "needs the wasm target"]
fn a_packer_that_uses_files_is_refused_by_its_import() {
    checkout(r#"println!("{:?}", std::fs::read("/eval/items.jsonl"));"#)
        .run("audit")
        .exits(1)
        .prints("path_open")
        .prints("build scripts and proc-macros: none");
}

#[test]
#[ignore = "needs the wasm target"]
fn all_that_the_standard_library_offers_a_packer_is_allowed() {
    let checkout = checkout(
        r#"let started = std::time::Instant::now();
        let mut counts = std::collections::HashMap::new();
        counts.insert(std::io::stdin().lines().count(), std::env::args().count());
        std::thread::sleep(std::time::Duration::from_millis(5));
        std::thread::yield_now();
        assert!(std::io::IsTerminal::is_terminal(&std::io::stdout()));
        eprintln!("{counts:?} {:?} {:?}", started.elapsed(), std::env::vars().count());"#,
    );
    let findings = checkout.run("audit --json").exits(0).json();
    let imports = findings["module"]["imports"].as_array().unwrap();
    let names: Vec<_> = imports.iter().map(|import| &import["name"]).collect();
    for name in ["poll_oneoff", "random_get", "fd_fdstat_get", "sched_yield"] {
        assert!(names.contains(&&json!(format!("wasi_snapshot_preview1.{name}"))));
    }
}

#[test]
fn unknown_build_code_is_refused_and_never_run() {
    let leaves_a_mark = r#"fn main() { std::fs::write("mark", "").unwrap(); }"#;
    let scripted = checkout("");
    scripted.write("packer-wasm/build.rs", leaves_a_mark);
    let text = scripted.run("audit").exits(1);
    text.prints("packer-wasm v0.0.0 (build script)");
    assert!(!scripted.path("packer-wasm/mark").exists());

    // A local crate gains nothing from the name of a known one.
    let borrowed = checkout("");
    let manifest = borrowed.read("packer-wasm/Cargo.toml") + "[dependencies]\nquote.path = \"q\"\n";
    let macros = "[package]\nname = \"quote\"\nedition = \"2024\"\n[lib]\nproc-macro = true\n";
    borrowed
        .write("packer-wasm/Cargo.toml", manifest)
        .write("packer-wasm/q/Cargo.toml", macros)
        .write("packer-wasm/q/src/lib.rs", "");
    let text = borrowed.run("audit").exits(1);
    text.prints("quote v0.0.0 (proc-macro)");

    let wrapped = checkout("");
    let wrapper = "build.rustc-wrapper = \"no-such-program\"";
    wrapped.write("packer-wasm/.cargo/config.toml", wrapper);
    wrapped.run("audit").exits(1).prints(".cargo/config.toml");
}

#[test]
fn this_checkout_is_accepted_with_its_build_code_listed() {
    let mut command = Scratch::new(SUMRADII).command("audit --json");
    let output = command.current_dir(harness::root()).output().unwrap();
    let findings = Finished::from(output).exits(0).json();
    let build_code = findings["build_code"].as_array().unwrap();
    for kind in ["build script", "proc-macro"] {
        assert!(build_code.iter().any(|code| code["kind"] == kind));
    }
    let features = findings["module"]["features"].as_array().unwrap();
    assert!(features.contains(&json!("simd128")));
}
