//! Honest workloads, on which the fuel prices are fitted and tested.
//!
//! Each *kernel* is a few milliseconds of one kind of work. The benchmarks of this package run the
//! kernels natively through this library, and in the sandbox through its program.

mod chains;
mod floats;
mod held_out;
mod held_out_chains;
mod integers;
mod memory;
mod vectors;

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::{RngExt, SeedableRng};

/// Does the work, and returns a number that depends on all of it.
type Work = fn(&mut Dice) -> f64;

/// The part of the corpus that a kernel belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// Scalar float loops whose operations mostly overlap.
    Floats,
    /// Scalar float loops whose operations wait for each other.
    FloatChains,
    /// Vector code.
    Vectors,
    /// Integers, branches, calls, collections and copying.
    Integers,
    /// Kept out of the fit, to show whether the prices carry over.
    HeldOut,
    /// Code that mostly waits for memory, which no price per operator can follow.
    MissesCache,
}

impl Group {
    /// Whether the prices are fitted to this group.
    pub fn is_fitted(self) -> bool {
        !matches!(self, Self::HeldOut | Self::MissesCache)
    }
}

/// One fixed piece of work.
#[derive(Debug, Clone, Copy)]
pub struct Kernel {
    /// What it does, in a few words.
    pub name: &'static str,
    /// Where it belongs.
    pub group: Group,
    work: Work,
}

impl Kernel {
    /// The whole corpus, always in the same order.
    pub fn all() -> Vec<Self> {
        let lists = [
            (Group::Floats, floats::KERNELS),
            (Group::FloatChains, chains::SCALAR_FLOATS),
            (Group::Vectors, vectors::KERNELS),
            (Group::Vectors, chains::VECTORS),
            (Group::Integers, integers::KERNELS),
            (Group::Integers, chains::INTEGERS),
            (Group::Integers, memory::IN_CACHE),
            (Group::HeldOut, held_out::KERNELS),
            (Group::HeldOut, held_out_chains::KERNELS),
            (Group::MissesCache, memory::OUT_OF_CACHE),
        ];
        let kernels = lists.into_iter().flat_map(|(group, list)| {
            list.iter()
                .map(move |&(name, work)| Self { name, group, work })
        });
        kernels.collect()
    }

    /// Does the same work each time, and returns a number that depends on all of it.
    pub fn run(&self) -> f64 {
        (self.work)(&mut Dice::seed_from_u64(1))
    }
}

fn uniform(dice: &mut Dice, count: usize) -> Vec<f64> {
    (0..count).map(|_| dice.random()).collect()
}

fn points<const D: usize>(dice: &mut Dice, count: usize) -> Vec<[f64; D]> {
    (0..count).map(|_| dice.random()).collect()
}

fn keys(dice: &mut Dice, count: usize) -> Vec<u32> {
    (0..count).map(|_| dice.random()).collect()
}
