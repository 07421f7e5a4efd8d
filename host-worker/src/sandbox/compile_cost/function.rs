//! The cost of compiling one function.

use std::collections::{BTreeMap, BTreeSet};

use wasmtime::wasmparser::{BlockType, FunctionBody, Operator, Result};

use super::{DEFINITION, Signatures, VALUE};

const OPERATOR: u64 = 4;
const BASIC_BLOCK: u64 = 16;
/// A local that may differ between the ways into a label, for each of those ways.
const MERGED_LOCAL: u64 = 3;
// The compiler keeps a table of every local, and every value of a label, by basic block.
const LOCAL_CELLS_PER_UNIT: u64 = 4;
const LABEL_CELLS_PER_UNIT: u64 = 64;
/// The work for a label grows with the square of the ways into it.
const ENTRY_PAIRS_PER_UNIT: u64 = 64;
/// The work for a loop grows with the square of the loops around it.
const LOOP_PAIRS_PER_UNIT: u64 = 128;

/// The cost of a function with this body, and this many parameters and results.
pub fn cost(body: &FunctionBody, values: u64, signatures: &Signatures) -> Result<u64> {
    let mut locals = values;
    for group in body.get_locals_reader()? {
        locals += u64::from(group?.0);
    }
    let whole = Scope {
        values,
        ..Scope::default()
    };
    let mut tally = Tally {
        cost: DEFINITION + 2 * VALUE * values,
        basic_blocks: 1,
        scopes: vec![whole],
        ..Tally::default()
    };
    for operator in body.get_operators_reader()?.into_iter_with_offsets() {
        let (operator, offset) = operator?;
        tally.count(&operator, offset, signatures)?;
    }
    tally.close();
    let per_block = |rows: u64| rows.saturating_mul(tally.basic_blocks);
    Ok(tally.cost
        + per_block(BASIC_BLOCK)
        + per_block(locals) / LOCAL_CELLS_PER_UNIT
        + per_block(tally.label_values) / LABEL_CELLS_PER_UNIT)
}

/// The function, or a `block`, `loop` or `if` in it, that has not ended yet.
#[derive(Default)]
struct Scope {
    start: usize,
    /// How many loops it is in, itself included.
    loops: u64,
    /// Its parameters and results.
    values: u64,
    /// The branches to its label.
    branches: u64,
    /// How many different locals are set in it, once the scopes inside it have added theirs.
    locals_set: i64,
}

#[derive(Default)]
struct Tally {
    cost: u64,
    basic_blocks: u64,
    label_values: u64,
    /// Never empty while operators are counted.
    scopes: Vec<Scope>,
    /// The offset at which each local was last set.
    last_set: BTreeMap<u32, usize>,
}

impl Tally {
    fn count(&mut self, operator: &Operator, offset: usize, signatures: &Signatures) -> Result<()> {
        use Operator::*;
        self.cost += OPERATOR;
        self.basic_blocks += basic_blocks(operator);
        match *operator {
            Block { blockty } | Loop { blockty } | If { blockty } => {
                let values = match blockty {
                    BlockType::Empty => 0,
                    BlockType::Type(_) => 1,
                    BlockType::FuncType(index) => signatures.of_type(index),
                };
                self.open(operator, offset, values);
            }
            // An `end` may also belong to a construct that validation will refuse.
            End if self.scopes.len() > 1 => self.close(),
            Br { relative_depth } | BrIf { relative_depth } => self.branch(relative_depth),
            BrTable { ref targets } => {
                let mut depths = targets.targets().collect::<Result<BTreeSet<_>>>()?;
                depths.insert(targets.default());
                self.basic_blocks += depths.len() as u64;
                let values = self
                    .label(targets.default())
                    .map_or(0, |label| label.values);
                self.cost += u64::from(targets.len()) * (1 + values);
                depths.into_iter().for_each(|depth| self.branch(depth));
            }
            LocalSet { local_index } | LocalTee { local_index } => self.set(local_index, offset),
            Call { function_index } => self.cost += VALUE * signatures.of_function(function_index),
            CallIndirect { type_index, .. } => self.cost += VALUE * signatures.of_type(type_index),
            Return => self.cost += VALUE * self.scopes[0].values,
            _ => {}
        }
        Ok(())
    }

    fn label(&mut self, depth: u32) -> Option<&mut Scope> {
        self.scopes.iter_mut().nth_back(depth as usize)
    }

    fn open(&mut self, operator: &Operator, start: usize, values: u64) {
        let mut loops = self.scopes.last().map_or(0, |outer| outer.loops);
        if let Operator::Loop { .. } = operator {
            loops += 1;
            self.cost += loops * loops / LOOP_PAIRS_PER_UNIT;
        }
        self.label_values += values;
        self.scopes.push(Scope {
            start,
            loops,
            values,
            branches: matches!(operator, Operator::If { .. }).into(),
            locals_set: 0,
        });
    }

    fn close(&mut self) {
        let scope = self.scopes.pop().expect("a scope is open");
        let entries = scope.branches + 1;
        self.cost += entries * VALUE * scope.values + entries * entries / ENTRY_PAIRS_PER_UNIT;
        if let Some(outer) = self.scopes.last_mut() {
            outer.locals_set += scope.locals_set;
            if entries > 1 {
                self.cost += entries * MERGED_LOCAL * scope.locals_set.unsigned_abs();
            }
        }
    }

    fn branch(&mut self, depth: u32) {
        if let Some(label) = self.label(depth) {
            label.branches += 1;
        }
    }

    fn set(&mut self, local: u32, offset: usize) {
        let innermost = self.scopes.len() - 1;
        self.scopes[innermost].locals_set += 1;
        if let Some(before) = self.last_set.insert(local, offset) {
            // The scopes that were already open then have counted this local.
            let open_then = self.scopes.partition_point(|scope| scope.start < before);
            self.scopes[open_then - 1].locals_set -= 1;
        }
    }
}

/// About how many basic blocks an operator adds, with the engine's checks of fuel and bounds.
fn basic_blocks(operator: &Operator) -> u64 {
    use Operator::*;
    match operator {
        Block { .. } | BrIf { .. } => 1,
        If { .. } | CallIndirect { .. } | TableGet { .. } => 3,
        Loop { .. } => 7,
        MemoryCopy { .. } | MemoryFill { .. } | MemoryGrow { .. } | MemoryInit { .. } => 7,
        TableCopy { .. } | TableFill { .. } | TableGrow { .. } | TableInit { .. } => 24,
        _ => 0,
    }
}
