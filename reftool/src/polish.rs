//! `reftool polish`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use exact::{
    Circle, Instance, Packing, Rational, Rectangle, check, cut_decimal, parse_written, snap, to_f64,
};
use formats::{Entry, Format, Options};
use store::files;

use crate::Outcome;

/// Takes a packing to its local optimum, and writes it exact
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  reftool polish rough.csv --width 3/2 --out polished.json")]
pub struct Polish {
    /// A packing in any layout that `sumradii check` reads; its circles may overlap
    file: PathBuf,
    /// The rectangle's width, if the file does not give it [default: 1]
    #[arg(long, value_parser = parse_written)]
    width: Option<Rational>,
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
            let exact::Container::Rectangle(rectangle) = container else {
                anyhow::bail!("{name} states a perimeter, and polish needs a width and a height");
            };
            let polished = polished(rectangle, packing).with_context(|| name.to_string())?;
            let [before, after] =
                [packing, &polished].map(|packing| cut_decimal(&packing.sum(), 15));
            gains.push(format!(
                "n = {}: from {before} to {after}, exactly feasible",
                packing.circles.len()
            ));
            text += &format.write(rectangle, &polished);
        }
        let Some(out) = self.out else {
            terminal::note(gains.join("\n"));
            return Ok(Outcome::Yes(text));
        };
        files::write(&out, text)?;
        Ok(Outcome::Yes(gains.join("\n")))
    }
}

/// Never worse than a packing that was feasible.
fn polished(Rectangle { width, height }: &Rectangle, packing: &Packing) -> Result<Packing> {
    let instance = Instance::new(packing.circles.len(), width / height)?;
    let ratio = to_f64(instance.width());
    ensure!(
        search::WIDTHS.contains(&ratio),
        "the rectangle's sides must be within 20 times of each other"
    );
    let given = scaled(packing, &height.recip());
    let floats = given.to_floats();
    ensure!(
        floats
            .as_flattened()
            .iter()
            .all(|length| length.is_finite()),
        "a number is far outside the rectangle"
    );

    let found = snap(instance.width(), &search::polish(ratio, &floats)?)?.to_packing();
    check(&instance, &found)?;
    let stands = check(&instance, &given).is_ok() && given.sum() >= found.sum();
    Ok(if stands {
        packing.clone()
    } else {
        scaled(&found, height)
    })
}

fn scaled(packing: &Packing, factor: &Rational) -> Packing {
    let circle = |Circle { x, y, r }: &Circle| Circle {
        x: x * factor,
        y: y * factor,
        r: r * factor,
    };
    Packing {
        circles: packing.circles.iter().map(circle).collect(),
    }
}
