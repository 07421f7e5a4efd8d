//! The sum against the fuel spent.
//!
//! Both axes are logarithmic: fuel as a share of the run's budget, and the sum by its distance from
//! the reference. On a linear scale a good packer's whole search would be one flat line.

use super::Shown;
use store::run::InstanceRecord;

/// Ratios closer to 1 than this are drawn on a linear scale, so that the axis can pass through 1.
const LINEAR_WITHIN: f64 = 1e-6;
/// The powers of ten that may get a line on each side of the reference.
const DISTANCES: std::ops::RangeInclusive<i32> = -5..=0;
/// The fuel axis spans no more powers of ten than this.
const MOST_DECADES: f64 = 6.0;
/// The plot's margins, in the picture's units.
const LEFT: f64 = 62.0;
const RIGHT: f64 = 20.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 38.0;
const INSTANCE_SIZE: [f64; 2] = [340.0, 230.0];
const MEANS_SIZE: [f64; 2] = [350.0, 345.0];

pub struct Chart {
    pub width: f64,
    pub height: f64,
    /// The plot's left, right, top and bottom.
    pub edges: [f64; 4],
    pub fuel_ticks: Vec<Tick>,
    pub sum_ticks: Vec<Tick>,
    pub curves: Vec<Curve>,
}

pub struct Tick {
    pub at: f64,
    pub label: String,
    pub is_reference: bool,
}

pub struct Curve {
    /// Which run it belongs to, from 0.
    pub series: usize,
    pub path: String,
    pub end: [f64; 2],
}

/// Each change of a ratio, as `[share of the budget, ratio]`, and last the run's end.
type Steps = Vec<[f64; 2]>;

impl Chart {
    pub fn of_instance(runs: &[Shown], index: usize, reference: f64) -> Option<Self> {
        let steps = |&shown: &Shown| steps(shown, shown.items().get(index)?);
        let label =
            |ratio: f64, places: usize| format!("{:.*}", (places + 1).min(6), ratio * reference);
        Self::new(INSTANCE_SIZE, runs.iter().map(steps).collect(), label)
    }

    pub fn of_means(runs: &[Shown]) -> Option<Self> {
        let label = |ratio: f64, places: usize| {
            if ratio == 1.0 {
                "1".into()
            } else {
                format!("{ratio:.places$}")
            }
        };
        Self::new(
            MEANS_SIZE,
            runs.iter().map(|&shown| mean_steps(shown)).collect(),
            label,
        )
    }

    /// `label` gets a tick's ratio, and the decimals that tell it from 1.
    fn new(
        [width, height]: [f64; 2],
        series: Vec<Option<Steps>>,
        label: impl Fn(f64, usize) -> String,
    ) -> Option<Self> {
        let points = || series.iter().flatten().flatten();
        let first = points().map(|[share, _]| *share).reduce(f64::min)?;
        let decades = (-first.log10()).ceil().clamp(1.0, MOST_DECADES);
        let levels = || points().map(|[_, ratio]| level(*ratio));
        let low = levels().fold(level(0.999), f64::min).floor() - 0.2;
        let high = levels().fold(0.0, f64::max) + 0.3;

        let edges @ [left, right, top, bottom] = [LEFT, width - RIGHT, TOP, height - BOTTOM];
        let x = |share: f64| {
            tenths(right + (right - left) * (share.log10() / decades).clamp(-1.0, 0.0))
        };
        let y = |ratio: f64| tenths(bottom - (bottom - top) * (level(ratio) - low) / (high - low));
        let fuel_tick = |decade: i32| {
            let share = 10_f64.powi(-decade);
            let label = format!("{:.*}%", (decade - 2).max(0) as usize, 100.0 * share);
            Tick {
                at: x(share),
                label,
                is_reference: false,
            }
        };
        let marks = DISTANCES.flat_map(|power| {
            [-1.0, 1.0].map(|side| (1.0 + side * 10_f64.powi(power), -power as usize))
        });
        let marks = marks
            .chain([(1.0, 6)])
            .filter(|&(ratio, _)| (low..=high).contains(&level(ratio)));
        let sum_tick = |(ratio, places)| Tick {
            at: y(ratio),
            label: label(ratio, places),
            is_reference: ratio == 1.0,
        };
        let curve = |(series, steps): (usize, &Option<Steps>)| {
            let places = steps
                .as_ref()?
                .iter()
                .map(|&[share, ratio]| [x(share), y(ratio)]);
            Curve::new(series, places.collect())
        };
        Some(Self {
            width,
            height,
            edges,
            fuel_ticks: (0..=decades as i32)
                .step_by(if decades > 4.0 { 2 } else { 1 })
                .map(fuel_tick)
                .collect(),
            sum_ticks: marks.map(sum_tick).collect(),
            curves: series.iter().enumerate().filter_map(curve).collect(),
        })
    }
}

impl Curve {
    fn new(series: usize, mut places: Vec<[f64; 2]>) -> Option<Self> {
        places.dedup();
        let ([x, y], later) = places.split_first()?;
        let mut path = format!("M{x} {y}");
        path.extend(later.iter().map(|[x, y]| format!("H{x}V{y}")));
        Some(Self {
            series,
            path,
            end: *places.last()?,
        })
    }
}

fn tenths(length: f64) -> f64 {
    (10.0 * length).round() / 10.0
}

/// A ratio's signed distance from 1, in powers of ten.
fn level(ratio: f64) -> f64 {
    let distance = ratio - 1.0;
    (1.0 + distance.abs() / LINEAR_WITHIN)
        .log10()
        .copysign(distance)
}

fn steps(shown: Shown, item: &InstanceRecord) -> Option<Steps> {
    let budget = shown.run.record.as_ref()?.fuel_budget.max(1) as f64;
    let reference = exact::to_f64(&item.exact_reference().ok()?);
    let step = |fuel: u64, sum: f64| [fuel as f64 / budget, sum / reference];
    let last = item.trace.last()?;
    let lines = item.trace.iter().map(|point| step(point.fuel, point.sum));
    Some(
        lines
            .chain([step(item.fuel.unwrap_or(last.fuel), last.sum)])
            .collect(),
    )
}

/// The mean ratio, from the point at which every instance has a packing.
fn mean_steps(shown: Shown) -> Option<Steps> {
    shown.run.result.primary.value?;
    let each = shown.items().iter().map(|item| steps(shown, item));
    let each: Vec<Steps> = each.collect::<Option<_>>()?;
    let start = each.iter().map(|steps| steps[0][0]).reduce(f64::max)?;
    let mut changes: Steps = each.iter().map(|steps| steps[0]).collect();
    let pairs = each.iter().flat_map(|steps| steps.windows(2));
    changes.extend(pairs.map(|pair| [pair[1][0], pair[1][1] - pair[0][1]]));
    changes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut total = 0.0;
    let means = changes.iter().map(|&[share, change]| {
        total += change;
        [share, total / each.len() as f64]
    });
    let mut means: Steps = means.filter(|[share, _]| *share >= start).collect();
    // Of several changes at one point, only the last has counted them all.
    means.reverse();
    means.dedup_by_key(|[share, _]| *share);
    means.reverse();
    Some(means)
}
