use exact::{
    Allowance, Circle, Failure, Instance, Packing, Place, Rational, Rectangle, TooIntricate, Wall,
    check, check_output, grid, scientific_up, score, survey, survey_within, to_f64,
};
use num_traits::{Signed, Zero};
use serde_json::json;

use crate::{lattice_packing, number, packing, rectangle, seeds};

/// The rules as the contract writes them, on every pair.
fn naive_places(rectangle: &Rectangle, packing: &Packing) -> Vec<Place> {
    let mut places = Vec::new();
    for (index, Circle { x, y, r }) in packing.circles.iter().enumerate() {
        let walls = [
            (Wall::Left, (x - r).is_negative()),
            (Wall::Right, x + r > rectangle.width),
            (Wall::Bottom, (y - r).is_negative()),
            (Wall::Top, y + r > rectangle.height),
        ];
        let crossed = walls.into_iter().filter(|&(_, crossed)| crossed);
        places.extend(crossed.map(|(wall, _)| Place::Wall(index, wall)));
        for (earlier, other) in packing.circles[..index].iter().enumerate() {
            if (x - &other.x).pow(2) + (y - &other.y).pow(2) < (r + &other.r).pow(2) {
                places.push(Place::Pair(earlier, index));
            }
        }
    }
    places
}

#[test]
fn the_checker_agrees_with_a_naive_one() {
    let mut verdicts = [0; 3];
    for (seed, mut rng) in seeds(300) {
        let packing = lattice_packing(&mut rng);
        let instance = Instance::new(packing.circles.len(), number("3/2")).unwrap();
        let rectangle = Rectangle::of(&instance);
        let expected = naive_places(&rectangle, &packing);

        let found = survey(&rectangle, &packing).unwrap();
        assert_eq!(found.places.len(), expected.len(), "seed {seed}");
        let missed = expected.iter().find(|place| !found.places.contains(place));
        assert_eq!(missed, None, "seed {seed}");
        assert!(found.worst.is_sorted_by(|a, b| a.depth >= b.depth));

        let first_outside = expected.iter().find_map(|place| match place {
            Place::Wall(index, _) => Some(*index),
            Place::Pair(..) | Place::Perimeter => None,
        });
        match check(&instance, &packing) {
            Ok(()) => {
                assert_eq!(expected, [], "seed {seed}");
                verdicts[0] += 1;
            }
            Err(Failure::Outside(index)) => {
                assert_eq!(Some(index), first_outside, "seed {seed}");
                verdicts[1] += 1;
            }
            Err(Failure::Overlap(a, b)) => {
                assert!(first_outside.is_none() && expected.contains(&Place::Pair(a, b)));
                verdicts[2] += 1;
            }
            Err(other) => panic!("seed {seed}: {other}"),
        }
        let plain_sum: Rational = packing.circles.iter().map(|circle| &circle.r).sum();
        assert_eq!(packing.sum().to_string(), plain_sum.to_string());
        assert_eq!(packing.sum_bounds(), [plain_sum.clone(), plain_sum]);
    }
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn a_depth_is_enough_and_barely_more() {
    let room = rectangle("3/2", "1");
    for (seed, mut rng) in seeds(100) {
        let packing = lattice_packing(&mut rng);
        for violation in survey(&room, &packing).unwrap().worst {
            let Place::Pair(a, b) = violation.place else {
                continue;
            };
            let (a, b) = (&packing.circles[a], &packing.circles[b]);
            let squared_distance = (&a.x - &b.x).pow(2) + (&a.y - &b.y).pow(2);
            let clears = |depth: Rational| (&a.r + &b.r - depth).pow(2) <= squared_distance;
            let less = &violation.depth * number("0.9999999999999999999");
            assert!(clears(violation.depth) && !clears(less), "seed {seed}");
        }
    }
}

#[test]
fn the_first_failing_check_gives_the_kind() {
    let instance = Instance::new(2, number("2")).unwrap();
    let kind = |output| check_output(&instance, &output).err().map(|e| e.kind());
    let with = |second| json!({"circles": [["1/2", "1/2", "1/2"], second]});
    let nearly = |text: &str| {
        with(json!([
            (number("3/2") + number(text)).to_string(),
            "0.5",
            "0.5"
        ]))
    };
    assert_eq!(kind(nearly("0")), None);
    assert_eq!(kind(nearly("-1e-30")), Some("overlap"));
    assert_eq!(kind(nearly("1e-30")), Some("outside"));
    assert_eq!(kind(with(json!(["9", "9", "0"]))), Some("radius"));
    assert_eq!(
        kind(json!({"circles": [["9", "9", "0"]]})),
        Some("circle_count")
    );
    assert_eq!(kind(with(json!(["5e-1", "9", "0"]))), Some("bad_number"));
    assert_eq!(kind(with(json!(["5e-1", 1, "0"]))), Some("float"));
    assert_eq!(kind(with(json!([1, 1]))), Some("schema"));
    assert_eq!(kind(json!(null)), Some("null"));
}

#[test]
fn the_grid_is_feasible_and_scores_are_rounded_once() {
    for n in 1..=60 {
        let instance = Instance::new(n, number("13/12")).unwrap();
        assert_eq!(check(&instance, &grid(&instance)), Ok(()));
    }
    let square = Instance::new(26, number("1")).unwrap();
    assert_eq!(grid(&square).sum(), number("13/6"));
    assert_eq!(score(&number("3/10"), &number("1/10")), 3.0);
}

#[test]
fn circles_too_small_for_floats_are_told_apart() {
    let (centre, step) = (number("0.5"), number("1e-60"));
    let at = |steps: i32| &centre + &step * Rational::from_integer((2 * steps).into());
    let circle = |index: i32| Circle {
        x: at(index % 50),
        y: at(index / 50),
        r: step.clone(),
    };
    let mut packing = Packing {
        circles: (0..2500).map(circle).collect(),
    };
    assert!(survey(&rectangle("1", "1"), &packing).unwrap().feasible());
    packing.circles[0].r += number("1e-90");
    let found = survey(&rectangle("1", "1"), &packing).unwrap();
    assert_eq!((found.pairs(), found.complete), (2, true));
    assert_eq!(scientific_up(&found.worst[0].depth), "1e-90");
}

#[test]
fn a_heap_of_circles_gets_a_verdict_without_a_full_count() {
    let heap = packing(&["0.5 0.5 0.1"; 3000].join(";"));
    let found = survey(&rectangle("1", "1"), &heap).unwrap();
    assert!(!found.feasible() && !found.complete);
    assert_eq!(found.worst[0].depth, number("0.2"));
}

#[test]
fn packings_that_share_an_allowance_each_get_a_verdict() {
    let (square, spare) = (rectangle("1", "1"), &mut Allowance::default());
    let heap = packing(&["0.5 0.5 1e-300"; 400].join(";"));
    let pairs = [(); 3].map(|()| survey_within(&square, &heap, spare).unwrap().pairs());
    assert!(
        pairs[0] == 79_800 && pairs[1] < pairs[0] && pairs[2] == 1,
        "{pairs:?}"
    );
    let near = packing("0.3 0.3 0.25; 0.7 0.7 0.25");
    assert!(survey_within(&square, &near, spare).unwrap().feasible());
}

#[test]
fn a_packing_that_was_not_fully_tested_is_not_called_feasible() {
    // Each large circle's box holds the corner, and so every smaller circle.
    let large = (1..390).map(|scale| format!("1e-{scale} 1e-{scale} 1e-{scale}"));
    let dust = (0..400).map(|index| format!("{}e-398 1e-398 1e-398", 2 * index + 1));
    let nested = packing(&large.chain(dust).collect::<Vec<_>>().join(";"));
    assert_eq!(survey(&rectangle("1", "1"), &nested), Err(TooIntricate));
}

#[test]
fn unrelated_denominators_are_summed_exactly() {
    // 1/(k(k+1)) telescopes, while the denominators' product has 120,000 digits.
    let start = num_bigint::BigInt::from(10).pow(60);
    let circle = |index: u32| Circle {
        x: Rational::zero(),
        y: Rational::zero(),
        r: Rational::new_raw(1.into(), (&start + index) * (&start + index + 1)),
    };
    let circles = (0..1000).map(circle).collect();
    let packing = Packing { circles };
    let (sum, [low, high]) = (packing.sum(), packing.sum_bounds());
    assert!(low < sum && sum < high && high - low == number("1e-97"));
    let expected = Rational::new(1000.into(), &start * (&start + 1000));
    assert_eq!(sum, expected);
    assert_eq!(score(&sum, &number("1")), to_f64(&expected));
}
