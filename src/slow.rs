//! A local run waits for instances that the grader under compose would give up on.

use grader::REQUEST_LIMIT;
use store::run::{InstanceRecord, RunRecord};

pub fn is_slow(item: &InstanceRecord) -> bool {
    item.wall_ms > REQUEST_LIMIT.as_secs_f64() * 1e3
}

/// A warning for each such instance.
pub fn warnings(record: &RunRecord) -> impl Iterator<Item = String> {
    let slow = record.instances.iter().filter(|item| is_slow(item));
    slow.map(|item| {
        format!(
            "n = {}, W = {} took {:.1} s, over the {} s that the grader allows under compose",
            item.n,
            item.width,
            item.wall_ms / 1e3,
            REQUEST_LIMIT.as_secs(),
        )
    })
}
