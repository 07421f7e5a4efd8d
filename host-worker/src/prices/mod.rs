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
    Free = 0, "locals, scalar constants, `block`, `loop`, `else`, `end`, `return`, `drop`, `nop`";
    Integer = 2, "integer add, subtract, compare, bitwise, shift, count, wrap and extend";
    Multiply = 3, "integer multiply";
    Divide = 38, "integer divide and remainder";
    Select = 3, "`select`";
    Load = 2, "loads of any type, `global.get`, `memory.size`";
    Store = 2, "stores of any type, `global.set`";
    Branch = 9, "`br`, `br_if`, `if`";
    BranchTable = 36, "`br_table`";
    Call = 56, "`call`";
    CallIndirect = 70, "`call_indirect`";
    Float = 12, "scalar float add, subtract, multiply, round, promote and demote";
    FloatDivide = 30, "scalar float divide and square root";
    FloatMinMax = 17, "float `min` and `max`, scalar or vector";
    FloatBits = 3, "scalar float compare, `abs`, `neg`, `copysign`, reinterpret";
    Convert = 9, "conversions between integers and floats, scalar or vector";
    VectorFloat = 7, "vector float add, subtract, multiply, round, promote and demote";
    VectorDivide = 11, "vector float divide and square root";
    Vector = 2, "vector integer, bitwise, compare, `abs`, `neg`, `pmin`, `pmax`, `v128.const`";
    VectorMultiply = 5, "vector integer multiply, `dot`, `extmul`, `q15mulr`, `popcnt`";
    Lane = 2, "shuffle, swizzle, splat, extract and replace";
    Mask = 128, "`bitmask`, `any_true`, `all_true`";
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
