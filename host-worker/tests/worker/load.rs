//! Many clients at once, some of which hang up.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::process::Process;

const REQUESTS: usize = 200;
const CLIENTS: usize = 16;
const DIFFERENT_ITEMS: usize = 25;

fn item(request: usize) -> Value {
    let index = request % DIFFERENT_ITEMS;
    json!({"n": 20 + 3 * index, "width": format!("{}/12", 12 + index % 13)})
}

#[test]
#[ignore = "needs the wasm target"]
fn load_changes_no_answer() {
    let packer = checkout::build(&harness::root().join(checkout::PACKER_FOLDER), &[]).unwrap();
    let worker = Process::start(&std::fs::read(packer).unwrap(), "0.002");
    let client = worker.client;
    let alone = (0..DIFFERENT_ITEMS).map(|index| client.output(item(index)));
    let alone: Vec<_> = alone.collect();
    assert!(alone.iter().all(|output| output["circles"].is_array()));
    #[cfg(target_os = "linux")]
    let before = worker.mebibytes("VmRSS");

    let take_turns = |first: usize| {
        for request in (first..REQUESTS).step_by(CLIENTS) {
            if request % 7 == 0 {
                let _abandoned = client.send_items(&[item(request)]);
                thread::sleep(Duration::from_millis(request as u64));
            } else {
                let output = client.output(item(request));
                assert_eq!(output, alone[request % DIFFERENT_ITEMS]);
            }
        }
    };
    thread::scope(|scope| {
        let start = |first| scope.spawn(move || take_turns(first));
        let clients: Vec<_> = (0..CLIENTS).map(start).collect();
        while !clients.iter().all(|client| client.is_finished()) {
            client.assert_healthy();
            thread::sleep(Duration::from_millis(20));
        }
    });

    #[cfg(target_os = "linux")]
    {
        let after = worker.mebibytes("VmRSS");
        assert!(after - before < 6.0, "{before} MiB, then {after} MiB");
    }
}
