//! Every reply that is one cut or one changed byte away from a good one.

use grader::{Client, Fault, InstanceSet, REQUEST_LIMIT, grade};

use crate::harness::I;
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
