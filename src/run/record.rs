//! Joins the grader's verdict on an instance to what the sandbox saw of it.

use exact::{Instance, check_output, cut_decimal, parse_json, write_number};
use grader::{Fault, Graded};
use host_worker::{Line, Run};
use store::Entry;

use crate::packer::diagnosis::{with_depth, with_stderr};
use store::run::{FailureRecord, InstanceRecord, SUM_PLACES, TracePoint};

/// `run` is `None` if the request never reached the sandbox.
pub fn record(entry: &Entry, graded: &Graded, run: Option<&Run>) -> InstanceRecord {
    let score = graded.score.as_ref();
    let failure = score.err().map(|fault| FailureRecord {
        kind: fault.kind(),
        message: cause(fault, &entry.instance, graded, run),
        circles: graded.packing.as_ref().map(|packing| packing.to_circles()),
    });
    let lines = run.iter().flat_map(|run| &run.history);
    let wall_time = run.map_or(graded.elapsed, |run| run.wall_time);
    InstanceRecord {
        n: entry.instance.n(),
        width: write_number(entry.instance.width()),
        reference: write_number(&entry.reference),
        outcome: run.map_or("not_run", Run::outcome).to_owned(),
        failure,
        sum: score.ok().map(|score| cut_decimal(&score.sum, SUM_PLACES)),
        ratio: score.ok().map(|score| score.ratio),
        stderr: run.map(|run| run.stderr.clone()).unwrap_or_default(),
        fuel: run.and_then(|run| run.fuel_used),
        wall_ms: wall_time.as_micros() as f64 / 1e3,
        trace: lines
            .filter_map(|line| trace_point(&entry.instance, line))
            .collect(),
        reference_circles: entry.provenance.get("circles").cloned(),
    }
}

/// The wire says only `null` where the sandbox knows the cause.
fn cause(fault: &Fault, instance: &Instance, graded: &Graded, run: Option<&Run>) -> String {
    let cause = match run.map(|run| &run.result) {
        Some(Err(failure)) => failure.to_string(),
        _ => with_depth(fault, instance, graded.packing.as_ref()),
    };
    with_stderr(cause, run.map_or("", |run| &run.stderr))
}

/// Only a line that would have scored is a point.
fn trace_point(instance: &Instance, line: &Line) -> Option<TracePoint> {
    let packing = check_output(instance, &parse_json(&line.bytes).ok()?).ok()?;
    let sum = packing.to_floats().iter().map(|[_, _, r]| r).sum();
    let fuel = line.fuel;
    Some(TracePoint { fuel, sum })
}
