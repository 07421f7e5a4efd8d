//! Damaged replies, and odd ones.

use grader::{Client, Fault, REQUEST_LIMIT, grade};
use store::InstanceSet;

use crate::command::{I, assert_fails, run};
use crate::stub::{P, Stub, chunked, outputs, reply, send};

#[test]
fn no_damaged_reply_breaks_the_grader_or_raises_the_score() {
    let mut replies = Vec::new();
    for good in [reply(200, outputs(P)), chunked(&outputs(P)).into()] {
        for index in 0..good.len() {
            replies.push(good[..index].to_vec());
            for &byte in b"\0\n \"-09f[\xff" {
                let mut changed = good.clone();
                changed[index] = byte;
                replies.push(changed);
            }
        }
    }
    let served = replies.clone();
    let stub = Stub::ready(move |index, stream| _ = send(stream, &served[index]));
    let client = Client::new(&stub.url).unwrap();
    let entry = &InstanceSet::parse(I.as_bytes()).unwrap().entries[0];
    let mut scored = 0;
    for reply in &replies {
        let reply = reply.escape_ascii();
        match grade(&client, entry, REQUEST_LIMIT).score {
            Ok(score) => {
                assert!(score.ratio <= 0.8, "{reply}");
                scored += 1;
            }
            Err(fault) => assert!(
                !matches!(fault, Fault::Timeout | Fault::CheckError),
                "{reply}"
            ),
        }
    }
    assert!((1..replies.len() / 2).contains(&scored), "{scored}");
}

/// Fuzzing found no crash, but did find these replies, which Python's `http.client` reads otherwise.
#[test]
fn unusual_framing_has_a_fixed_reading() {
    let good = String::from_utf8(reply(200, outputs(P))).unwrap();
    for before in ["\r\n", "HTTP/1.1 103 Early Hints\r\n\r\n"] {
        let stub = Stub::sending(format!("{before}{good}"));
        assert_eq!(run(&stub).value(), Some(0.8));
    }
    let chunks = chunked(&outputs(P));
    for bytes in [
        "HTTP/1.1 200".to_owned(),
        "HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nConte".to_owned(),
        good.replacen("\r\n", "\r\nno colon\r\n", 1),
        chunks.replace("HTTP/1.1", "HTTP/1.0"),
        chunks.replace("\r\n0\r\n", "\r\n0;a-long-chunk-extension\r\n"),
    ] {
        assert_fails(&Stub::sending(bytes), "connection");
    }
}
