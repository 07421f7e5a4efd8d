//! One machine's part of a set.

use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::line::Line;
use crate::provenance::Effort;

/// Every `count`th instance, from the `index`th. Both count from 1.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    index: usize,
    count: usize,
}

/// Stands on each line of a shard's file, for `merge` to check.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ShardMark {
    pub index: usize,
    pub whole: Whole,
    pub solved: bool,
}

/// What all shards of one job share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Whole {
    pub shards: usize,
    pub instances_sha256: String,
    pub effort: Effort,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let numbers = numbers.filter(|&(index, count)| (1..=count).contains(&index));
        numbers
            .map(|(index, count)| Self { index, count })
            .ok_or("write I/N with I from 1 to N, such as 2/8")
    }
}

impl Shard {
    pub fn select(self, lines: Vec<Line>, effort: &Effort) -> Result<Vec<Line>> {
        ensure!(
            self.count <= lines.len(),
            "{} instances cannot fill {} shards",
            lines.len(),
            self.count
        );
        let whole = Whole {
            shards: self.count,
            instances_sha256: instances_sha256(&lines),
            effort: effort.clone(),
        };
        let mut own: Vec<Line> = lines
            .into_iter()
            .skip(self.index - 1)
            .step_by(self.count)
            .collect();
        for line in &mut own {
            line.shard = Some(ShardMark {
                index: self.index,
                whole: whole.clone(),
                solved: false,
            });
        }
        Ok(own)
    }
}

pub fn instances_sha256(lines: &[Line]) -> String {
    let list: String = lines
        .iter()
        .map(|line| line.instance.to_json().to_string())
        .collect();
    store::files::sha256_hex(list.as_bytes())
}
