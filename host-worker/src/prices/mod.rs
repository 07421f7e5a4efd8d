//! The fuel that each WebAssembly operator burns.
//!
//! Operators that cost the processor about the same form a [`Class`], and a class has one price.

mod classify;

use wasmtime::{OperatorCost, wasmparser};

use crate::terms;

/// Declares each class once, with its price and the operators that it covers.
macro_rules! classes {
    ($($class:ident = $price:literal, $covers:literal;)*) => {
        /// Operators that share a price.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Class {
            $(#[doc = $covers] $class,)*
        }

        impl Class {
            /// Every class, in the order of [`Prices`].
            pub const ALL: &[Self] = &[$(Self::$class,)*];

            /// The operators of this class, in words.
            pub fn covers(self) -> &'static str {
                match self {
                    $(Self::$class => $covers,)*
                }
            }
        }

        impl Prices {
            /// The prices of contract [`terms::VERSION`].
            pub const CONTRACT: Self = Self([$($price,)*]);
        }
    };
}

classes! {
    Free = 0, "locals, constants, `block`, `loop`, `else`, `end`, `return`, `drop`, `nop`";
    Integer = 2, "integer add, subtract, compare, `and`, `or`, wrap and extend";
    Shift = 3, "integer shift, rotate, `xor` and bit counts";
    Multiply = 10, "integer multiply";
    Divide = 36, "integer divide and remainder";
    Select = 3, "`select`";
    Load = 2, "loads of any type, `global.get`, `memory.size`";
    Store = 2, "stores of any type, `global.set`";
    Branch = 9, "`br`, `br_if`, `if`";
    BranchTable = 42, "`br_table`";
    Call = 50, "`call`";
    CallIndirect = 64, "`call_indirect`";
    Float = 11, "float add, subtract, multiply, round, promote and demote";
    Divide32 = 36, "`f32` and `f32x4` divide";
    Divide64 = 45, "`f64` and `f64x2` divide";
    Root32 = 45, "`f32` and `f32x4` square root";
    Root64 = 66, "`f64` and `f64x2` square root";
    FloatMinMax = 40, "float `min` and `max`";
    FloatBits = 8, "float compare, `abs`, `neg`, `copysign`, `pmin`, `pmax`, reinterpret";
    Convert = 21, "conversions between integers and floats";
    VectorBits = 5, "vector `and`, `andnot`, `or`, `not` and `bitselect`";
    Vector = 8, "vector `xor`, and other operators on integer vectors";
    VectorMultiply = 11, "vector integer multiply, `dot`, `extmul`, `q15mulr`, `popcnt`";
    Lane = 3, "shuffle, swizzle, splat, extract and replace";
    Mask = 60, "`bitmask`, `any_true`, `all_true`";
    Bulk = 100, "`memory.copy`, `memory.fill`";
    Runtime = 255, "`memory.grow`, `memory.init`, table, reference and segment operators";
}

/// A price for each [`Class`], in the order of [`Class::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Prices(pub [u8; Class::ALL.len()]);

impl Prices {
    /// The price of one operator of `class`.
    pub fn of(&self, class: Class) -> u8 {
        self.0[class as usize]
    }

    /// The engine's table. It is filled from the parser's own list, so no operator is forgotten.
    pub(crate) fn operator_cost(&self) -> OperatorCost {
        let mut cost = OperatorCost::new();
        macro_rules! price_each {
            ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
                $(cost.$name = self.of(Class::of(stringify!($name)));)*
            };
        }
        wasmparser::for_each_operator!(price_each);

        let variable = &mut cost.variable;
        variable.memory_grow_per_page = terms::PAGE_PRICE;
        variable.memory_copy_per_byte = terms::BULK_BYTE_PRICE;
        variable.memory_fill_per_byte = terms::BULK_BYTE_PRICE;
        variable.memory_init_per_byte = terms::BULK_BYTE_PRICE;
        variable.table_copy_per_element = terms::TABLE_ELEMENT_PRICE;
        variable.table_fill_per_element = terms::TABLE_ELEMENT_PRICE;
        variable.table_init_per_element = terms::TABLE_ELEMENT_PRICE;
        variable.table_grow_per_element = terms::TABLE_ELEMENT_PRICE;
        cost
    }
}
