//! The figures that both kinds of output share. Each is rounded against the packing.

use exact::{Survey, scientific_up};

/// The decimals to which a sum is cut, where it is not given in full.
pub const SUM_PLACES: usize = 30;

/// The least slack in every wall and pair test that passes the packing, if it is known.
pub fn least_tolerance(survey: &Survey) -> Option<String> {
    if !survey.complete || !survey.bad_radii.is_empty() {
        return None;
    }
    Some(
        survey
            .worst
            .first()
            .map_or("0".into(), |worst| scientific_up(&worst.depth)),
    )
}
