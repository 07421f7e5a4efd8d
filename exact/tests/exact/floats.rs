use exact::{Instance, Packing, SnapError, check, check_output, snap, to_f64};
use rand::RngExt;

use crate::{Rng, number, seeds};

const ODD_FLOATS: [f64; 10] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    f64::MIN_POSITIVE,
    0.0,
    1e-16,
    0.5,
    1.0,
];

fn any_float(rng: &mut Rng) -> f64 {
    match rng.random_range(0..20) {
        0 => f64::from_bits(rng.random()),
        1 => ODD_FLOATS[rng.random_range(0..ODD_FLOATS.len())],
        _ => rng.random(),
    }
}

#[test]
fn any_floats_come_out_feasible_or_are_refused() {
    let mut accepted = 0;
    for (seed, mut rng) in seeds(3000) {
        let width = ["1", "13/12", "1/20", "20", "399.9"][rng.random_range(0..5)];
        let instance = Instance::new(rng.random_range(1..12), number(width).reduced()).unwrap();
        let circle = |_| [(); 3].map(|()| any_float(&mut rng));
        let floats: Vec<_> = (0..instance.n()).map(circle).collect();
        if let Ok(snapped) = snap(instance.width(), &floats) {
            let line = serde_json::from_str(&snapped.to_line()).unwrap();
            let packing = check_output(&instance, &line);
            assert_eq!(packing, Ok(snapped.to_packing()), "seed {seed}");
            assert_eq!(snapped.to_packing().sum(), snapped.sum());
            accepted += 1;
        }
    }
    assert!((500..2500).contains(&accepted), "{accepted}");
}

/// Each circle grows until it touches a wall or an earlier circle, as far as floats can tell.
fn touching_floats(rng: &mut Rng, n: usize, width: f64) -> Vec<[f64; 3]> {
    let mut circles: Vec<[f64; 3]> = Vec::new();
    while circles.len() < n {
        let (x, y) = (width * rng.random::<f64>(), rng.random::<f64>());
        let gaps = circles.iter().map(|[cx, cy, r]| (x - cx).hypot(y - cy) - r);
        let r = gaps.chain([x, y, width - x, 1.0 - y]).fold(1.0, f64::min);
        if r > 1e-9 {
            circles.push([x, y, r]);
        }
    }
    circles
}

#[test]
fn floats_that_touch_lose_under_1e_12_of_their_sum() {
    for (seed, mut rng) in seeds(60) {
        let n = [1, 26, 100, 1000][seed as usize % 4];
        let width = number(["1", "17/11", "20"][seed as usize % 3]);
        let floats = touching_floats(&mut rng, n, to_f64(&width));
        let packing: Packing = snap(&width, &floats).unwrap().to_packing();
        assert_eq!(check(&Instance::new(n, width).unwrap(), &packing), Ok(()));
        let before: f64 = floats.iter().map(|[_, _, r]| r).sum();
        let lost = before - to_f64(&packing.sum());
        assert!(lost < 1e-12 * before, "seed {seed} lost {lost}");
    }
}

#[test]
fn a_refusal_names_the_circle() {
    let refusal = |second| snap(&number("1"), &[[0.5, 0.5, 0.1], second]).unwrap_err();
    assert_eq!(refusal([f64::NAN, 0.5, 0.1]), SnapError::NotFinite(1));
    assert_eq!(refusal([0.5, 0.5, 0.1]), SnapError::NoRoom(1));
    assert_eq!(refusal([0.2, 0.2, -0.1]), SnapError::NoRoom(1));
}
