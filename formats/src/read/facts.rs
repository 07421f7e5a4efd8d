//! What a file says about a packing, beside its circles.

use exact::{MAX_WRITTEN_LENGTH, Rational};

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::keys::Role;

/// At most one for each role.
#[derive(Debug, Clone, Default)]
pub(super) struct Facts<'a>(Vec<Fact<'a>>);

#[derive(Debug, Clone)]
pub(super) struct Fact<'a> {
    role: Role,
    pub name: String,
    pub value: Cell<'a>,
    /// A later statement of another value.
    rival: Option<Cell<'a>>,
}

impl<'a> Facts<'a> {
    pub fn get(&self, role: Role) -> Option<&Fact<'a>> {
        self.0.iter().find(|fact| fact.role == role)
    }

    /// Records `value` if `role` is that of a fact.
    pub fn state(&mut self, role: Role, name: &str, mut value: Cell<'a>) {
        // Many packings may get a copy. One character past the limit still makes it too long.
        if let Some((end, _)) = value.text.char_indices().nth(MAX_WRITTEN_LENGTH + 1) {
            value.text = value.text[..end].to_owned().into();
        }
        match role {
            Role::Side if value.is_numeric() => {
                self.state(Role::Width, name, value.clone());
                return self.state(Role::Height, name, value);
            }
            Role::Width | Role::Height | Role::Perimeter | Role::Frame => {}
            Role::Count if value.whole().is_some() => {}
            Role::Claim if value.number(name).is_ok() => {}
            _ => return,
        }
        let Some(kept) = self.0.iter_mut().find(|fact| fact.role == role) else {
            let (name, rival) = (shown(name), None);
            return self.0.push(Fact {
                role,
                name,
                value,
                rival,
            });
        };
        if role.is_size() {
            let is_open = kept.rival.is_none() && value.text != kept.value.text;
            if is_open && value.number("").ok() != kept.value.number("").ok() {
                kept.rival = Some(value);
            }
        } else if role != Role::Claim || value.text.len() > kept.value.text.len() {
            // Of several claims, the one with the most digits is compared.
            (kept.name, kept.value) = (shown(name), value);
        }
    }

    /// Takes those of `outer`'s facts that are `wanted` and not stated here. Claims compete.
    pub fn inherit(&mut self, outer: &Self, wanted: impl Fn(Role) -> bool) {
        for fact in outer.0.iter().filter(|fact| wanted(fact.role)) {
            if fact.role == Role::Claim {
                self.state(fact.role, &fact.name, fact.value.clone());
            } else if self.get(fact.role).is_none() {
                self.0.push(fact.clone());
            }
        }
    }
}

impl Fact<'_> {
    /// The one value of a size, which a refusal calls `what`.
    pub fn size(&self, what: &str) -> Result<Rational> {
        let size = self.value.number(format_args!("the {what}"))?;
        if let Some(rival) = &self.rival {
            refuse!(at rival.line, "the {what} is given as both {} and {}", shown(&self.value.text), shown(&rival.text));
        }
        Ok(size)
    }
}
