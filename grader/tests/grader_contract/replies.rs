//! G8 to G13: replies that fail before there is an output to check.

use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::command::{assert_fails, run};
use crate::stub::{MIB, P, Stub, chunked, outputs, padded, reply, reply_with, send, stay_silent};

fn with_body(body: impl AsRef<[u8]>) -> Stub {
    Stub::sending(reply(200, body))
}

fn with_unused_key(value: &str) -> Stub {
    with_body(format!(r#"{{"unused": {value}, "outputs": [{P}]}}"#))
}

#[test]
fn g8_a_reply_holds_one_output() {
    assert_fails(&with_body("[]"), "bad_shape");
    assert_fails(&with_body(r#"{"outputs": "x"}"#), "bad_shape");
    assert_fails(&with_body(outputs("")), "wrong_count");
    assert_fails(&with_body(outputs(&format!("{P}, {P}"))), "wrong_count");
}

#[test]
fn g9_a_reply_is_strict_json() {
    let body = outputs(P);
    let utf16: Vec<u8> = body.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_fails(&with_body(&body[..body.len() - 1]), "not_json");
    assert_fails(&with_body(utf16), "not_json");
    assert_fails(&with_body(format!("\u{feff}{body}")), "not_json");
    assert_fails(&with_body(b"{\"\xff\": 1}"), "not_json");
    assert_fails(&with_body("[".repeat(100_000)), "not_json");
    for value in ["NaN", "-Infinity", "1e999", &"9".repeat(400), r#""\ud800""#] {
        assert_fails(&with_unused_key(value), "not_json");
    }
    // The reply's own object is the first level.
    let nested = |levels: usize| with_unused_key(&("[".repeat(levels) + &"]".repeat(levels)));
    assert_eq!(run(&nested(126)).value(), Some(0.8));
    assert_fails(&nested(127), "not_json");
}

#[test]
fn a_string_is_never_read_as_more_json() {
    let wrap = |json: &str| json!({"$serde_json::private::RawValue": json}).to_string();
    assert_fails(&with_body(wrap(&outputs(P))), "bad_shape");
    assert_fails(&Stub::answering(&wrap(P)), "schema");
}

#[test]
fn g10_only_status_200_counts() {
    assert_fails(&Stub::sending(reply(201, outputs(P))), "http_201");
    assert_fails(&Stub::sending(reply(500, "")), "http_500");
    let redirect = Stub::sending(reply_with(302, "Location: /elsewhere\r\n", ""));
    assert_fails(&redirect, "http_302");
    assert_eq!(redirect.paths(), ["/healthz", "/run"]);
}

fn drip(stream: &mut TcpStream, bytes: &[u8]) {
    for &byte in bytes {
        if !send(stream, [byte]) {
            return;
        }
        thread::sleep(Duration::from_millis(500));
    }
}

#[test]
fn g11_arriving_bytes_do_not_extend_the_deadline() {
    let stubs = [
        Stub::ready(|_, stream| stay_silent(stream)),
        Stub::ready(|_, stream| drip(stream, &reply(200, outputs(P)))),
        Stub::ready(|_, stream| {
            send(stream, "HTTP/1.1 200 OK\r\n\r\n");
            drip(stream, outputs(P).as_bytes());
        }),
    ];
    thread::scope(|scope| {
        for stub in &stubs {
            scope.spawn(|| {
                let run = run(stub);
                assert_eq!(run.kinds(), &json!({"timeout": 1}));
                // Either drip would end well after half a minute.
                let total_ms = run.result["timings"]["total_ms"].as_f64().unwrap();
                assert!((8e3..30e3).contains(&total_ms), "{total_ms}");
            });
        }
    });
}

#[test]
fn g12_a_broken_exchange_is_a_connection_failure() {
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 20].to_vec();
    for bytes in [
        Vec::new(),
        b"this is not HTTP\r\n\r\n".into(),
        b"HTTP/1.1 200 OK\r\nContent-Le".into(),
        b"HTTP/1.1 200 OK\r\nContent-Length: soon\r\n\r\n{}".into(),
        cut(reply(200, outputs(P))),
        cut(reply(500, outputs(P))),
        cut(chunked(&outputs(P)).into()),
    ] {
        assert_fails(&Stub::sending(bytes), "connection");
    }
}

#[test]
fn headers_have_limits() {
    let with_headers = |lines: String| Stub::sending(reply_with(200, &lines, outputs(P)));
    // Content-Length is one more.
    let many = |count| with_headers("X: y\r\n".repeat(count));
    assert_eq!(run(&many(98)).value(), Some(0.8));
    assert_fails(&many(99), "connection");
    let long = |length: usize| with_headers(format!("X: {}\r\n", "y".repeat(length - 5)));
    assert_eq!(run(&long(64 << 10)).value(), Some(0.8));
    assert_fails(&long((64 << 10) + 1), "connection");
    assert_fails(&long(MIB), "connection");
}

#[test]
fn g13_reading_stops_past_one_mib() {
    assert_fails(&with_body(padded(MIB + 1)), "too_large");
    assert_fails(&Stub::sending(reply(500, padded(MIB + 1))), "too_large");

    let (sender, sent) = std::sync::mpsc::channel();
    let endless = Stub::ready(move |_, stream| {
        send(stream, "HTTP/1.1 200 OK\r\n\r\n");
        let blanks = vec![b' '; MIB];
        let mebibytes = (0..).take_while(|_| send(stream, &blanks)).count();
        sender.send(mebibytes).unwrap();
    });
    assert_fails(&endless, "too_large");
    // The grader can hold no more than it took, and socket buffers account for the rest.
    assert!(sent.recv().unwrap() < 64);
}
