//! Exact arithmetic, free of floats. The checker and the solver both build on it.

pub mod bounds;
pub mod decimal;
pub mod factor;
pub mod fraction;
pub mod interval;
pub mod modular;
pub mod poly;

pub use bounds::Bounds;
pub use decimal::Decimal;
pub use fraction::RationalPoly;
pub use interval::Interval;
pub use poly::Poly;
