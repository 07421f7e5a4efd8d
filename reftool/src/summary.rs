//! What a set's references amount to. It names no instance, since a set may be hidden.

use exact::to_f64;

use crate::line::Line;

/// A sum ties with another if it falls short by no more than this.
pub const TIE: f64 = 1e-6;

pub fn summary(lines: &[Line]) -> String {
    let referenced = lines.iter().filter(|line| line.reference.is_some()).count();
    let mut text = format!("{referenced} of {} instances have a reference", lines.len());
    let squares = lines.iter().filter_map(|line| {
        Some((
            to_f64(&line.backing.as_ref()?.sum),
            to_f64(&line.best_known()?.sum),
        ))
    });
    let squares: Vec<(f64, f64)> = squares.collect();
    if !squares.is_empty() {
        let mean =
            squares.iter().map(|(own, known)| own / known).sum::<f64>() / squares.len() as f64;
        let ties = squares
            .iter()
            .filter(|(own, known)| known - own <= TIE)
            .count();
        text += &format!(
            "\nOur packings of {} squares average {:.8} of the best known sums; {ties} are within {TIE:e} or above",
            squares.len(),
            (mean * 1e8).floor() / 1e8
        );
    }
    text
}
