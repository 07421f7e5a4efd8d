//! The contact system: quadratic equations with integer coefficients, defined by a frame.

use serde::{Deserialize, Serialize};

/// An unknown that is held at a fraction, because the other equations leave it free.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pin {
    /// The unknown.
    pub unknown: usize,
    /// The fraction's numerator.
    pub numerator: i64,
    /// Its positive denominator.
    pub denominator: i64,
}

/// Nodes joined by rods of length r.
///
/// The unknowns are x and y of each node, then t = r^2, a weight for each stressed rod,
/// and a multiplier for each stressed anchor.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Frame {
    /// The number of nodes.
    pub nodes: usize,
    /// How many of the first nodes are anchors, which lie on the rim.
    pub anchors: usize,
    /// The pairs of nodes at distance r.
    pub rods: Vec<[usize; 2]>,
    /// How many of the first rods are stressed.
    pub stressed: usize,
    /// The unknowns that are held.
    pub pins: Vec<Pin>,
}

/// A coefficient times two unknowns. The index after the last unknown stands for the constant 1.
pub type Term = (i64, [usize; 2]);
/// Terms that sum to zero.
pub type Equation = Vec<Term>;

impl Frame {
    /// The index of t.
    pub fn squared_radius(&self) -> usize {
        2 * self.nodes
    }

    /// The index of a stressed rod's weight.
    pub fn weight(&self, rod: usize) -> usize {
        self.squared_radius() + 1 + rod
    }

    /// The nodes on stressed rods, rising.
    pub fn stressed_nodes(&self) -> Vec<usize> {
        let mut nodes = self.rods[..self.stressed].concat();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    /// Each stressed anchor, with the index of its multiplier.
    pub fn multipliers(&self) -> Vec<(usize, usize)> {
        self.stressed_nodes()
            .into_iter()
            .filter(|&node| node < self.anchors)
            .zip(self.weight(self.stressed)..)
            .collect()
    }

    /// The number of unknowns.
    pub fn unknowns(&self) -> usize {
        self.weight(self.stressed) + self.multipliers().len()
    }

    /// Whether an unknown is the y of a node.
    pub fn is_ordinate(&self, unknown: usize) -> bool {
        unknown < self.squared_radius() && unknown % 2 == 1
    }

    /// The index of the equation that puts an anchor on the rim. A rod's equation has the rod's index.
    pub fn rim_equation(&self, anchor: usize) -> usize {
        self.rods.len() + anchor
    }

    /// The equations: rods, rim, y = 0 at node 0, balance at stressed nodes, the sum of the weights, pins.
    pub fn equations(&self) -> Vec<Equation> {
        let one = self.unknowns();
        let mut equations: Vec<Equation> = Vec::new();
        for &[u, v] in &self.rods {
            let squares = [(2 * u, 2 * v), (2 * u + 1, 2 * v + 1)]
                .map(|(a, b)| [(1, [a, a]), (-2, [a, b]), (1, [b, b])]);
            let minus_t = [(-1, [self.squared_radius(), one])];
            equations.push([squares.as_flattened(), &minus_t].concat());
        }
        equations.extend(
            (0..self.anchors).map(|a| vec![(1, [2 * a; 2]), (1, [2 * a + 1; 2]), (-1, [one; 2])]),
        );
        equations.push(vec![(1, [1, one])]);
        // Torques sum to zero, so the balance in y at node 0 follows from the others.
        for node in self.stressed_nodes() {
            equations.push(self.balance(node, 0));
            if node != 0 {
                equations.push(self.balance(node, 1));
            }
        }
        if self.stressed > 0 {
            let weights = (0..self.stressed).map(|rod| (1, [self.weight(rod), one]));
            equations.push(weights.chain([(-1, [one; 2])]).collect());
        }
        equations.extend(
            self.pins
                .iter()
                .map(|p| vec![(-p.denominator, [p.unknown, one]), (p.numerator, [one; 2])]),
        );
        equations
    }

    /// The forces on a stressed node along one axis: the rim's, if it is an anchor, and those of its rods.
    fn balance(&self, node: usize, axis: usize) -> Equation {
        let own = 2 * node + axis;
        let multiplier = self.multipliers().into_iter().filter(|m| m.0 == node);
        let mut balance: Equation = multiplier.map(|(_, m)| (-1, [m, own])).collect();
        for (rod, &[u, v]) in self.rods[..self.stressed].iter().enumerate() {
            if u == node || v == node {
                let (weight, other) = (self.weight(rod), 2 * (u + v - node) + axis);
                balance.extend([(1, [weight, own]), (-1, [weight, other])]);
            }
        }
        balance
    }

    /// The equations that are not spare.
    pub fn square_system(&self, spare: &[usize]) -> Vec<Equation> {
        self.equations()
            .into_iter()
            .enumerate()
            .filter(|(i, _)| !spare.contains(i))
            .map(|(_, e)| e)
            .collect()
    }
}
