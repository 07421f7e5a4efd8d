//! Finds the float results in a function whose bits some operator can see.
//!
//! One pass builds a graph, with a node for each value and an edge wherever one value may become
//! another. Between joins of control flow, it knows which value each local holds. Across them, all
//! that a local ever carries shares one node. Then "seen" spreads backwards along the edges.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;

use wasmtime::wasmparser::Operator;

use super::rules::{Role, Rule, Shape, arity};

type Node = usize;

/// The shape of each result that needs a fix-up, with the index of its operator.
pub fn seen_results(
    operators: &[Operator],
    rule_of: impl Fn(&Operator) -> Rule,
) -> Vec<(usize, Shape)> {
    if operators
        .iter()
        .all(|operator| rule_of(operator).makes.is_none())
    {
        return Vec::new();
    }
    let mut graph = Graph::default();
    let mut results = Vec::new();
    for (index, operator) in operators.iter().enumerate() {
        let Rule { role, makes } = rule_of(operator);
        graph.step(role, arity(operator));
        if let Some(shape) = makes {
            results.push((graph.top(), index, shape));
        }
    }
    let seen = graph.spread_seen();
    let needed = results.into_iter().filter(|&(node, ..)| seen[node]);
    needed.map(|(_, index, shape)| (index, shape)).collect()
}

#[derive(Default)]
struct Graph {
    /// For each node, the nodes whose NaNs it may hold.
    sources: Vec<Vec<Node>>,
    /// The nodes that an operator sees directly.
    seen: Vec<Node>,
    /// The nodes that are known to be masks.
    masks: BTreeSet<Node>,
    /// The top of the operand stack. Whatever lies below it is already seen.
    stack: Vec<Node>,
    /// The value of each local that was set since the last join.
    known: BTreeMap<u32, Node>,
    /// Those of them that were set since the last branch, and so have not reached `shared`.
    unshared: BTreeMap<u32, Node>,
    /// For each local, the node for every value that it carries over a branch or a join.
    shared: BTreeMap<u32, Node>,
}

impl Graph {
    fn step(&mut self, role: Role, arity: Option<(usize, usize)>) {
        // Without an arity, the operator is taken to use the whole stack.
        let (pops, pushes) = arity.unwrap_or((self.stack.len(), 0));
        let operands = self.stack.split_off(self.stack.len().saturating_sub(pops));
        let last_is_mask = operands
            .last()
            .is_some_and(|last| self.masks.contains(last));
        let result = match role {
            Role::Blind | Role::MakesMask => self.node(Vec::new()),
            Role::Passes => self.node(operands),
            Role::AppliesMask if last_is_mask => self.node(operands),
            Role::AppliesMask | Role::Sees | Role::Branches | Role::Joins => {
                self.seen.extend(operands);
                self.node(Vec::new())
            }
            Role::Gets(local) => match self.known.get(&local) {
                Some(&value) => value,
                None => self.shared_node(local),
            },
            Role::Sets(local) => {
                let value = operands.first().copied();
                let value = value.unwrap_or_else(|| self.node(Vec::new()));
                self.known.insert(local, value);
                self.unshared.insert(local, value);
                value
            }
        };
        self.stack.extend(std::iter::repeat_n(result, pushes));

        if role == Role::MakesMask {
            self.masks.insert(result);
        }
        if matches!(role, Role::Branches | Role::Joins) {
            for (local, value) in mem::take(&mut self.unshared) {
                let shared = self.shared_node(local);
                self.sources[shared].push(value);
            }
        }
        if role == Role::Joins {
            self.known.clear();
        }
    }

    fn node(&mut self, sources: Vec<Node>) -> Node {
        self.sources.push(sources);
        self.sources.len() - 1
    }

    fn shared_node(&mut self, local: u32) -> Node {
        if let Some(&node) = self.shared.get(&local) {
            return node;
        }
        let node = self.node(Vec::new());
        self.shared.insert(local, node);
        node
    }

    fn top(&self) -> Node {
        *self.stack.last().expect("arithmetic has a result")
    }

    /// Whether each node is seen, directly or through others. Each edge is followed once at most.
    fn spread_seen(mut self) -> Vec<bool> {
        let mut is_seen = vec![false; self.sources.len()];
        while let Some(node) = self.seen.pop() {
            is_seen[node] = true;
            self.seen.append(&mut self.sources[node]);
        }
        is_seen
    }
}
