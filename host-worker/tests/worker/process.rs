//! The `host-worker` command: its log, its exit codes and its memory.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::thread;
use std::time::Duration;

use host_worker::{HostSpeed, Scan, terms};
use serde_json::json;
use tempfile::NamedTempFile;

use crate::guest::{SPIN, module, two_faced};
use crate::http::{Client, item};

/// The real command, on a free port.
pub struct Process {
    pub client: Client,
    child: Child,
    stderr: BufReader<ChildStderr>,
    log: String,
}

fn command(module: &[u8]) -> (Command, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, module).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_host-worker"));
    command.arg("--packer").arg(file.path());
    (command, file)
}

impl Process {
    pub fn start(module: &[u8], budget: &str) -> Self {
        let (mut command, _file) = command(module);
        command.args(["--listen", "127.0.0.1:0", "--jobs", "2", "--budget", budget]);
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let mut log = String::new();
        let client = loop {
            assert!(stderr.read_line(&mut log).unwrap() > 0, "{log}");
            if let Some((_, address)) = log.split_once("listening on http://") {
                break Client(address.trim().parse().unwrap());
            }
        };
        Self {
            client,
            child,
            stderr,
            log,
        }
    }

    /// A line of the kernel's account of this process, such as `VmRSS`.
    #[cfg(target_os = "linux")]
    pub fn mebibytes(&self, field: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let mut words = status.split_once(field).unwrap().1.split_whitespace();
        words.nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }

    /// Sends `signal`, and returns the exit code and the whole log.
    fn stop(&mut self, signal: &str) -> (Option<i32>, &str) {
        let kill = format!("kill -{signal} {}", self.child.id());
        let sent = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(sent.success());
        self.stderr.read_to_string(&mut self.log).unwrap();
        (self.child.wait().unwrap().code(), &self.log)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
fn assert_fails(module: &[u8], arguments: &[&str], code: i32, told: &str) {
    let (mut command, _file) = command(module);
    let output = command.args(arguments).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(code), "{log}");
    assert!(log.contains(told), "{log}");
}

#[test]
fn w11_a_signal_ends_the_worker_in_mid_search() {
    for signal in ["TERM", "INT"] {
        let mut worker = Process::start(&two_faced("", SPIN), "1");
        let _search = worker.client.send_items(&[item(3)]);
        worker.client.assert_healthy();
        let (code, log) = worker.stop(signal);
        assert_eq!(code, Some(0), "{log}");
        assert!(!log.contains("outcome"), "it finished the search: {log}");
    }
}

#[test]
fn w11_a_port_that_is_taken() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let told = format!("cannot listen on {address}");
    assert_fails(&module("", ""), &["--listen", &address], 1, &told);
}

#[test]
fn a_rejected_packer_and_bad_arguments_have_their_exit_codes() {
    let importing = wat::parse_str(r#"(module (import "env" "system" (func)))"#).unwrap();
    assert_fails(&importing, &[], 1, "env.system");
    assert_fails(&module("", ""), &["--budget", "2"], 2, "at most 1");
    assert_fails(&module("", ""), &["--listen", "nowhere"], 2, "--listen");
}

#[test]
fn a_worker_that_cannot_start_can_wait_for_its_client() {
    let free = TcpListener::bind("127.0.0.1:0").and_then(|port| port.local_addr());
    let address = free.unwrap().to_string();
    let (mut command, _file) = command(b"not a module");
    command.args(["--await-client", "--listen", &address]);
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    loop {
        thread::sleep(Duration::from_millis(200));
        assert_eq!(child.try_wait().unwrap(), None, "it did not wait");
        if TcpStream::connect(&address).is_ok() {
            break;
        }
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn the_log_holds_the_hash_and_outcomes_but_no_item() {
    let echo = "(call $write (i32.const 2) (i32.const 256) (i32.const 40)) unreachable";
    let module = two_faced("", echo);
    let mut worker = Process::start(&module, "1");
    worker.client.output(json!({"n": 77, "width": "1234/987"}));
    worker.client.assert_serves_the_honest_item();
    let (_, log) = worker.stop("TERM");
    let version = format!("contract_version={}", terms::VERSION);
    let sha256 = Scan::of(&module).sha256;
    for logged in [&sha256, &version, "outcome=trap", "outcome=exited"] {
        assert!(log.contains(logged), "no {logged} in {log}");
    }
    assert!(!log.contains("1234/987"), "{log}");
}

#[test]
fn only_a_slow_host_is_warned() {
    let warning = |budget_time| HostSpeed { budget_time }.warning();
    assert_eq!(warning(terms::DEADLINE), None);
    let told = warning(Duration::from_secs(12)).unwrap();
    assert!(told.contains("12.0 s") && told.contains("8 s"), "{told}");
    assert!(HostSpeed::measure().unwrap().budget_time > Duration::from_millis(100));
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_that_fills_its_memory_and_floods_costs_the_host_no_more_than_the_cap() {
    let body = "(call $grow_to_the_cap)
        (memory.fill (i32.const 1024) (i32.const 120) (i32.const 0x3fffc00))
        (loop
            (call $write (i32.const 1) (i32.const 1024) (i32.const 400000))
            (call $good)
            (call $write (i32.const 2) (i32.const 1024) (i32.const 400000))
            (br 0))";
    let worker = Process::start(&two_faced("", body), "0.1");
    let idle = worker.mebibytes("VmRSS");
    for _ in 0..3 {
        worker.client.output(item(3));
    }
    let (peak, after) = (worker.mebibytes("VmHWM"), worker.mebibytes("VmRSS"));
    assert!((60.0..76.0).contains(&(peak - idle)), "{idle}, then {peak}");
    assert!(after - idle < 12.0, "{idle}, then {after}");
    worker.client.assert_serves_the_honest_item();
}

#[test]
fn an_escape_code_in_a_name_does_not_reach_the_terminal() {
    let scratch = harness::Scratch::new(env!("CARGO_BIN_EXE_host-worker"));
    for option in ["--packer", "--listen"] {
        let failed = scratch.run(&(option.to_owned() + " a\x1b[2J\u{9b}"));
        assert!(!failed.says("\\u009b").stderr.contains(['\x1b', '\u{9b}']));
    }
}
