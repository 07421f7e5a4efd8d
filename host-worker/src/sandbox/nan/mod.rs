//! Makes NaNs canonical, but only where a program could tell.
//!
//! Processors disagree on the sign and payload of a NaN that arithmetic makes. The engine can
//! follow every float operation with a *fix-up*, which replaces any NaN by the canonical one, but
//! that more than doubles the time of numerical code. Most results only feed more arithmetic, which
//! is blind to a NaN's bits. So we leave the engine's setting off, and write a fix-up into the
//! module after just those operations whose result can reach an operator that sees its bits.
//! Everything that the program stores, prints or branches on is then as under the engine's setting.
//!
//! [`rules`] says what each operator does with a NaN, and [`flow`] follows the values through a
//! function. Time and memory are linear in the module.

mod flow;
mod rules;
#[cfg(test)]
mod tests;

use wasm_encoder::{CodeSection, Encode, Ieee32, Ieee64, InstructionSink, RawSection, ValType};
use wasmtime::wasmparser::{FunctionBody, Operator, Parser, Payload, Result};

use self::rules::{Rule, Shape, Width};

const NAN_32: u32 = 0x7fc0_0000;
const NAN_64: u64 = 0x7ff8_0000_0000_0000;
const NAN_32X4: i128 = NAN_32 as i128 * 0x1_0000_0001_0000_0001_0000_0001;
const NAN_64X2: i128 = NAN_64 as i128 * 0x1_0000_0000_0000_0001;
/// The locals that each function gains, for a fix-up to hold its value in.
const SCRATCH: [ValType; 3] = [ValType::F32, ValType::F64, ValType::V128];

/// Returns a valid `module` with the fix-ups that it needs.
pub(super) fn add_fix_ups(module: &[u8]) -> Result<Vec<u8>> {
    rewrite(module, &Rule::of)
}

fn rewrite(module: &[u8], rules: &impl Fn(&Operator, Width) -> Rule) -> Result<Vec<u8>> {
    let mut rewritten = wasm_encoder::Module::new();
    let mut parameters_by_type = Vec::new();
    let mut parameters_by_function = Vec::new();
    let mut code = CodeSection::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload?;
        match &payload {
            Payload::TypeSection(types) => {
                for function_type in types.clone().into_iter_err_on_gc_types() {
                    parameters_by_type.push(function_type?.params().len() as u32);
                }
            }
            Payload::FunctionSection(functions) => {
                for type_index in functions.clone() {
                    parameters_by_function.push(parameters_by_type[type_index? as usize]);
                }
            }
            Payload::CodeSectionStart { .. } => continue,
            Payload::CodeSectionEntry(body) => {
                let parameters = parameters_by_function[code.len() as usize];
                code.raw(&rewrite_body(module, body, parameters, rules)?);
                if code.len() as usize == parameters_by_function.len() {
                    rewritten.section(&code);
                }
            }
            _ => {}
        }
        if let Some((id, range)) = payload.as_section() {
            let data = &module[range];
            rewritten.section(&RawSection { id, data });
        }
    }
    Ok(rewritten.finish())
}

/// Copies the body byte for byte, with the scratch locals after its own and the fix-ups spliced in.
fn rewrite_body(
    module: &[u8],
    body: &FunctionBody,
    parameters: u32,
    rules: &impl Fn(&Operator, Width) -> Rule,
) -> Result<Vec<u8>> {
    let mut rewritten = Vec::new();
    let mut groups = body.get_locals_reader()?;
    let groups_start = groups.original_position();
    let mut first_scratch = parameters;
    for _ in 0..groups.get_count() {
        first_scratch += groups.read()?.0;
    }
    let mut copied = groups.original_position();
    (groups.get_count() + SCRATCH.len() as u32).encode(&mut rewritten);
    rewritten.extend(&module[groups_start..copied]);
    for scratch in SCRATCH {
        1_u32.encode(&mut rewritten);
        scratch.encode(&mut rewritten);
    }

    let operators = body.get_operators_reader()?.into_iter_with_offsets();
    let (operators, offsets): (Vec<_>, Vec<_>) = operators.collect::<Result<_>>()?;
    let seen_results = |width| flow::seen_results(&operators, |operator| rules(operator, width));
    let mut fix_ups = Width::BOTH.map(seen_results).concat();
    fix_ups.sort_by_key(|&(index, _)| index);
    for (index, shape) in fix_ups {
        // A body's last operator is `end`, so there is always a next one.
        let offset = offsets[index + 1];
        rewritten.extend(&module[copied..offset]);
        write_fix_up(&mut rewritten, shape, first_scratch);
        copied = offset;
    }
    rewritten.extend(&module[copied..body.range().end]);
    Ok(rewritten)
}

/// Turns the `x` on the stack into `if x >= x { x } else { NaN }`, lane by lane. Only a NaN fails
/// that test, and x86 needs one jump for it where `==` needs two.
fn write_fix_up(code: &mut Vec<u8>, shape: Shape, first_scratch: u32) {
    let mut code = InstructionSink::new(code);
    let x = match shape {
        Shape::F32 => first_scratch,
        Shape::F64 => first_scratch + 1,
        Shape::F32x4 | Shape::F64x2 => first_scratch + 2,
    };
    code.local_tee(x);
    match shape {
        Shape::F32 => code.f32_const(Ieee32::new(NAN_32)),
        Shape::F64 => code.f64_const(Ieee64::new(NAN_64)),
        Shape::F32x4 => code.v128_const(NAN_32X4),
        Shape::F64x2 => code.v128_const(NAN_64X2),
    };
    code.local_get(x).local_get(x);
    match shape {
        Shape::F32 => code.f32_ge().select(),
        Shape::F64 => code.f64_ge().select(),
        Shape::F32x4 => code.f32x4_ge().v128_bitselect(),
        Shape::F64x2 => code.f64x2_ge().v128_bitselect(),
    };
}
