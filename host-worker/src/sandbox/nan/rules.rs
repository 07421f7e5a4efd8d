//! What each operator does with a NaN whose bits the processor chose.
//!
//! Only the list of operators that make NaNs must be complete. An operator that is in no other list
//! gets the most cautious role.

use wasmtime::wasmparser::{self, Operator};

/// The size of a float, or of a vector's lane. To an operator on one width, a NaN of the other is
/// an ordinary pattern of bits, so each width has rules and an analysis of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    F32 = 4,
    F64 = 8,
}

impl Width {
    pub const BOTH: [Self; 2] = [Self::F32, Self::F64];
}

/// The type of a float result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    F32,
    F64,
    F32x4,
    F64x2,
}

impl Shape {
    fn width(self) -> Width {
        match self {
            Self::F32 | Self::F32x4 => Width::F32,
            Self::F64 | Self::F64x2 => Width::F64,
        }
    }
}

/// What an operator does with a NaN among its operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It acts alike on every NaN.
    Blind,
    /// It is blind, and its result is a mask: each lane is all zeros or all ones.
    MakesMask,
    /// It passes NaNs on if its last operand is a mask, and otherwise sees their bits.
    AppliesMask,
    /// It acts alike on every NaN, except that its result may hold that NaN, as a whole lane.
    Passes,
    /// It may act on the bits.
    Sees,
    /// It sees the bits, and control may go elsewhere from here.
    Branches,
    /// It sees the bits, and control may also arrive here from elsewhere.
    Joins,
    /// It reads this local.
    Gets(u32),
    /// It writes this local.
    Sets(u32),
}

/// All that the analysis knows of an operator, for NaNs of one width.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rule {
    pub role: Role,
    /// The shape of its result, if that can hold a new NaN of this width.
    pub makes: Option<Shape>,
}

impl Rule {
    pub fn of(operator: &Operator, width: Width) -> Self {
        Self {
            role: role(operator, width),
            makes: arithmetic(operator).filter(|shape| shape.width() == width),
        }
    }
}

/// The shape of the result, for the 48 operators that make NaNs.
#[rustfmt::skip]
fn arithmetic(operator: &Operator) -> Option<Shape> {
    use Operator::*;
    match operator {
        F32Add | F32Sub | F32Mul | F32Div | F32Min | F32Max | F32Sqrt
        | F32Ceil | F32Floor | F32Trunc | F32Nearest | F32DemoteF64 => Some(Shape::F32),
        F64Add | F64Sub | F64Mul | F64Div | F64Min | F64Max | F64Sqrt
        | F64Ceil | F64Floor | F64Trunc | F64Nearest | F64PromoteF32 => Some(Shape::F64),
        F32x4Add | F32x4Sub | F32x4Mul | F32x4Div | F32x4Min | F32x4Max | F32x4Sqrt
        | F32x4Ceil | F32x4Floor | F32x4Trunc | F32x4Nearest
        | F32x4DemoteF64x2Zero => Some(Shape::F32x4),
        F64x2Add | F64x2Sub | F64x2Mul | F64x2Div | F64x2Min | F64x2Max | F64x2Sqrt
        | F64x2Ceil | F64x2Floor | F64x2Trunc | F64x2Nearest
        | F64x2PromoteLowF32x4 => Some(Shape::F64x2),
        _ => None,
    }
}

#[rustfmt::skip]
fn role(operator: &Operator, width: Width) -> Role {
    use Operator::*;
    let only_for = |own: Width, role: Role| if own == width { role } else { Role::Sees };
    match *operator {
        LocalGet { local_index } => Role::Gets(local_index),
        LocalSet { local_index } | LocalTee { local_index } => Role::Sets(local_index),

        Drop => Role::Blind,
        F32Eq | F32Ne | F32Lt | F32Gt | F32Le | F32Ge
        | I32TruncF32S | I32TruncF32U | I32TruncSatF32S | I32TruncSatF32U
        | I64TruncF32S | I64TruncF32U | I64TruncSatF32S | I64TruncSatF32U
        | I32x4TruncSatF32x4S | I32x4TruncSatF32x4U
        | F64PromoteF32 | F64x2PromoteLowF32x4 => only_for(Width::F32, Role::Blind),
        F64Eq | F64Ne | F64Lt | F64Gt | F64Le | F64Ge
        | I32TruncF64S | I32TruncF64U | I32TruncSatF64S | I32TruncSatF64U
        | I64TruncF64S | I64TruncF64U | I64TruncSatF64S | I64TruncSatF64U
        | I32x4TruncSatF64x2SZero | I32x4TruncSatF64x2UZero
        | F32DemoteF64 | F32x4DemoteF64x2Zero => only_for(Width::F64, Role::Blind),
        // The rest of arithmetic reads the width that it writes.
        _ if let Some(shape) = arithmetic(operator) => only_for(shape.width(), Role::Blind),

        F32x4Eq | F32x4Ne | F32x4Lt | F32x4Gt | F32x4Le
        | F32x4Ge => only_for(Width::F32, Role::MakesMask),
        F64x2Eq | F64x2Ne | F64x2Lt | F64x2Gt | F64x2Le
        | F64x2Ge => only_for(Width::F64, Role::MakesMask),
        V128And | V128AndNot | V128Bitselect => Role::AppliesMask,

        Select | TypedSelect { .. } => Role::Passes,
        I8x16Shuffle { lanes } if moves_whole_lanes(lanes, width) => Role::Passes,
        F32Neg | F32Abs | F32x4Neg | F32x4Abs | F32x4PMin | F32x4PMax | F32x4Splat
        | F32x4ExtractLane { .. } | F32x4ReplaceLane { .. } => only_for(Width::F32, Role::Passes),
        F64Neg | F64Abs | F64x2Neg | F64x2Abs | F64x2PMin | F64x2PMax | F64x2Splat
        | F64x2ExtractLane { .. } | F64x2ReplaceLane { .. } => only_for(Width::F64, Role::Passes),

        Block { .. } | Call { .. } | CallIndirect { .. } | Return => Role::Sees,
        Br { .. } | BrIf { .. } | BrTable { .. } | If { .. } => Role::Branches,
        _ if arity(operator).is_none() => Role::Joins,
        _ => Role::Sees,
    }
}

fn moves_whole_lanes(source_bytes: [u8; 16], width: Width) -> bool {
    let size = width as u8;
    source_bytes.chunks(size.into()).all(|lane| {
        let first = lane[0];
        first.is_multiple_of(size) && lane.iter().copied().eq(first..first + size)
    })
}

/// How many values an operator pops and pushes, or `None` for calls and control flow, where that
/// depends on the module's types.
pub fn arity(operator: &Operator) -> Option<(usize, usize)> {
    macro_rules! counts {
        (arity $pops:literal -> $pushes:literal) => {
            Some(($pops, $pushes))
        };
        (arity custom) => {
            None
        };
    }
    macro_rules! look_up {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident ($($arity:tt)*))*) => {
            match operator {
                $(Operator::$name { .. } => counts!($($arity)*),)*
                _ => None,
            }
        };
    }
    wasmparser::for_each_operator!(look_up)
}
