//! `results.tsv`: our best sum for each size, beside the published one.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use exact::{Container, Rational, Rectangle, cut_decimal, full_number, parse_written, to_f64};
use formats::{Standing, margin};
use store::files;

use super::{SUM_PLACES, plot};

const TABLE_FILE: &str = "results.tsv";
const PLOT_FILE: &str = "lead.svg";
const HEADER: &str = "problem\tn\tsum\tfound_by\tkept_as\tbest_known\tsource\tlead\tstanding";

/// A container that has a published table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    Square,
    Perimeter,
}

impl Problem {
    const ALL: [Self; 2] = [Self::Square, Self::Perimeter];

    pub fn of(container: &Container) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|problem| problem.container() == *container)
    }

    fn container(self) -> Container {
        let [width, height, four] = [1, 1, 4].map(|size| Rational::from_integer(size.into()));
        match self {
            Self::Square => Container::Rectangle(Rectangle { width, height }),
            Self::Perimeter => Container::Perimeter(four),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Square => "square",
            Self::Perimeter => "perimeter",
        })
    }
}

pub struct Row {
    pub sum: Rational,
    pub is_ours: bool,
    /// The packing's file, or the command that makes it, or nothing.
    pub kept_as: String,
}

#[derive(Default)]
pub struct Table(BTreeMap<(Problem, usize), Row>);

impl Table {
    /// Empty if the folder has none. Fails if someone else's file is in the way.
    pub fn read(folder: &Path) -> Result<Self> {
        let ours = |name: &str, mark: &str| {
            let path = folder.join(name);
            let text = path
                .exists()
                .then(|| fs_err::read_to_string(&path))
                .transpose()?;
            ensure!(
                text.as_ref().is_none_or(|text| text.contains(mark)),
                "{} was not written by reftool; move it, or choose another --records",
                path.display()
            );
            Ok(text.unwrap_or_default())
        };
        ours(PLOT_FILE, plot::TITLE)?;
        let text = ours(TABLE_FILE, HEADER)?;
        let rows = (1..).zip(text.lines()).skip(1).map(|(number, line)| {
            let path = folder.join(TABLE_FILE);
            parse_row(line).with_context(|| format!("{}: line {number} is damaged", path.display()))
        });
        Ok(Self(rows.collect::<Result<_>>()?))
    }

    /// A row is replaced by a higher sum, or by the new contents of the file that it names.
    pub fn offer(&mut self, problem: Problem, n: usize, row: Row) {
        let gives_way = |old: &Row| {
            row.sum > old.sum
                && cut_decimal(&row.sum, SUM_PLACES) != cut_decimal(&old.sum, SUM_PLACES)
                || row.kept_as.ends_with(".json") && row.kept_as == old.kept_as
        };
        if self.0.get(&(problem, n)).is_none_or(gives_way) {
            self.0.insert((problem, n), row);
        }
    }

    /// Sets each row against today's published table.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let (mut text, mut points) = (format!("{HEADER}\n"), Vec::new());
        for (&(problem, n), row) in &self.0 {
            let standing = Standing::of(&row.sum, n, &problem.container());
            let standing = standing.with_context(|| format!("no table has {problem} {n}"))?;
            let margin = margin(&standing.difference);
            let (lead, word) = match standing.order() {
                Ordering::Less => (format!("-{margin}"), "short"),
                Ordering::Equal => (String::new(), "tie"),
                Ordering::Greater => (margin, "ahead"),
            };
            let (sum, kept_as) = (cut_decimal(&row.sum, SUM_PLACES), &row.kept_as);
            let found_by = if row.is_ours { "search" } else { "import" };
            let (best, credit) = (full_number(&standing.best.sum), standing.best.credit());
            text += &format!(
                "{problem}\t{n}\t{sum}\t{found_by}\t{kept_as}\t{best}\t{credit}\t{lead}\t{word}\n"
            );
            if problem == Problem::Square {
                let share = to_f64(&standing.difference) / to_f64(&standing.best.sum);
                points.push((n, share, standing.order()));
            }
        }
        files::write(&folder.join(TABLE_FILE), text)?;
        Ok(files::write(&folder.join(PLOT_FILE), plot::leads(&points))?)
    }
}

fn parse_row(line: &str) -> Option<((Problem, usize), Row)> {
    let [problem, n, sum, found_by, kept_as, ..] = Vec::from_iter(line.split('\t'))[..] else {
        return None;
    };
    let problem = Problem::ALL
        .into_iter()
        .find(|known| known.to_string() == problem)?;
    let row = Row {
        sum: parse_written(sum).ok()?,
        is_ours: found_by == "search",
        kept_as: kept_as.to_owned(),
    };
    Some(((problem, n.parse().ok()?), row))
}
