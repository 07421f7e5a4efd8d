//! Mean shortfall against fuel, on logarithmic axes.

use host_worker::terms::BUDGET;
use svg::Document;
use svg::node::element::{Line, Polyline, Rectangle, Text};

use crate::measure::{Measured, Series, mean};
use crate::modules::Build;

const LEFT: f64 = 70.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;
/// The axes' ends, as powers of ten: the share of the budget, and the shortfall.
const LEAST_SHARE: i32 = -2;
const SHORTFALLS: (i32, i32) = (-7, 0);
const POINTS: i32 = 80;

fn x(power: f64) -> f64 {
    (LEFT + WIDTH * (1.0 - power / f64::from(LEAST_SHARE))).round()
}

fn y(power: f64) -> f64 {
    let (low, high) = (f64::from(SHORTFALLS.0), f64::from(SHORTFALLS.1));
    (TOP + HEIGHT * (high - power.max(low)) / (high - low)).round()
}

fn label(text: impl Into<String>, x: f64, y: f64, anchor: &str) -> Text {
    Text::new(text)
        .set("x", x)
        .set("y", y)
        .set("text-anchor", anchor)
}

fn rule((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> Line {
    Line::new()
        .set("x1", x1)
        .set("y1", y1)
        .set("x2", x2)
        .set("y2", y2)
        .set("stroke", "#ddd")
}

fn shortfall_at(run: &Measured, fuel: f64) -> f64 {
    let printed = run
        .progress
        .iter()
        .take_while(|&&(at, _)| at as f64 <= fuel);
    1.0 - printed.last().map_or(0.0, |&(_, sum)| sum) / run.reference
}

fn axes() -> Document {
    let mut page = Document::new()
        .set("viewBox", (0, 0, 740, 390))
        .set("font-family", "sans-serif")
        .set("font-size", 13);
    page = page.add(
        Rectangle::new()
            .set("width", "100%")
            .set("height", "100%")
            .set("fill", "white"),
    );
    for power in SHORTFALLS.0..=SHORTFALLS.1 {
        let y = y(power.into());
        page = page.add(rule((LEFT, y), (LEFT + WIDTH, y))).add(label(
            format!("1e{power}"),
            LEFT - 6.0,
            y + 4.0,
            "end",
        ));
    }
    for power in LEAST_SHARE..=0 {
        let (x, percent) = (x(power.into()), 100.0 * 10f64.powi(power));
        page = page.add(rule((x, TOP), (x, TOP + HEIGHT))).add(label(
            format!("{percent:.0}%"),
            x,
            TOP + HEIGHT + 18.0,
            "middle",
        ));
    }
    let upright = label("1 - mean ratio", -TOP - HEIGHT / 2.0, 18.0, "middle")
        .set("transform", "rotate(-90)");
    page.add(upright).add(label(
        "fuel burnt, as a share of the budget",
        LEFT + WIDTH / 2.0,
        TOP + HEIGHT + 40.0,
        "middle",
    ))
}

/// A curve for each build and set, from the lines of its whole-budget runs.
pub fn shortfall_against_fuel(all: &[Series]) -> String {
    let whole: Vec<&Series> = all.iter().filter(|series| series.divisor == 1).collect();
    let mut page = axes();
    for (rank, seeds) in whole
        .chunk_by(|a, b| (a.build, a.set) == (b.build, b.set))
        .enumerate()
    {
        let Series { build, set, .. } = seeds[0];
        let point = |step: i32| {
            let power = f64::from(LEAST_SHARE * (POINTS - step)) / f64::from(POINTS);
            let runs = seeds.iter().flat_map(|series| &series.runs);
            let shortfall =
                mean(runs.map(|run| shortfall_at(run, BUDGET as f64 * 10f64.powf(power))));
            (x(power), y(shortfall.max(0.0).log10()))
        };
        let colour = match build {
            Build::Shipped => "#0b62c4",
            Build::Scalar => "#c75b00",
            Build::Grid => "#666",
        };
        let curve = |points: Vec<(f64, f64)>| {
            let dashes = if *set == "squares" { "none" } else { "6 4" };
            let line = Polyline::new()
                .set("points", points)
                .set("fill", "none")
                .set("stroke-width", 2);
            line.set("stroke", colour).set("stroke-dasharray", dashes)
        };
        let (key_x, key_y) = (LEFT + WIDTH + 16.0, TOP + 10.0 + 22.0 * rank as f64);
        page = page
            .add(curve((0..=POINTS).map(point).collect()))
            .add(curve(vec![(key_x, key_y), (key_x + 28.0, key_y)]));
        page = page.add(label(
            format!("{build:?}, {set}"),
            key_x + 34.0,
            key_y + 4.0,
            "start",
        ));
    }
    format!("{page}\n")
}
