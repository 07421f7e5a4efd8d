//! What a file says about a packing, beside its circles.

use exact::MAX_WRITTEN_LENGTH;

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::keys::Role;

#[derive(Debug, Clone, Default)]
pub(super) struct Facts<'a> {
    pub width: Option<Cell<'a>>,
    pub height: Option<Cell<'a>>,
    pub frame: Option<Cell<'a>>,
    pub count: Option<Cell<'a>>,
    /// The claimed sum, with its name.
    pub claim: Option<(String, Cell<'a>)>,
}

impl<'a> Facts<'a> {
    /// Records `value` if `role` is that of a fact.
    pub fn state(&mut self, role: Role, name: &str, mut value: Cell<'a>) -> Result<()> {
        // Many packings may get a copy. One character past the limit still makes it too long.
        if let Some((end, _)) = value.text.char_indices().nth(MAX_WRITTEN_LENGTH + 1) {
            value.text = value.text[..end].to_owned().into();
        }
        match role {
            Role::Width => return state_side(&mut self.width, "width", value),
            Role::Height => return state_side(&mut self.height, "height", value),
            Role::Side if value.is_numeric() => {
                state_side(&mut self.width, "width", value.clone())?;
                state_side(&mut self.height, "height", value)?;
            }
            Role::Frame => self.frame = Some(value),
            Role::Count if value.whole().is_some() => self.count = Some(value),
            Role::Claim if value.number(name).is_ok() => self.claim(shown(name), value),
            _ => {}
        }
        Ok(())
    }

    /// Of several claims, the one with the most digits is compared.
    pub fn claim(&mut self, name: String, sum: Cell<'a>) {
        if self
            .claim
            .as_ref()
            .is_none_or(|(_, kept)| kept.text.len() < sum.text.len())
        {
            self.claim = Some((name, sum));
        }
    }

    /// Fills in the rectangle and frame, which several packings can share.
    pub fn inherit_setting(&mut self, outer: &Self) {
        self.width = self.width.take().or_else(|| outer.width.clone());
        self.height = self.height.take().or_else(|| outer.height.clone());
        self.frame = self.frame.take().or_else(|| outer.frame.clone());
    }

    /// Fills in the count and the claim, which belong to one packing.
    pub fn inherit_totals(&mut self, outer: &Self) {
        self.count = self.count.take().or_else(|| outer.count.clone());
        if let Some((name, sum)) = outer.claim.clone() {
            self.claim(name, sum);
        }
    }
}

fn state_side<'a>(side: &mut Option<Cell<'a>>, name: &str, value: Cell<'a>) -> Result<()> {
    match side {
        Some(first) if first.text == value.text || first.number(name)? == value.number(name)? => {}
        Some(first) => refuse!(
            at value.line,
            "the {name} is given as both {} and {}; keep one rectangle for each packing",
            shown(&first.text),
            shown(&value.text)
        ),
        None => *side = Some(value),
    }
    Ok(())
}
