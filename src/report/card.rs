//! One instance: each run's packing beside the reference, and how the sum grew.

use drawing::Drawing;
use exact::{Packing, Rectangle, cut_decimal, survey, to_f64};
use serde_json::Value;

use super::chart::Chart;
use super::figures::{PLACES, TIE, name, ratio_text, sum_text};
use super::orientation::facing;
use super::{Shown, recorded};
use crate::packer::diagnosis::without_stderr;
use store::run::{FailureRecord, InstanceRecord};

/// How many of a failed packing's violations are listed.
const LISTED: usize = 3;

pub struct Card {
    pub number: usize,
    pub name: String,
    pub pictures: Vec<Picture>,
    pub chart: Option<Chart>,
    pub failure: Option<Failure>,
    pub stderr: String,
}

pub struct Picture {
    /// The class that gives its colours.
    pub series: String,
    pub label: &'static str,
    /// The SVG, or why there is none.
    pub svg: Result<String, &'static str>,
    pub sum: String,
    pub detail: String,
}

pub struct Failure {
    pub kind: String,
    pub message: String,
    pub violations: Vec<String>,
}

pub fn cards(runs: &[Shown]) -> anyhow::Result<Vec<Card>> {
    let packings = runs.iter().map(|shown| shown.run.packings());
    let packings: Vec<_> = packings.collect::<Result<_, _>>()?;
    let items = (0..).map_while(|index| Some((index, recorded(runs, index)?)));
    let card = |(index, item): (usize, &InstanceRecord)| {
        let rectangle = Rectangle::of(&exact::Instance::new(
            item.n,
            exact::parse_number(&item.width)?,
        )?);
        let mut card = Card {
            number: index + 1,
            name: name(item),
            pictures: Vec::new(),
            chart: Chart::of_instance(runs, index, to_f64(&item.exact_reference()?)),
            failure: None,
            stderr: if runs.len() == 1 {
                item.stderr.trim().to_owned()
            } else {
                String::new()
            },
        };
        for (series, (shown, packings)) in runs.iter().zip(&packings).enumerate() {
            let own = shown.items().get(index);
            let svg = match (
                own.and_then(|item| item.failure.as_ref()),
                packings.get(index),
            ) {
                (Some(failure), _) => card.explain(&rectangle, failure),
                (None, Some(Some(packing))) => Ok(Drawing::new(&rectangle, packing).to_string()),
                (None, _) => Err("This run kept no packings."),
            };
            card.pictures.push(Picture {
                series: format!("run{series}"),
                label: shown.label,
                svg,
                sum: sum_text(own.and_then(|item| item.sum.as_deref())),
                detail: match shown.ratio(index) {
                    None => "no score".into(),
                    ratio => format!("ratio {}", ratio_text(ratio)),
                },
            });
        }
        let model = packings
            .iter()
            .rev()
            .find_map(|run| run.get(index)?.as_ref());
        card.pictures.push(reference(&rectangle, item, model)?);
        Ok(card)
    };
    items.map(card).collect()
}

impl Card {
    /// Records the failure, and draws its circles with those at fault marked.
    fn explain(
        &mut self,
        rectangle: &Rectangle,
        failure: &FailureRecord,
    ) -> Result<String, &'static str> {
        let packing = read(&failure.circles);
        let found = packing
            .as_ref()
            .and_then(|packing| survey(rectangle, packing).ok());
        let worst = found.iter().flat_map(|found| &found.worst).take(LISTED);
        self.failure = Some(Failure {
            kind: failure.kind.clone(),
            message: without_stderr(&failure.message).to_owned(),
            violations: worst.map(ToString::to_string).collect(),
        });
        let packing = packing.ok_or("There are no circles to draw.")?;
        let at_fault = found.iter().flat_map(|found| {
            let violating = found.places.iter().flat_map(|place| place.circles());
            violating.chain(found.bad_radii.iter().copied())
        });
        Ok(Drawing::new(rectangle, &packing)
            .marking(at_fault)
            .to_string())
    }
}

fn reference(
    rectangle: &Rectangle,
    item: &InstanceRecord,
    model: Option<&Packing>,
) -> anyhow::Result<Picture> {
    let (sum, packing) = (item.exact_reference()?, read(&item.reference_circles));
    // A published sum comes without its circles, so the packing on file may fall short of it.
    let drawn = packing
        .as_ref()
        .map(|packing| packing.sum_bounds()[0].clone());
    let other = drawn.filter(|drawn| (exact::score(drawn, &sum) - 1.0).abs() > TIE);
    let packing = packing.map(|packing| match model {
        Some(model) => facing(rectangle, packing, model),
        None => packing,
    });
    let svg = packing.map(|packing| Drawing::new(rectangle, &packing).to_string());
    Ok(Picture {
        series: "reference".into(),
        label: "Reference",
        svg: svg.ok_or("The instance file gives only the sum."),
        sum: cut_decimal(&sum, PLACES),
        detail: other
            .map(|drawn| format!("as drawn {}", cut_decimal(&drawn, PLACES)))
            .unwrap_or_default(),
    })
}

fn read(circles: &Option<Value>) -> Option<Packing> {
    Packing::from_circles(circles.as_ref()?).ok()
}
