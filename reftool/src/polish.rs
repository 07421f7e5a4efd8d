//! `reftool polish`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use exact::{Rational, cut_decimal, parse_written};
use formats::{Entry, Format, Options};
use store::files;

use crate::Outcome;
use crate::pack::Arena;

/// Takes a packing to its local optimum, and writes it exact
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  reftool polish rough.csv --width 3/2 --out polished.json")]
pub struct Polish {
    /// A packing in any layout that `sumradii check` reads; its circles may overlap
    file: PathBuf,
    /// The rectangle's width, if the file does not give it [default: 1]
    #[arg(long, value_parser = parse_written)]
    width: Option<Rational>,
    /// The literal or array to read from a script, notebook or archive
    #[arg(long)]
    name: Option<String>,
    /// Another file to write, as .json, .csv, .pck or .svg [default: JSON on stdout]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Polish {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let name = self.file.display();
        let format = self.out.as_deref().map(Format::of_path).transpose()?;
        let options = Options {
            width: self.width,
            name: self.name,
            ..Options::default()
        };
        let entries = formats::read(fs_err::File::open(&self.file)?, &options)
            .with_context(|| name.to_string())?;
        if let Some(out) = &self.out {
            files::ensure_not_input(out, Some(&self.file))?;
            files::ensure_writable(out)?;
        }
        let format = format.unwrap_or(Format::Json);
        ensure!(
            entries.len() == 1 || format == Format::Json,
            "{name} holds {} packings, and only .json can hold several",
            entries.len()
        );

        let (mut text, mut gains) = (String::new(), Vec::new());
        for Entry {
            container, packing, ..
        } in &entries
        {
            let arena = Arena::new(packing.circles.len(), container.clone());
            let polished = arena.and_then(|arena| arena.polish(packing));
            let (rectangle, polished) = polished.with_context(|| name.to_string())?;
            let [before, after] =
                [packing, &polished].map(|packing| cut_decimal(&packing.sum(), 15));
            gains.push(format!(
                "n = {}: from {before} to {after}, exactly feasible",
                packing.circles.len()
            ));
            text += &format.write(&rectangle, &polished);
        }
        let Some(out) = self.out else {
            terminal::note(gains.join("\n"));
            return Ok(Outcome::Yes(text));
        };
        files::write(&out, text)?;
        Ok(Outcome::Yes(gains.join("\n")))
    }
}
