//! Where a reference came from: the stored form.

use std::collections::BTreeSet;

use exact::Instance;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of this layout.
pub const FORMAT: u32 = 1;
/// A search is found again only by the version that made it.
pub const TOOL: &str = concat!("reftool ", env!("CARGO_PKG_VERSION"));

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Provenance {
    pub format: u32,
    /// Present where a published sum beats the packing, and is the reference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub published: Option<Published>,
    pub found: Origin,
    /// Every search that has ended, so that none is made twice.
    pub searched: Vec<Effort>,
    /// Of the instance and the rest of the provenance. It catches a changed digit that the check cannot.
    pub sha256: String,
    /// In the wire's form.
    pub circles: Value,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Published {
    pub sum: String,
    pub source: String,
    pub date: String,
}

/// The arguments of one search of an instance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub tool: String,
    pub seed: u64,
    /// In billions of units of work.
    pub budget: u32,
    /// Whether packings of neighbouring n were among its starts.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub neighbours: bool,
}

/// What gave the packing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Origin {
    /// Our search, from its own starts and their descendants alone.
    Search(Discovery),
    Import {
        tool: String,
        file_sha256: String,
    },
    /// Our search, with an imported packing or a descendant of one among its starts. The search
    /// splices its packings together, so anything that it found may owe something to them.
    Refinement {
        #[serde(flatten)]
        discovery: Discovery,
        /// The hashes of the imported files.
        imports: BTreeSet<String>,
    },
}

/// Where in a search a packing turned up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Discovery {
    #[serde(flatten)]
    pub effort: Effort,
    pub run: u32,
    pub start: u32,
    pub hop: u32,
}

impl Origin {
    /// The hashes of the imported files that the packing is from, or may descend from.
    pub fn imports(&self) -> BTreeSet<String> {
        match self {
            Self::Search(_) => BTreeSet::new(),
            Self::Import { file_sha256, .. } => BTreeSet::from([file_sha256.clone()]),
            Self::Refinement { imports, .. } => imports.clone(),
        }
    }
}

impl Effort {
    pub fn new(seed: u64, budget: u32) -> Self {
        Self {
            tool: TOOL.into(),
            seed,
            budget,
            neighbours: false,
        }
    }
}

impl Provenance {
    pub fn digest(&self, instance: &Instance) -> String {
        let Self {
            format,
            published,
            found,
            searched,
            circles,
            sha256: _,
        } = self;
        let text = serde_json::to_vec(&(
            instance.to_json(),
            format,
            published,
            found,
            searched,
            circles,
        ));
        store::files::sha256_hex(&text.expect("a provenance is plain data"))
    }
}
