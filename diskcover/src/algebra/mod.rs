//! Exact arithmetic, free of floats. The checker and the solver both build on it.
#![deny(clippy::float_arithmetic)]

pub mod bounds;
pub mod decimal;
pub mod factor;
pub mod fraction;
pub mod interval;
pub mod modular;
pub mod poly;

pub use bounds::Bounds;
pub use decimal::Decimal;
pub use fraction::Fraction;
pub use interval::Interval;
pub use poly::Poly;
