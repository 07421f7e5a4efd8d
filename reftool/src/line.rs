//! One instance with its reference, and the rule that a reference never falls.

use anyhow::{Context, Result, ensure};
use exact::{
    Instance, Packing, Rational, check, cut_decimal, full_number, parse_number, write_number,
};
use formats::{BestKnown, best_known};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::provenance::{Effort, FORMAT, Origin, Provenance, Published};
use crate::shard::ShardMark;

const REFERENCE_PLACES: usize = 30;

#[derive(Debug, Clone)]
pub struct Line {
    /// In its file, from 1.
    pub number: usize,
    pub instance: Instance,
    pub reference: Option<Rational>,
    pub backing: Option<Backing>,
    pub shard: Option<ShardMark>,
    /// The user's own keys, and any provenance that is not ours.
    others: Map<String, Value>,
}

/// A provenance whose packing has passed the check.
#[derive(Debug, Clone)]
pub struct Backing {
    pub provenance: Provenance,
    pub packing: Packing,
    pub sum: Rational,
}

impl Line {
    pub fn bare(number: usize, instance: Instance) -> Self {
        Self {
            number,
            instance,
            reference: None,
            backing: None,
            shard: None,
            others: Map::new(),
        }
    }

    /// Fails if the line has a provenance of ours that is damaged.
    pub fn from_json(number: usize, instance: Instance, object: Value) -> Result<Self> {
        let reference = store::set::reference(&object)?;
        let mut others: Map<String, Value> = serde_json::from_value(object)?;
        others.retain(|key, _| !["n", "width", "ref"].contains(&key.as_str()));
        let shard = others
            .remove("shard")
            .map(serde_json::from_value)
            .transpose()
            .context("`shard` is damaged")?;
        let is_ours = others
            .get("provenance")
            .is_some_and(|value| value.get("format").is_some());
        let provenance = is_ours.then(|| others.remove("provenance")).flatten();
        let backing = provenance
            .map(|value| Backing::read(&instance, value))
            .transpose()?;
        Ok(Self {
            number,
            instance,
            reference,
            backing,
            shard,
            others,
        })
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Written<'a> {
            n: usize,
            width: String,
            #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
            reference: Option<String>,
            #[serde(flatten)]
            others: &'a Map<String, Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            shard: Option<&'a ShardMark>,
            #[serde(skip_serializing_if = "Option::is_none")]
            provenance: Option<&'a Provenance>,
        }
        // A reference of the user's own may have more places than ours, and keeps them.
        let write = |sum: &Rational| {
            if cut(sum) == *sum {
                cut_decimal(sum, REFERENCE_PLACES)
            } else {
                full_number(sum)
            }
        };
        let written = Written {
            n: self.instance.n(),
            width: write_number(self.instance.width()),
            reference: self.reference.as_ref().map(write),
            others: &self.others,
            shard: self.shard.as_ref(),
            provenance: self.backing.as_ref().map(|backing| &backing.provenance),
        };
        serde_json::to_string(&written).expect("a line is plain data")
    }

    /// The published sum, if the instance is a square that has one.
    pub fn best_known(&self) -> Option<BestKnown> {
        best_known(self.instance.n())
            .filter(|_| *self.instance.width() == Rational::from_integer(1.into()))
    }

    pub fn was_searched(&self, effort: &Effort) -> bool {
        self.backing
            .as_ref()
            .is_some_and(|backing| backing.provenance.searched.contains(effort))
    }

    /// Keeps `packing` if it is the best so far, and says whether it was. It must pass the check.
    pub fn offer(&mut self, packing: Packing, found: Origin) -> Result<bool> {
        check(&self.instance, &packing)?;
        let sum = packing.sum();
        let better = self
            .backing
            .as_ref()
            .is_none_or(|backing| sum > backing.sum);
        if better {
            // Somebody's account of a reference that still stands is not ours to replace.
            if self.others.contains_key("provenance")
                && self.reference.as_ref().is_some_and(|old| *old >= cut(&sum))
            {
                return Ok(false);
            }
            self.others.remove("provenance");
            let searched = self
                .backing
                .take()
                .map(|old| old.provenance.searched)
                .unwrap_or_default();
            let provenance = Provenance {
                format: FORMAT,
                published: None,
                found,
                searched,
                sha256: String::new(),
                circles: packing.to_circles(),
            };
            self.backing = Some(Backing {
                provenance,
                packing,
                sum,
            });
        }
        self.settle();
        Ok(better)
    }

    pub fn record_search(&mut self, effort: &Effort) {
        if let Some(backing) = &mut self.backing
            && !backing.provenance.searched.contains(effort)
        {
            backing.provenance.searched.push(effort.clone());
        }
        if let Some(mark) = &mut self.shard {
            mark.solved = true;
        }
        self.settle();
    }

    /// Takes in whatever is better in another copy of this line.
    pub fn absorb(&mut self, other: Self) -> Result<()> {
        if let Some(Backing {
            provenance,
            packing,
            ..
        }) = other.backing
        {
            self.offer(packing, provenance.found)?;
            provenance
                .searched
                .iter()
                .for_each(|effort| self.record_search(effort));
        }
        self.reference = self.reference.take().max(other.reference);
        let has_provenance = self.backing.is_some();
        for (key, value) in other
            .others
            .into_iter()
            .filter(|(key, _)| !has_provenance || key != "provenance")
        {
            self.others.entry(key).or_insert(value);
        }
        Ok(())
    }

    /// Raises the reference to what the packing or the published sum gives, and seals the provenance.
    fn settle(&mut self) {
        let known = self.best_known();
        let Some(Backing {
            provenance, sum, ..
        }) = &mut self.backing
        else {
            return;
        };
        let higher = known.filter(|known| known.sum > *sum);
        let supported = higher
            .as_ref()
            .map_or_else(|| cut(sum), |known| known.sum.clone());
        provenance.published = higher.map(Published::from);
        provenance.sha256 = provenance.digest(&self.instance);
        self.reference = self.reference.take().max(Some(supported));
    }
}

impl Backing {
    fn read(instance: &Instance, value: Value) -> Result<Self> {
        ensure!(
            value["format"] == FORMAT,
            "its provenance is not of format {FORMAT}; use the reftool that wrote it"
        );
        let provenance: Provenance =
            serde_json::from_value(value).context("its provenance is damaged")?;
        let packing =
            Packing::from_circles(&provenance.circles).context("its packing is damaged")?;
        check(instance, &packing).context("its packing fails the check")?;
        ensure!(
            provenance.sha256 == provenance.digest(instance),
            "its instance or provenance was changed after it was written: the hash differs"
        );
        Ok(Self {
            sum: packing.sum(),
            provenance,
            packing,
        })
    }
}

impl From<BestKnown> for Published {
    fn from(BestKnown { sum, source, date }: BestKnown) -> Self {
        Self {
            sum: full_number(&sum),
            source: source.into(),
            date: date.into(),
        }
    }
}

/// A sum as a reference is written.
pub fn cut(sum: &Rational) -> Rational {
    parse_number(&cut_decimal(sum, REFERENCE_PLACES)).expect("a cut decimal is a number")
}
