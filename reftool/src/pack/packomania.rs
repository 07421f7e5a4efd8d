//! What Packomania asks of a submission for its table of circles in a square.

use anyhow::{Result, ensure};
use exact::{Container, Packing};
use formats::{Format, Options, Signature};

use super::Arena;
use crate::Outcome;

/// A gap under this counts as a contact.
const CONTACT_GAP: f64 = 3e-12;
const CONTACTS_PER_CIRCLE: usize = 3;

pub fn ensure_signable(author: &str, format: Format, container: &Container) -> Result<()> {
    ensure!(
        format == Format::Pck,
        "--author needs an --out that ends in .pck"
    );
    ensure!(
        container.is_unit_square(),
        "--author is for Packomania's table, which has only the square of side 1"
    );
    let (square, packing) = Arena::new(4, container.clone())?.grid()?;
    let signature = Signature {
        author: Some(author),
        command: None,
    };
    let text = format.write_signed(&square, &packing, signature);
    let read = formats::read(text.as_bytes(), &Options::default());
    let is_intact = read.is_ok_and(|entries| {
        entries[0].container == *container && entries[0].packing.circles.len() == 4
    });
    ensure!(
        is_intact && author.contains(char::is_alphabetic) && !author.contains(char::is_control),
        "--author must be one line of names"
    );
    Ok(())
}

/// Whether a packing of the unit square has enough contacts. Floats resolve such gaps amply.
pub fn contacts(packing: &Packing) -> Outcome {
    let found = drawing::contacts([1.0; 2], &packing.to_floats(), CONTACT_GAP).len();
    let needed = CONTACTS_PER_CIRCLE * packing.circles.len();
    let count =
        format!("{found} contacts within {CONTACT_GAP:e}, where Packomania asks for {needed}");
    if found < needed {
        return Outcome::No(format!(
            "not ready to submit: it has {count}; search for longer, or on from it with --from"
        ));
    }
    terminal::note(format_args!("ready to submit: it has {count}"));
    Outcome::Yes(String::new())
}
