//! `--repair`: a feasible packing close to the given one, checked as it will be written.

use std::path::Path;

use anyhow::ensure;
use exact::unreduced::subtract;
use exact::{Rational, Survey, survey};
use formats::{Entry, Format, Options};
use store::files;

use super::finding::Finding;

pub struct Destination<'a> {
    path: &'a Path,
    format: Format,
}

pub struct Repair {
    file: String,
    pub sum: Rational,
    /// The sum that was lost.
    pub cost: Rational,
}

impl<'a> Destination<'a> {
    /// `input` is `None` for standard input, which may be a file too.
    pub fn new(path: &'a Path, input: Option<&Path>, packings: usize) -> anyhow::Result<Self> {
        let name = path.display();
        ensure!(
            path != Path::new("-"),
            "standard output holds the verdict; give --repair a file"
        );
        files::ensure_not_input(path, input)?;
        files::ensure_writable(path)?;
        let format = Format::of_path(path).unwrap_or(Format::Json);
        ensure!(
            packings == 1 || format == Format::Json,
            "{name} can hold one packing, and there are {packings}; choose one with --pick, or write a .json file"
        );
        Ok(Self { path, format })
    }

    /// `sum` is at least the entry's sum, so that the cost is never understated.
    pub fn repair(&self, entry: &Entry, found: &Survey, sum: &Rational) -> Result<Repair, String> {
        let repaired = exact::repair(&entry.rectangle, &entry.packing, found);
        let file = self.format.write(
            &entry.rectangle,
            &repaired.map_err(|cause| cause.to_string())?,
        );
        let written = formats::read(file.as_bytes(), &Options::default());
        let written =
            written.map_err(|cause| format!("the result could not be read back: {cause}"))?;
        let Entry {
            rectangle, packing, ..
        } = &written[0];
        if !survey(rectangle, packing).is_ok_and(|found| found.feasible()) {
            return Err("the result did not pass the check".into());
        }
        let [kept, _] = packing.sum_bounds();
        Ok(Repair {
            file,
            cost: subtract(sum, &kept),
            sum: kept,
        })
    }

    /// Writes every repair or none, and says which.
    pub fn write(&self, findings: &[Finding]) -> anyhow::Result<String> {
        let name = self.path.display();
        let mut files = Vec::new();
        for Finding { number, repair, .. } in findings {
            match repair
                .as_ref()
                .expect("each finding was made with this destination")
            {
                Ok(repair) => files.push(repair.file.trim_end()),
                Err(cause) => {
                    return Ok(format!(
                        "{name} was not written: packing {number} cannot be repaired: {cause}"
                    ));
                }
            }
        }
        let text = match files[..] {
            [only] => format!("{only}\n"),
            _ => format!("[\n{}\n]\n", files.join(",\n")),
        };
        files::write(self.path, text)?;
        Ok(format!("wrote {name}"))
    }
}
