//! Reads back the SVG that [`Format::Svg`](crate::Format::Svg) writes.

use svg::node::element::tag::Type;
use svg::parser::Event;

use super::cell::Cell;
use super::draft::Draft;
use super::error::{Result, refuse};
use super::keys::Role;
use super::{limits, prose};
use crate::write::EXACT_MARK;

pub(super) fn is_svg(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<svg")
}

pub(super) fn draft(text: &str) -> Result<Draft<'_>> {
    let (mut draft, mut is_closed) = (Draft::default(), false);
    for event in svg::read(text)? {
        match event {
            Event::Text(text) if text.starts_with(EXACT_MARK) => {
                for (role, name, value) in prose::facts_in(text) {
                    draft.facts.state(role, name, Cell::new(value, 0));
                }
            }
            Event::Tag("circle", Type::Empty | Type::Start, attributes) => {
                let text = |name| attributes.get(name).map(ToString::to_string);
                draft.rows.push(
                    ["cx", "cy", "r"].map(|name| Cell::new(text(name).unwrap_or_default(), 0)),
                );
                limits::CIRCLES.admit(draft.rows.len())?;
            }
            Event::Tag("svg", Type::End, _) => is_closed = true,
            Event::Error(_) => refuse!("the SVG is damaged"),
            _ => {}
        }
    }
    let size = draft
        .facts
        .get(Role::Width)
        .or(draft.facts.get(Role::Perimeter));
    if size.is_none() || draft.rows.is_empty() {
        refuse!("only an SVG that sumradii wrote keeps exact circles; give the numbers themselves");
    }
    if !is_closed {
        refuse!("the SVG is cut short");
    }
    draft.facts.state(Role::Frame, "", Cell::new("corner", 0));
    Ok(draft)
}
