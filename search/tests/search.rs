//! The search through its public interface, judged by the exact checker.

use exact::{Instance, check, parse_number, snap, to_f64};
use search::{Circle, Error, Found, Problem, Task, polish, solve};

const BILLION: u64 = 1_000_000_000;

fn task(n: usize, width: f64, budget: u64) -> Task<'static> {
    Task {
        problem: Problem { n, width },
        seed: 0,
        budget,
        starts: &[],
    }
}

fn best(n: usize, width: f64, budget: u64) -> Found {
    solve(&task(n, width, budget), &mut |_| ()).unwrap()
}

fn sum(circles: &[Circle]) -> f64 {
    circles.iter().map(|[_, _, r]| r).sum()
}

/// The circles pass the exact check after a repair of under 1e-12.
fn assert_feasible(width: &str, circles: &[Circle]) {
    let instance = Instance::new(circles.len(), parse_number(width).unwrap()).unwrap();
    let packing = snap(instance.width(), circles).unwrap().to_packing();
    check(&instance, &packing).unwrap();
    let loss = sum(circles) - to_f64(&packing.sum());
    assert!(loss < 1e-12, "{instance} lost {loss}");
}

#[test]
fn it_reaches_the_published_sums() {
    for (n, published) in [(26, 2.635983084917), (32, 2.939572771205)] {
        let found = best(n, 1.0, 40 * BILLION);
        assert_feasible("1", &found.circles);
        assert!(
            (found.sum - published).abs() < 2e-12,
            "n = {n}: {}",
            found.sum
        );
    }
}

fn reports(task: &Task) -> Vec<Found> {
    let mut reports = Vec::new();
    let best = solve(task, &mut |found| reports.push(found.clone()));
    assert_eq!(best, reports.last().cloned().ok_or(Error::Budget));
    reports
}

#[test]
fn every_shape_gives_feasible_packings_that_only_improve_with_the_budget() {
    for (seed, width) in (0..).zip(["1/20", "2/7", "1", "19/12", "20"]) {
        for n in [1, 2, 3, 5, 21, 41, 99, 333, 1000] {
            let with_budget = |budget| {
                let width = to_f64(&parse_number(width).unwrap());
                reports(&Task {
                    seed,
                    ..task(n, width, budget)
                })
            };
            let all = with_budget(BILLION / 50 + BILLION / 500 * n as u64);
            assert!(!all.is_empty(), "n = {n}, W = {width}");
            assert!(all.is_sorted_by(|a, b| a.sum < b.sum));
            for (index, found) in all.iter().enumerate() {
                assert_eq!(found.circles.len(), n);
                assert_feasible(width, &found.circles);
                assert_eq!(with_budget(found.work), all[..=index]);
                assert_eq!(with_budget(found.work - 1), all[..index]);
            }
        }
    }
}

#[test]
fn a_task_out_of_range_is_an_error() {
    let error = |n, width, budget| solve(&task(n, width, budget), &mut |_| ()).unwrap_err();
    assert_eq!(error(0, 1.0, BILLION), Error::Circles(0));
    assert_eq!(error(10_003, 1.0, BILLION), Error::Circles(10_003));
    assert_eq!(error(5, 0.049, BILLION), Error::Width(0.049));
    assert!(matches!(error(5, f64::NAN, BILLION), Error::Width(_)));
    assert_eq!(error(5, 1.0, 0), Error::Budget);
    assert_eq!(polish(1.0, &[]), Err(Error::Circles(0)));
}

#[test]
fn a_task_repeats_exactly_and_a_seed_changes_it() {
    let run = |seed| {
        solve(
            &Task {
                seed,
                ..task(61, 1.25, BILLION)
            },
            &mut |_| (),
        )
        .unwrap()
    };
    assert_eq!(run(7), run(7));
    assert_ne!(run(7).circles, run(8).circles);
}

#[test]
fn a_result_is_within_1e_11_of_its_local_optimum() {
    for (n, width) in [(23, 1.0), (47, 1.75), (58, 1.1), (76, 2.0), (100, 1.0)] {
        let found = best(n, width, 2 * BILLION);
        let gain = sum(&polish(width, &found.circles).unwrap()) - found.sum;
        assert!(gain.abs() < 1e-11, "n = {n} gains {gain}");
    }
}

#[test]
fn polish_restores_a_rounded_packing_in_its_order() {
    let found = best(37, 1.5, BILLION);
    let round = |circle: &Circle| circle.map(|length| (length * 1e3).round() / 1e3);
    let polished = polish(1.5, &found.circles.iter().map(round).collect::<Vec<_>>()).unwrap();
    assert_feasible("3/2", &polished);
    assert!((sum(&polished) - found.sum).abs() < 1e-11);
    assert!(
        polished
            .iter()
            .zip(&found.circles)
            .all(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3)
    );
}

#[test]
fn polish_leaves_a_saddle() {
    for n in [4, 9, 16, 25, 100] {
        let grid = exact::grid(&Instance::new(n, parse_number("3/2").unwrap()).unwrap());
        let once = polish(1.5, &grid.to_floats()).unwrap();
        let twice = polish(1.5, &once).unwrap();
        assert!(sum(&twice) - sum(&once) < 1e-9, "n = {n}");
    }
    let polished = polish(1.0, &[[0.25, 0.5, 0.25], [0.75, 0.5, 0.25]]).unwrap();
    assert!((sum(&polished) - (2.0 - 2f64.sqrt())).abs() < 1e-11);
}

#[test]
fn polish_takes_coincident_outside_and_negative_circles() {
    let wild = [
        [0.5, 0.5, 0.3],
        [0.5, 0.5, 0.3],
        [0.5, 0.5, 9.0],
        [-4.0, 7.0, 0.1],
        [-4.0, 7.0, -0.1],
        [1.0, 0.0, 0.0],
    ];
    let polished = polish(1.0, &wild).unwrap();
    assert_feasible("1", &polished);
    assert!(sum(&polished) > 1.0, "worse than the grid");
}

#[test]
fn a_given_packing_serves_as_a_start() {
    let good = best(90, 1.4, 20 * BILLION);
    let brief = task(90, 1.4, BILLION / 2);
    let helped = solve(
        &Task {
            starts: &[good.circles],
            ..brief
        },
        &mut |_| (),
    )
    .unwrap();
    assert!(helped.sum > solve(&brief, &mut |_| ()).unwrap().sum);
    assert!(helped.sum > good.sum - 1e-4);
}
