//! The worker's conformance cases W1 to W10, and its queue. W11 is in process.rs.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use exact::{Instance, check_output};
use host_worker::{ServerOptions, terms};
use serde_json::{Value, json};

use crate::guest::{FUEL, GOOD, SPIN, module, two_faced};
use crate::http::{Client, PATIENCE, Reply, Worker, item};

const GRADER_REQUEST: &[u8] = b"POST /run HTTP/1.1\r\nHost: worker:8080\r\nConnection: close\r\n\
    Content-Length: 38\r\nContent-Type: application/json\r\n\r\n\
    {\"items\": [{\"n\": 26, \"width\": \"3/2\"}]}";
const MIB: usize = 1 << 20;

fn packing_worker() -> Worker {
    Worker::start(harness::GRID, terms::BUDGET / 200)
}

fn honest_worker() -> Worker {
    Worker::start(&module("", "(call $good)"), FUEL)
}

/// On any item but the honest one, this worker searches until the client hangs up.
fn endless_worker(queue: usize) -> Worker {
    let options = ServerOptions {
        fuel: u64::MAX >> 2,
        backstop: 2 * PATIENCE,
        queue,
        ..ServerOptions::default()
    };
    Worker::with_options(&two_faced("", SPIN), options)
}

/// Returns the connection of an endless search that the worker has admitted.
fn occupy(worker: &Worker) -> TcpStream {
    let connection = worker.client.send_items(&[item(2), item(3)]);
    assert_eq!(worker.next_run().outcome(), "exited");
    connection
}

#[track_caller]
fn assert_feasible(item: &Value, output: &Value) {
    check_output(&Instance::from_json(item).unwrap(), output).unwrap();
}

#[test]
fn w1_health_answers_idle_and_during_a_search() {
    let worker = endless_worker(0);
    worker.client.assert_healthy();
    let _search = occupy(&worker);
    (0..20).for_each(|_| worker.client.assert_healthy());
    assert!(worker.runs.try_recv().is_err(), "the search has ended");
}

#[test]
fn w2_the_graders_request_whole_or_in_pieces() {
    let worker = packing_worker();
    let [whole, in_pieces] = [GRADER_REQUEST.len(), 3].map(|size| {
        let mut stream = worker.client.connect();
        for piece in GRADER_REQUEST.chunks(size) {
            stream.write_all(piece).unwrap();
            thread::sleep(Duration::from_millis(2));
        }
        Reply::read(stream).json()
    });
    assert_eq!(whole, in_pieces);
    assert_eq!(whole["outputs"].as_array().unwrap().len(), 1);
    assert_feasible(&json!({"n": 26, "width": "3/2"}), &whole["outputs"][0]);
}

#[test]
fn w3_every_size_and_spelling_of_width() {
    let worker = packing_worker();
    for n in [1, 20, 26, 100] {
        for width in json!(["1", 1, "13/12", "1.5", "2"]).as_array().unwrap() {
            let item = json!({"n": n, "width": width});
            assert_feasible(&item, &worker.client.output(item.clone()));
        }
    }
}

#[test]
fn w4_an_output_depends_on_its_item_alone() {
    let ask = |client: Client, width: &str| {
        Reply::read(client.send_items(&[json!({"n": 26, "width": width})])).body
    };
    let (worker, restarted) = (packing_worker(), packing_worker());
    let client = worker.client;
    let first = ask(client, "3/2");
    assert!(first.contains("circles"));
    assert_eq!(ask(client, "3/2"), first);
    client.outputs(&[item(30), item(7)]);
    thread::scope(|scope| {
        for width in ["3/2", "6/4", "1.50"] {
            scope.spawn(|| assert_eq!(ask(client, width), first));
        }
    });
    assert_eq!(ask(restarted.client, "3/2"), first);
}

#[test]
fn w5_no_items_and_a_bad_item_among_good_ones() {
    let worker = honest_worker();
    assert!(worker.client.outputs(&[]).is_empty());
    let good: Value = GOOD.parse().unwrap();
    let outputs = worker.client.outputs(&[item(2), item(0), item(2)]);
    assert_eq!(outputs, [good.clone(), Value::Null, good]);
}

#[test]
fn w6_bad_items_get_null_without_a_search() {
    let worker = honest_worker();
    let items = json!([
        {"n": 0, "width": "1"}, {"n": -1, "width": "1"}, {"n": 2.5, "width": "1"},
        {"n": "26", "width": "1"}, {"n": 1_000_000_000, "width": "1"}, {"n": 1001, "width": "1"},
        {"n": 2, "width": "0"}, {"n": 2, "width": "1/0"}, {"n": 2, "width": 1.5},
        {"n": 2, "width": "21"}, {"n": 2, "width": "1/21"}, {"n": 2}, 7,
    ]);
    let items = items.as_array().unwrap();
    assert_eq!(worker.client.outputs(items), vec![Value::Null; items.len()]);
    assert!(worker.runs.try_recv().is_err());
}

#[test]
fn w7_bad_bodies_get_400() {
    let worker = honest_worker();
    for body in ["{", "[]", r#"{"items": 3}"#, "", &"[".repeat(100_000)] {
        assert_eq!(worker.client.request("POST /run", body).status, 400);
        worker.client.assert_serves_the_honest_item();
    }
}

#[test]
fn w7_bad_heads_get_a_json_reply() {
    let worker = honest_worker();
    let with_headers = |headers: &str| format!("POST /run HTTP/1.1\r\n{headers}\r\n");
    for (request, status) in [
        ("hello\r\n\r\n".to_owned(), 400),
        ("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".to_owned(), 400),
        (with_headers("no colon\r\n"), 400),
        (with_headers("Content-Length: many\r\n"), 400),
        (
            with_headers("Transfer-Encoding: chunked\r\n") + "zz\r\n",
            400,
        ),
        (with_headers(&"A: b\r\n".repeat(101)), 431),
        (with_headers(&format!("A: {}\r\n", "b".repeat(MIB))), 431),
    ] {
        let mut stream = worker.client.connect();
        stream.write_all(request.as_bytes()).unwrap();
        assert_eq!(Reply::read(stream).status, status, "{request:.60}");
    }
    worker.client.assert_serves_the_honest_item();
}

#[test]
fn w8_limits_paths_and_methods() {
    let worker = honest_worker();
    let client = worker.client;
    let padded = |length: usize| format!(r#"{{"items":[],"pad":"{}"}}"#, " ".repeat(length - 21));
    assert_eq!(client.request("POST /run", &padded(MIB)).status, 200);
    assert_eq!(client.request("POST /run", &padded(MIB + 1)).status, 413);
    let too_many = client.send_items(&vec![item(2); 129]);
    assert_eq!(Reply::read(too_many).status, 413);
    assert!(worker.runs.try_recv().is_err());
    assert_eq!(client.outputs(&vec![item(2); 128]).len(), 128);
    assert_eq!(client.request("GET /nope", "").status, 404);
    let wrong_method = client.request("GET /run", "");
    assert_eq!(wrong_method.status, 405);
    assert!(wrong_method.head.contains("allow: post\r\n"));
}

#[test]
fn w8_a_reply_never_passes_its_limit() {
    let long_line = "(call $dump (i32.const 0) (i32.const 6000))";
    let worker = Worker::start(&module("", long_line), FUEL);
    let status = |count| Reply::read(worker.client.send_items(&vec![item(2); count])).status;
    assert_eq!([status(87), status(88)], [200, 413]);
}

#[test]
fn w9_a_packer_that_traps_or_loops() {
    for body in ["unreachable", SPIN] {
        let worker = Worker::start(&two_faced("", body), FUEL);
        let outputs = worker.client.outputs(&[item(3), item(2)]);
        assert_eq!(outputs, [Value::Null, GOOD.parse().unwrap()]);
    }
}

#[test]
fn w10_a_hang_up_stops_the_search() {
    let worker = endless_worker(1);
    let search = occupy(&worker);
    thread::sleep(Duration::from_millis(200));
    drop(search);
    // The worker has one core, which the endless search would keep.
    worker.client.assert_serves_the_honest_item();
}

#[test]
fn w10_a_half_close_counts_as_a_hang_up() {
    let worker = endless_worker(1);
    let mut search = occupy(&worker);
    search.shutdown(Shutdown::Write).unwrap();
    assert_eq!(search.read(&mut [0]).unwrap(), 0);
    worker.client.assert_serves_the_honest_item();
}

#[test]
fn w10_a_stalled_request_holds_nobody_up_and_is_closed() {
    let worker = honest_worker();
    let started = Instant::now();
    let stalled = [0, 30, GRADER_REQUEST.len() - 1].map(|sent| {
        let mut stream = worker.client.connect();
        stream.write_all(&GRADER_REQUEST[..sent]).unwrap();
        stream
    });
    worker.client.assert_serves_the_honest_item();
    for mut stream in stalled {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
    assert!(started.elapsed() >= Duration::from_secs(10));
}

#[test]
fn past_its_queue_the_worker_refuses_at_once() {
    const QUEUE: usize = 3;
    let worker = endless_worker(QUEUE);
    // `occupy` frees the core between its two items. One thread serves every connection, so a
    // lone endless item has the core by the time that a later request is answered.
    let search = worker.client.send_items(&[item(3)]);
    worker.client.assert_healthy();
    // Until the endless search is dropped, the only reply that can come is a refusal.
    let (sender, statuses) = std::sync::mpsc::channel();
    for _ in 0..QUEUE + 2 {
        let (stream, sender) = (worker.client.send_items(&[item(2)]), sender.clone());
        thread::spawn(move || sender.send(Reply::read(stream).status));
    }
    let next = |()| statuses.recv_timeout(PATIENCE).unwrap();
    assert_eq!([(); 2].map(next), [503; 2]);
    worker.client.assert_healthy();
    drop(search);
    assert_eq!([(); QUEUE].map(next), [200; QUEUE]);
}
