//! Reads a module without compiling it. The worker and the audit share this one scan.

use std::io::{self, Read};
use std::path::Path;

use sha2::{Digest, Sha256};
use wasmtime::wasmparser::{
    self, Data, DataKind, ExternalKind, FuncType, FunctionBody, Operator, Parser, Payload, TypeRef,
    Validator, WasmFeatures,
};

use super::compile_cost::CompileCost;
use super::engine::{FEATURES, allowed_features};
use super::output::printable;
use super::{Import, Measure, Rejection};
use crate::terms;

const PAGE_BYTES: u64 = 1 << 16;
const REQUIRED_EXPORTS: [(&str, ExternalKind); 2] = [
    ("_start", ExternalKind::Func),
    ("memory", ExternalKind::Memory),
];

/// Reads a module's file, but no more of it than it takes to see that it is too large.
pub fn read_module(path: &Path) -> io::Result<Vec<u8>> {
    let mut module = Vec::new();
    let file = fs_err::File::open(path)?;
    file.take(terms::MAX_MODULE as u64 + 1)
        .read_to_end(&mut module)?;
    Ok(module)
}

/// What a module is made of, and every reason to refuse it.
///
/// ```
/// let module = wat::parse_str(r#"(module (memory (export "memory") 2000) (func (export "_start")))"#)?;
/// let scan = host_worker::Scan::of(&module);
/// assert!(scan.imports.is_empty());
/// assert!(scan.rejections[0].to_string().contains("initial memory"));
/// # Ok::<(), wat::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Scan {
    /// The SHA-256 of the bytes, in lower-case hexadecimal.
    pub sha256: String,
    /// Every import, provided or not.
    pub imports: Vec<Import>,
    /// Every size that has a limit.
    pub measures: Vec<Measure>,
    /// The bytes in data segments: strings, tables and whatever else the build embedded.
    pub data_bytes: u64,
    /// Why the module is refused, most telling reason first; empty if it passes.
    pub rejections: Vec<Rejection>,
}

impl Scan {
    /// Scans any bytes, in time proportional to their length.
    pub fn of(module: &[u8]) -> Self {
        let sha256 = hex::encode(Sha256::digest(module));
        match Contents::read(module) {
            Ok(contents) => Self {
                sha256,
                measures: contents.measures().to_vec(),
                rejections: contents.rejections(module),
                data_bytes: contents.data_bytes,
                imports: contents.imports,
            },
            Err(rejection) => Self {
                sha256,
                rejections: vec![rejection],
                ..Self::default()
            },
        }
    }

    /// The [`FEATURES`] that the scanned module cannot do without, or `None` if it is over a limit
    /// or is invalid with them all.
    pub fn features_used(&self, module: &[u8]) -> Option<Vec<&'static str>> {
        if self.measures.is_empty() || self.measures.iter().any(Measure::is_over) {
            return None;
        }
        validate(module, allowed_features()).ok()?;
        let needed = |feature| validate(module, allowed_features() - feature).is_err();
        let used = FEATURES.into_iter().filter(|(_, feature)| needed(*feature));
        Some(used.map(|(name, _)| name).collect())
    }
}

fn validate(module: &[u8], features: WasmFeatures) -> Result<(), Rejection> {
    Validator::new_with_features(features).validate_all(module)?;
    Ok(())
}

impl From<wasmparser::Error> for Rejection {
    fn from(error: wasmparser::Error) -> Self {
        Self::Invalid(printable(&error.to_string()))
    }
}

#[derive(Default)]
struct Contents {
    /// `None` stands for a type that is not a plain function's; validation refuses those.
    types: Vec<Option<FuncType>>,
    imports: Vec<Import>,
    exports: Vec<&'static str>,
    has_start: bool,
    module_bytes: u64,
    data_bytes: u64,
    functions: u64,
    largest_body: u64,
    most_locals: u64,
    memory_bytes: u64,
    tables: u64,
    table_elements: u64,
    has_stray_data: bool,
    cost: CompileCost,
}

impl Contents {
    fn read(module: &[u8]) -> Result<Self, Rejection> {
        if Parser::is_component(module) {
            return Err(Rejection::Component);
        }
        if !Parser::is_core_wasm(module) {
            return Err(Rejection::NotAModule);
        }
        if module.len() > terms::MAX_MODULE {
            return Err(Rejection::TooLarge);
        }
        let mut contents = Self {
            module_bytes: module.len() as u64,
            ..Self::default()
        };
        for payload in Parser::new(0).parse_all(module) {
            contents.note(payload?)?;
        }
        contents.cost = CompileCost::of(module)?;
        Ok(contents)
    }

    fn note(&mut self, payload: Payload) -> wasmparser::Result<()> {
        match payload {
            Payload::TypeSection(types) => {
                let types = types.into_iter_err_on_gc_types();
                self.types.extend(types.map(Result::ok));
            }
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.note_import(&import?);
                }
            }
            Payload::TableSection(tables) => {
                for table in tables {
                    self.tables += 1;
                    self.table_elements = self.table_elements.max(table?.ty.initial);
                }
            }
            Payload::MemorySection(memories) => {
                for memory in memories {
                    let bytes = memory?.initial.saturating_mul(PAGE_BYTES);
                    self.memory_bytes = self.memory_bytes.max(bytes);
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export.map(|export| (export.name, export.kind))?;
                    let required = REQUIRED_EXPORTS.iter().find(|&&wanted| wanted == export);
                    self.exports.extend(required.map(|(name, _)| name));
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments {
                    self.note_data(&segment?)?;
                }
            }
            Payload::StartSection { .. } => self.has_start = true,
            Payload::CodeSectionEntry(body) => self.note_body(&body)?,
            _ => {}
        }
        Ok(())
    }

    fn note_import(&mut self, import: &wasmparser::Import) {
        let function = match import.ty {
            TypeRef::Func(index) => self.types.get(index as usize).and_then(Option::as_ref),
            _ => None,
        };
        self.imports.push(Import::judge(import, function));
        self.functions += u64::from(function.is_some());
    }

    /// A segment that does not fit would make the engine compile code for every segment.
    fn note_data(&mut self, segment: &Data) -> wasmparser::Result<()> {
        let size = segment.data.len() as u64;
        self.data_bytes += size;
        if let DataKind::Active { offset_expr, .. } = &segment.kind
            && let Operator::I32Const { value } = offset_expr.get_operators_reader().read()?
        {
            self.has_stray_data |= u64::from(value.cast_unsigned()) + size > self.memory_bytes;
        }
        Ok(())
    }

    fn note_body(&mut self, body: &FunctionBody) -> wasmparser::Result<()> {
        let mut locals = 0;
        for group in body.get_locals_reader()? {
            locals += u64::from(group?.0);
        }
        self.functions += 1;
        self.most_locals = self.most_locals.max(locals);
        self.largest_body = self.largest_body.max(body.as_bytes().len() as u64);
        Ok(())
    }

    fn measures(&self) -> [Measure; 9] {
        let elements = terms::MAX_TABLE_ELEMENTS;
        let dearest = self.cost.dearest_function;
        [
            ("module bytes", self.module_bytes, terms::MAX_MODULE),
            ("functions", self.functions, terms::MAX_FUNCTIONS),
            ("bytes in a function", self.largest_body, terms::MAX_BODY),
            ("locals in a function", self.most_locals, terms::MAX_LOCALS),
            ("initial memory bytes", self.memory_bytes, terms::MAX_MEMORY),
            ("tables", self.tables, 1),
            ("initial table elements", self.table_elements, elements),
            (
                "a function's compile cost",
                dearest,
                terms::MAX_FUNCTION_COST,
            ),
            (
                "total compile cost",
                self.cost.module,
                terms::MAX_MODULE_COST,
            ),
        ]
        .map(|(what, found, limit)| Measure {
            what,
            found,
            limit: limit as u64,
        })
    }

    fn rejections(&self, module: &[u8]) -> Vec<Rejection> {
        let mut rejections = Vec::new();
        let refused = self.imports.iter().filter(|one| one.provided.is_err());
        let refused: Vec<_> = refused.cloned().collect();
        if !refused.is_empty() {
            rejections.push(Rejection::Imports(refused));
        }
        let over = self.measures().into_iter().filter(Measure::is_over);
        rejections.extend(over.map(Rejection::OverLimit));
        if !self.measures().iter().any(Measure::is_over) {
            // Past a limit, even validation can be slow.
            rejections.extend(validate(module, allowed_features()).err());
        }
        if self.has_stray_data {
            let cause = "a data segment lies outside its memory";
            rejections.push(Rejection::Instantiation(cause.into()));
        }
        rejections.extend(self.has_start.then_some(Rejection::StartFunction));
        let required = REQUIRED_EXPORTS.into_iter().map(|(name, _)| name);
        let missing = required.filter(|name| !self.exports.contains(name));
        rejections.extend(missing.map(Rejection::MissingExport));
        rejections
    }
}
