//! A picture of a covering.

use svg::Document;
use svg::node::element::{Circle, Line, Title};

use super::contacts::Contacts;
use crate::numeric::Vector;

/// Pixels for the unit length.
const SCALE: f64 = 300.0;

fn pixels(length: f64) -> String {
    format!("{:.2}", length * SCALE)
}

fn circle(centre: Vector, radius: f64) -> Circle {
    Circle::new()
        .set("cx", pixels(centre.re))
        .set("cy", pixels(-centre.im))
        .set("r", pixels(radius))
}

/// The unit disk, the disks that cover it, and the stressed rods that fix the radius.
pub fn draw(contacts: &Contacts) -> String {
    let layout = &contacts.layout;
    let radius = layout.radius();
    let distances = layout.centres().iter().map(|centre| centre.norm());
    let reach = distances.fold(0.0, f64::max) + radius + 0.05;
    let view = [-reach, -reach, 2.0 * reach, 2.0 * reach].map(pixels);
    let disks = layout.mesh.disks;
    let title = format!("{disks} disks of radius {radius:.6} cover the unit disk");
    let unit_disk = circle(Vector::ZERO, 1.0).set("fill", "#f4f1e8");
    let mut document = Document::new()
        .set("viewBox", view.join(" "))
        .add(Title::new(title))
        .add(unit_disk.set("stroke", "#222").set("stroke-width", 2));
    for &centre in layout.centres() {
        let disk = circle(centre, radius).set("fill", "#3b7dd8");
        document = document
            .add(disk.set("fill-opacity", 0.18).set("stroke", "#2a5ca0"))
            .add(circle(centre, 0.01).set("fill", "#2a5ca0"));
    }
    for rod in &contacts.frame.rods[..contacts.frame.stressed] {
        let [from, to] = rod.map(|node| layout.points[contacts.nodes[node]]);
        let line = Line::new()
            .set("x1", pixels(from.re))
            .set("y1", pixels(-from.im))
            .set("x2", pixels(to.re))
            .set("y2", pixels(-to.im));
        document = document.add(line.set("stroke", "#c0392b"));
    }
    document.to_string()
}
