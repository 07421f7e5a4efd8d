//! Figures as the page writes them. Sums and ratios are cut, so a near miss never shows as a hit.

use exact::{Rational, cut_decimal, scientific_down, scientific_up};

use crate::table::{as_printed, ratio_cell};
use store::run::InstanceRecord;

/// A ratio this close to 1 ties with the reference, whose last published digits are noise.
pub const TIE: f64 = 1e-10;
pub const PLACES: usize = 10;
/// Stands where there is no figure.
pub const NONE: &str = "–";

pub fn name(item: &InstanceRecord) -> String {
    format!("n = {}, W = {}", item.n, item.width)
}

pub fn ratio_text(ratio: Option<f64>) -> String {
    ratio.map_or(NONE.into(), ratio_cell)
}

/// 1 minus the ratio, rounded up.
pub fn shortfall_text(ratio: Option<f64>) -> String {
    let one = Rational::from_integer(1.into());
    ratio
        .and_then(as_printed)
        .map_or(NONE.into(), |ratio| match ratio > one {
            true => format!("-{}", scientific_down(&(ratio - one))),
            false => scientific_up(&(one - ratio)),
        })
}

pub fn sum_text(sum: Option<&str>) -> String {
    let sum = sum.and_then(|sum| exact::parse_written(sum).ok());
    sum.map_or(NONE.into(), |sum| cut_decimal(&sum, PLACES))
}
