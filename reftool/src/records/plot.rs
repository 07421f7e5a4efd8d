//! `lead.svg`: how far each square is ahead of the published table, against n.

use std::cmp::Ordering;

use svg::node::element::{Circle, Line, Rectangle, Text};
use svg::{Document, Node};

pub const TITLE: &str = "Our sum less the best known sum of the unit square, as a part of that sum";
const LEFT: f64 = 70.0;
const WIDTH: f64 = 700.0;
/// The height of a lead of 0, and of a power of ten.
const MIDDLE: f64 = 210.0;
const DECADE: f64 = 32.0;
/// The vertical axis is linear within this, and logarithmic beyond.
const LINEAR_WITHIN: f64 = 1e-7;

fn x(n: usize) -> f64 {
    (LEFT + WIDTH * (n as f64).log10() / 4.0).round()
}

fn y(lead: f64) -> f64 {
    let decades = (1.0 + lead.abs() / LINEAR_WITHIN).log10().min(5.0);
    (MIDDLE - DECADE * decades.copysign(lead)).round()
}

/// Each point is n, its relative lead, and whether that is short, a tie or ahead.
pub fn leads(points: &[(usize, f64, Ordering)]) -> String {
    let mut page = Document::new()
        .set("viewBox", (0, 0, 800, 410))
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .add(
            Rectangle::new()
                .set("width", 800)
                .set("height", 410)
                .set("fill", "#fff"),
        )
        .add(Text::new(TITLE).set("x", LEFT).set("y", 24));
    let mut rule = |[x1, y1, x2, y2]: [f64; 4], label: Text| {
        let line = Line::new()
            .set("x1", x1)
            .set("y1", y1)
            .set("x2", x2)
            .set("y2", y2);
        page.append(line.set("stroke", "#ddd"));
        page.append(label);
    };
    for n in [1, 10, 100, 1000, 10_000] {
        let label = Text::new(format!("n = {n}")).set("text-anchor", "middle");
        rule(
            [x(n), y(1.0), x(n), y(-1.0)],
            label.set("x", x(n)).set("y", 392),
        );
    }
    for size in [1e-6, 1e-5, 1e-4, 1e-3] {
        for lead in [size, -size] {
            let label = Text::new(format!("{lead:+e}")).set("text-anchor", "end");
            let label = label.set("x", LEFT - 8.0).set("y", y(lead) + 4.0);
            rule([LEFT, y(lead), LEFT + WIDTH, y(lead)], label);
        }
    }
    for &(n, lead, standing) in points {
        let (height, colour) = match standing {
            Ordering::Less => (y(lead), "#c22a1e"),
            Ordering::Equal => (MIDDLE, "#5b6778"),
            Ordering::Greater => (y(lead), "#2f6db3"),
        };
        page.append(
            Circle::new()
                .set("cx", x(n))
                .set("cy", height)
                .set("r", 2)
                .set("fill", colour),
        );
    }
    format!("{page}\n")
}
