//! The self-contained page for one run, or for two.
//!
//! The template escapes every text. Only the drawings, which hold nothing but numbers, are exempt.

mod card;
mod chart;
mod figures;
mod orientation;
mod table;

use askama::Template;

use crate::budget::partial_notice;
use card::Card;
use chart::Chart;
use figures::{TIE, ratio_text, shortfall_text};
use store::run::{InstanceRecord, RunFolder};
use table::Table;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page {
    title: String,
    runs: Vec<Heading>,
    /// What makes the score void or partial.
    alerts: Vec<String>,
    warnings: Vec<String>,
    tiles: Vec<Tile>,
    /// The figures of a comparison.
    lines: Vec<String>,
    table: Table,
    chart: Option<Chart>,
    cards: Vec<Card>,
    footer: String,
}

/// Which run a colour stands for.
struct Heading {
    label: &'static str,
    description: String,
    module_sha256: Option<String>,
}

struct Tile {
    label: String,
    value: String,
    detail: String,
}

/// A run, and what the page calls it.
#[derive(Clone, Copy)]
struct Shown<'a> {
    label: &'static str,
    run: &'a RunFolder,
}

impl<'a> Shown<'a> {
    /// Empty for a run that the `grader` command wrote.
    fn items(self) -> &'a [InstanceRecord] {
        self.run
            .record
            .as_ref()
            .map_or(&[], |record| &record.instances)
    }

    fn ratio(self, index: usize) -> Option<f64> {
        let recorded = || self.items().get(index)?.ratio;
        self.run.scores.get(index).copied().or_else(recorded)
    }
}

/// The instance's record, from whichever run has one.
fn recorded<'a>(runs: &[Shown<'a>], index: usize) -> Option<&'a InstanceRecord> {
    runs.iter().find_map(|shown| shown.items().get(index))
}

pub fn run_page(run: &RunFolder) -> anyhow::Result<String> {
    let shown = Shown {
        label: "Packer",
        run,
    };
    let mut page = Page::new("Run report", &[shown])?;
    let result = &run.result;
    if result.primary.value.is_none() {
        let kinds = result
            .failure_kinds
            .iter()
            .map(|(kind, count)| format!("{kind}: {count}"));
        page.alerts.push(format!(
            "Invalid run: {} of {} instances failed ({}).",
            result.failures,
            result.n_items,
            kinds.collect::<Vec<_>>().join(", ")
        ));
    }
    page.warnings
        .extend(run.record.iter().flat_map(crate::slow::warnings));
    page.tiles = run_tiles(shown);
    Ok(page.render()?)
}

/// `lines` are the comparison's figures, with its verdict last as `VERDICT: reason`.
pub fn comparison_page(
    runs: [&RunFolder; 2],
    lines: &[String],
    warnings: &[String],
) -> anyhow::Result<String> {
    let runs = [("First", runs[0]), ("Second", runs[1])].map(|(label, run)| Shown { label, run });
    let mut page = Page::new("Comparison", &runs)?;
    if let Some((verdict, figures)) = lines.split_last() {
        let (value, detail) = verdict.split_once(": ").unwrap_or((verdict, ""));
        page.tiles.push(Tile::new("Verdict", value, detail));
        page.lines = figures
            .iter()
            .filter(|line| !page.alerts.contains(line))
            .cloned()
            .collect();
    }
    for Shown { label, run } in runs {
        let mean = run.result.primary.value;
        let shortfall = format!("shortfall {}", shortfall_text(mean));
        page.tiles.push(Tile::new(
            &format!("{label} mean ratio"),
            ratio_text(mean),
            shortfall,
        ));
    }
    page.warnings.extend_from_slice(warnings);
    Ok(page.render()?)
}

impl Page {
    fn new(title: &str, runs: &[Shown]) -> anyhow::Result<Self> {
        let result = &runs[0].run.result;
        let heading = |&Shown { label, run }: &Shown| {
            let record = run.record.as_ref();
            let packer = record.map_or("no packings were recorded", |record| &record.packer);
            Heading {
                label,
                description: match runs.len() {
                    1 => packer.to_owned(),
                    _ => format!("{}: {packer}", run.path.display()),
                },
                module_sha256: record.map(|record| record.module_sha256.clone()),
            }
        };
        let items = result.items_sha256.as_deref().unwrap_or("unknown");
        Ok(Self {
            title: title.to_owned(),
            runs: runs.iter().map(heading).collect(),
            alerts: Vec::from_iter(result.budget.map(partial_notice)),
            warnings: Vec::new(),
            tiles: Vec::new(),
            lines: Vec::new(),
            table: Table::new(runs),
            chart: Chart::of_means(runs),
            cards: card::cards(runs)?,
            footer: format!(
                "Contract version {}. Instance file SHA-256 {items}.",
                result.contract_version
            ),
        })
    }
}

impl Tile {
    fn new(label: &str, value: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            label: label.to_owned(),
            value: value.into(),
            detail: detail.into(),
        }
    }
}

fn run_tiles(shown: Shown) -> Vec<Tile> {
    let (mean, count) = (shown.run.result.primary.value, shown.run.result.n_items);
    let ratios = || (0..count).filter_map(|index| shown.ratio(index));
    let reached = ratios().filter(|ratio| *ratio >= 1.0 - TIE).count();
    let beaten = ratios().filter(|ratio| *ratio > 1.0 + TIE).count();
    let slowest = shown
        .items()
        .iter()
        .max_by(|a, b| a.wall_ms.total_cmp(&b.wall_ms));
    let slowest = slowest.map(|item| {
        Tile::new(
            "Slowest instance",
            format!("{:.2} s", item.wall_ms / 1e3),
            figures::name(item),
        )
    });
    let score = if mean.is_some() {
        ratio_text(mean)
    } else {
        "invalid".into()
    };
    let tiles = [
        Tile::new("Mean ratio", score, "sum of radii over the reference"),
        Tile::new("Shortfall", shortfall_text(mean), "1 minus the mean ratio"),
        Tile::new(
            "References reached",
            format!("{reached} of {count}"),
            match beaten {
                0 => format!("to within {TIE:e}"),
                _ => format!("{beaten} of them beaten"),
            },
        ),
    ];
    tiles.into_iter().chain(slowest).collect()
}
