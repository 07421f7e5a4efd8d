//! Estimates the work of compiling a module, so that one which would take too long is refused at
//! once, and on every host alike.
//!
//! The compiler's time and memory follow products such as locals times branches, which a few
//! kilobytes can make huge. Each weight below is about the microseconds that its item takes in the
//! worst shape of module that we know; `cargo bench --bench compile` times those shapes. The module
//! need not be valid, since validating such a module can be slow too.

mod function;

use wasmtime::wasmparser::{ElementItems, Parser, Payload, Result, TypeRef};

/// A function or a type, each of which is compiled with a trampoline.
const DEFINITION: u64 = 100;
/// A parameter or a result, wherever it is declared or passed.
const VALUE: u64 = 5;
/// An element of a table segment, or a global. The engine compiles one function to set them all.
const INITIAL_VALUE: u64 = 10;
const TABLE_SEGMENT: u64 = 300;

/// The estimated cost of compiling a module.
#[derive(Default)]
pub(super) struct CompileCost {
    /// The cost of all of it, which bounds the time.
    pub module: u64,
    /// The cost of its dearest function, which bounds the memory.
    pub dearest_function: u64,
}

impl CompileCost {
    pub fn of(module: &[u8]) -> Result<Self> {
        let mut cost = Self::default();
        let mut signatures = Signatures::default();
        let mut next_body = 0;
        let mut start_up = 0;
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::TypeSection(types) => {
                    // Validation refuses the other types, and gives the better message.
                    for one in types.into_iter_err_on_gc_types().map_while(Result::ok) {
                        let values = (one.params().len() + one.results().len()) as u64;
                        signatures.by_type.push(values);
                        cost.add_function(DEFINITION + VALUE * values);
                    }
                }
                Payload::ImportSection(imports) => {
                    for import in imports.into_imports() {
                        if let TypeRef::Func(type_index) = import?.ty {
                            signatures.declare_function(type_index);
                            next_body += 1;
                        }
                    }
                }
                Payload::FunctionSection(functions) => {
                    for type_index in functions {
                        signatures.declare_function(type_index?);
                    }
                }
                Payload::GlobalSection(globals) => {
                    start_up += INITIAL_VALUE * u64::from(globals.count());
                }
                Payload::ElementSection(segments) => {
                    for segment in segments {
                        let count = match segment?.items {
                            ElementItems::Functions(items) => items.count(),
                            ElementItems::Expressions(_, items) => items.count(),
                        };
                        start_up += TABLE_SEGMENT + INITIAL_VALUE * u64::from(count);
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let values = signatures.of_function(next_body);
                    cost.add_function(function::cost(&body, values, &signatures)?);
                    next_body += 1;
                }
                _ => {}
            }
        }
        cost.add_function(start_up);
        Ok(cost)
    }

    fn add_function(&mut self, cost: u64) {
        self.module = self.module.saturating_add(cost);
        self.dearest_function = self.dearest_function.max(cost);
    }
}

/// How many parameters and results each type and each function has; 0 if there is no such one.
#[derive(Default)]
struct Signatures {
    by_type: Vec<u64>,
    by_function: Vec<u64>,
}

impl Signatures {
    fn declare_function(&mut self, type_index: u32) {
        self.by_function.push(self.of_type(type_index));
    }

    fn of_type(&self, index: u32) -> u64 {
        self.by_type.get(index as usize).copied().unwrap_or(0)
    }

    fn of_function(&self, index: u32) -> u64 {
        self.by_function.get(index as usize).copied().unwrap_or(0)
    }
}
