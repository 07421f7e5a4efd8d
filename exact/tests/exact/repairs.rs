use exact::{Allowance, Circle, Container, Packing, Place, Rational, RepairError, repair, survey};

use crate::{lattice_packing, number, packing, rectangle, seeds};

fn repaired_in_square(rows: &str) -> Result<Packing, RepairError> {
    let (square, packing) = (rectangle("1", "1"), packing(rows));
    let repaired = repair(&square, &packing, &survey(&square, &packing).unwrap())?;
    assert!(survey(&square, &repaired).unwrap().feasible());
    Ok(repaired)
}

#[test]
fn a_repair_is_feasible_unless_centres_coincide() {
    for (seed, mut rng) in seeds(200) {
        let room = [rectangle("3/2", "1"), rectangle("1", "5/7")][seed as usize % 2].clone();
        let broken = lattice_packing(&mut rng);
        match repair(&room, &broken, &survey(&room, &broken).unwrap()) {
            Ok(repaired) => {
                assert!(survey(&room, &repaired).unwrap().feasible(), "seed {seed}");
                assert_eq!(repaired.circles.len(), broken.circles.len());
            }
            Err(RepairError::SameCentre(a, b)) => {
                let (a, b) = (&broken.circles[a], &broken.circles[b]);
                assert_eq!((&a.x, &a.y), (&b.x, &b.y));
            }
            Err(other) => panic!("seed {seed}: {other}"),
        }
    }
}

#[test]
fn a_repair_costs_no_more_than_the_violation() {
    let moved = repaired_in_square("0.4999999999 0.5 0.5").unwrap();
    assert_eq!(moved, packing("0.5 0.5 0.5"));
    let shrunk = repaired_in_square("0.25 0.5 0.25; 0.74999999999999999999 0.5 0.25").unwrap();
    assert_eq!(shrunk.sum(), number("0.5") - number("1e-20"));
}

#[test]
fn radii_come_out_positive() {
    assert!(repaired_in_square("0.5 0.5 0.4; 0.6 0.5 0; 0.95 0.95 -0.1; 1.2 0 0.1").is_ok());
    let same = repaired_in_square("0.5 0.5 0; 0.5 0.5 0");
    assert_eq!(same, Err(RepairError::SameCentre(0, 1)));
}

#[test]
fn a_perimeter_bounds_the_box_exactly_and_a_repair_meets_it() {
    let found = |perimeter: &Rational, packing: &Packing| {
        let container = Container::Perimeter(perimeter.clone());
        container
            .survey(packing, &mut Allowance::default())
            .unwrap()
    };
    let mut repairs = 0;
    for (seed, mut rng) in seeds(200) {
        let broken = lattice_packing(&mut rng).moved(&number("-7/3"), &number("5"));
        let span = |centre: fn(&Circle) -> &Rational| {
            let circles = broken.circles.iter();
            let high = circles
                .clone()
                .map(|circle| centre(circle) + &circle.r)
                .max();
            high.unwrap()
                - circles
                    .map(|circle| centre(circle) - &circle.r)
                    .min()
                    .unwrap()
        };
        let least = (span(|circle| &circle.x) + span(|circle| &circle.y)) * number("2");
        let short = &least - number("1e-30");
        assert!(
            !found(&least, &broken).places.contains(&Place::Perimeter),
            "seed {seed}"
        );
        assert!(
            found(&short, &broken).places.contains(&Place::Perimeter),
            "seed {seed}"
        );

        let perimeter = number(["1", "4", "9"][seed as usize % 3]);
        let container = Container::Perimeter(perimeter.clone());
        if let Ok(repaired) = container.repair(&broken, &found(&perimeter, &broken)) {
            assert!(found(&perimeter, &repaired).feasible(), "seed {seed}");
            repairs += 1;
        }
    }
    assert!(repairs > 100, "{repairs}");
}
