//! The shipped module in the real sandbox. After a change to the packer, `scripts/refresh-shipped`
//! comes before these tests.

mod paired;

use std::sync::LazyLock;

use exact::{Instance, Packing, check, grid, parse_json, to_f64};
use host_worker::terms::BUDGET;
use host_worker::{Line, Packer};

use crate::paired::{instance, lines, paired, reports};

static PACKER: LazyLock<Packer> = LazyLock::new(|| Packer::load(shipped::MODULE).unwrap());

/// The sum of the last line, which must be feasible.
fn last_sum(instance: &Instance, lines: &[Line]) -> f64 {
    let line = parse_json(&lines.last().unwrap().bytes).unwrap();
    let packing = Packing::from_wire(&line).unwrap();
    check(instance, &packing).unwrap();
    to_f64(&packing.sum())
}

#[test]
fn it_reaches_the_best_known_sums() {
    for n in [26, 32, 50, 71, 90] {
        let square = instance(n, "1");
        let sum = last_sum(&square, &lines(&PACKER, &square, 0, BUDGET / 4));
        let best = to_f64(&formats::best_known(n).unwrap().sum);
        assert!(sum > best - 1e-10, "n = {n}: {sum} against {best}");
    }
}

#[test]
fn native_and_wasm_builds_agree_and_the_count_of_work_follows_the_fuel() {
    let sizes = [
        (2, "1"),
        (7, "3/2"),
        (26, "1"),
        (61, "1/20"),
        (100, "19/12"),
        (415, "9/7"),
        (1000, "20"),
        (1000, "1"),
    ];
    for (n, width) in sizes {
        let fuel = (BUDGET / 5000 * n as u64).min(BUDGET / 5);
        let pairs = paired(&PACKER, &instance(n, width), 3, fuel);
        assert!(!pairs.is_empty(), "n = {n}, W = {width}");
        for (fuel, found) in pairs {
            let ratio = fuel as f64 / found.work as f64;
            assert!(
                (0.93..1.07).contains(&ratio),
                "n = {n}, W = {width}: {ratio} fuel for a unit of work"
            );
        }
    }
}

#[test]
fn more_fuel_prints_the_same_lines_and_then_more() {
    for n in [1, 2, 3, 9, 40, 170, 1000] {
        for (seed, width) in (0..).zip(["1/20", "1", "13/8", "20"]) {
            let instance = instance(n, width);
            let most = lines(&PACKER, &instance, seed, BUDGET / 100);
            last_sum(&instance, &most);
            // Tiny budgets, and those that end just before and after a line.
            let near_lines = most
                .iter()
                .flat_map(|line| [line.fuel - 1, line.fuel / 10 * 11]);
            let mut budgets: Vec<u64> = near_lines.take(6).chain([1, 999_999, 1_000_000]).collect();
            budgets.retain(|&fuel| fuel < BUDGET / 100);
            budgets.sort_unstable();
            let mut printed = 0;
            for fuel in budgets {
                let fewer = lines(&PACKER, &instance, seed, fuel);
                assert!((printed..=most.len()).contains(&fewer.len()), "{instance}");
                assert!(fewer.iter().zip(&most).all(|(a, b)| a.bytes == b.bytes));
                printed = fewer.len();
            }
        }
    }
}

#[test]
fn large_instances_gain_from_every_budget_and_print_their_best() {
    for (n, width, divisors) in [(1000, "3/2", [50, 20, 1]), (415, "9/7", [100, 10, 4])] {
        let instance = instance(n, width);
        let mut last = 1.05 * to_f64(&grid(&instance).sum());
        for fuel in divisors.map(|divisor| BUDGET / divisor) {
            let sum = last_sum(&instance, &lines(&PACKER, &instance, 0, fuel));
            assert!(sum >= last, "{instance}: {sum} after {last}");
            let native = reports(&instance, 0, fuel / 100 * 95).pop().unwrap();
            assert!(sum > native.sum - 1e-10, "{instance}");
            last = sum;
        }
    }
}
