//! The file that `--repair` writes.

use std::path::Path;

use anyhow::ensure;
use formats::{Finding, Format, Repair, Unrepaired};
use store::files;

pub struct Destination<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Destination<'a> {
    /// `input` is `None` for standard input, which may be a file too.
    pub fn new(path: &'a Path, input: Option<&Path>, may_replace: bool) -> anyhow::Result<Self> {
        ensure!(
            path != Path::new("-"),
            "standard output holds the verdict; give --repair a file"
        );
        files::ensure_not_input(path, input)?;
        files::ensure_writable(path)?;
        let format = Format::of_path(path)?;
        // `check --repair *.csv` would otherwise replace the first file with the second's repair.
        ensure!(
            may_replace || !path.exists(),
            "{} exists; give --repair a new file, or add --force to replace it",
            path.display()
        );
        Ok(Self { path, format })
    }

    pub fn repair(&self, findings: &[Finding]) -> anyhow::Result<Vec<Result<Repair, Unrepaired>>> {
        ensure!(
            findings.len() == 1 || self.format == Format::Json,
            "{} can hold one packing, and there are {}; choose one with --pick, or write a .json file",
            self.path.display(),
            findings.len()
        );
        let repair = |finding| Repair::new(finding, self.format);
        Ok(findings.iter().map(repair).collect())
    }

    /// Writes every repair or none, and says which.
    pub fn write(
        &self,
        findings: &[Finding],
        repairs: &[Result<Repair, Unrepaired>],
    ) -> anyhow::Result<String> {
        let name = self.path.display();
        let mut files = Vec::new();
        for (finding, repair) in findings.iter().zip(repairs) {
            match repair {
                Ok(repair) => files.push(repair.file.trim_end()),
                Err(cause) => {
                    let number = finding.entry.number;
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
