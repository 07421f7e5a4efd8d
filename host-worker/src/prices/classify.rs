//! Sorts each operator into its class, by its name.

use super::Class;

const VECTOR_SHAPES: [&str; 7] = ["V128", "I8x16", "I16x8", "I32x4", "I64x2", "F32x4", "F64x2"];
const SCALAR_SHAPES: [&str; 4] = ["I32", "I64", "F32", "F64"];

impl Class {
    /// The class of an operator, named as the parser names it.
    ///
    /// ```
    /// use host_worker::prices::Class;
    ///
    /// assert_eq!(Class::of("F32x4Sqrt"), Class::Root32);
    /// assert_eq!(Class::of("F32x4PMax"), Class::FloatBits);
    /// ```
    pub fn of(operator: &str) -> Self {
        let mut shapes = VECTOR_SHAPES.iter().chain(&SCALAR_SHAPES);
        match shapes.find_map(|shape| Some((*shape, operator.strip_prefix(shape)?))) {
            Some((shape, operation)) => Self::of_typed(shape, operation),
            None => Self::of_untyped(operator),
        }
    }

    fn of_untyped(operator: &str) -> Self {
        match operator {
            "LocalGet" | "LocalSet" | "LocalTee" | "Block" | "Loop" | "Else" | "End" | "Return"
            | "Drop" | "Nop" | "Unreachable" => Self::Free,
            "Select" | "TypedSelect" => Self::Select,
            "GlobalGet" | "MemorySize" => Self::Load,
            "GlobalSet" => Self::Store,
            "Br" | "BrIf" | "If" => Self::Branch,
            "BrTable" => Self::BranchTable,
            "Call" => Self::Call,
            "CallIndirect" => Self::CallIndirect,
            "MemoryCopy" | "MemoryFill" => Self::Bulk,
            _ => Self::Runtime,
        }
    }

    fn of_typed(shape: &str, operation: &str) -> Self {
        let float = shape.starts_with('F');
        let vector = VECTOR_SHAPES.contains(&shape);
        let is = |stems: &[&str]| stems.iter().any(|stem| operation.starts_with(stem));
        let by_width = |single, double| if shape.contains("32") { single } else { double };
        let rounds = is(&["Ceil", "Floor", "Trunc", "Nearest", "Promote", "Demote"]);
        let moves_lanes = is(&["Shuffle", "Swizzle", "Splat", "ExtractLane", "ReplaceLane"]);
        match () {
            () if is(&["Load"]) => Self::Load,
            () if is(&["Store"]) => Self::Store,
            () if is(&["Const"]) => Self::Free,
            () if float && (rounds || is(&["Add", "Sub", "Mul"])) => Self::Float,
            () if float && is(&["Div"]) => by_width(Self::Divide32, Self::Divide64),
            () if float && is(&["Sqrt"]) => by_width(Self::Root32, Self::Root64),
            () if float && is(&["Min", "Max"]) => Self::FloatMinMax,
            () if is(&["Convert", "Trunc"]) => Self::Convert,
            () if moves_lanes => Self::Lane,
            () if float || is(&["Reinterpret"]) => Self::FloatBits,
            // These mostly feed a branch that cannot be predicted, and pay for its miss.
            () if is(&["Bitmask", "AnyTrue", "AllTrue"]) => Self::Mask,
            () if vector && is(&["Mul", "Dot", "ExtMul", "Q15", "Popcnt"]) => Self::VectorMultiply,
            () if vector && is(&["And", "Or", "Not", "Bitselect"]) => Self::VectorBits,
            () if vector => Self::Vector,
            () if is(&["Mul"]) => Self::Multiply,
            () if is(&["Div", "Rem"]) => Self::Divide,
            () if is(&["Sh", "Rot", "Xor", "Clz", "Ctz", "Popcnt"]) => Self::Shift,
            () => Self::Integer,
        }
    }
}
