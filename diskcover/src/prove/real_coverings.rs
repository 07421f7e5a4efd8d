//! Steps 1 to 3 of the lower bound together, against the triangulations and angles of real coverings.

use std::f64::consts::TAU;

use checker::algebra::bounds::ONE;
use checker::certificate::Mesh;
use checker::check::lower::angle::TURN;
use checker::check::lower::enumerate::{Quota, triangulations};
use checker::check::lower::region::{Cuts, Region};
use checker::check::lower::symmetry::all_rootings;

use crate::progress::Progress;
use crate::search::{Layout, search};

/// Local optima for `n` disks, each with its case and the cuts for a bound just above its radius.
fn coverings(n: usize) -> Vec<(Layout, Mesh, Cuts)> {
    let layouts = search(n, 128, 1, &Progress::silent());
    assert!(!layouts.is_empty(), "{n}");
    let with_case = |layout: Layout| {
        let Mesh { disks, rim, faces } = &layout.mesh;
        let inner = (0..*disks as u8).filter(|disk| !rim.contains(disk));
        let order: Vec<u8> = rim.iter().copied().chain(inner).collect();
        let renamed = |disk: u8| order.iter().position(|&other| other == disk).unwrap() as u8;
        let case = Mesh {
            disks: *disks,
            rim: (0..rim.len() as u8).collect(),
            faces: faces.iter().map(|face| face.map(renamed)).collect(),
        };
        let cuts = Cuts::new(((layout.squared_radius + 1e-9) * ONE as f64) as i64);
        (layout, case, cuts)
    };
    layouts.into_iter().map(with_case).collect()
}

#[test]
fn every_real_covering_has_its_angles_in_its_region() {
    let mut held_by_six_rods = 0;
    for (layout, case, cuts) in (5..=30).flat_map(coverings) {
        let region = Region::of(&case, cuts).unwrap();
        for (i, j) in region.pairs() {
            let turns = (layout.points[j] / layout.points[i]).arg() / TAU;
            let angle = turns.rem_euclid(1.0) * f64::from(TURN);
            let [least, most] = region.range(i, j);
            assert!((least.into()..=most.into()).contains(&angle), "{case:?}");
            held_by_six_rods += usize::from(most == cuts.across(2) && most < TURN / 2);
        }
    }
    assert!(held_by_six_rods >= 100, "{held_by_six_rods}");
}

#[test]
fn every_real_covering_is_listed_once() {
    let mut with_six_rods = 0;
    for (_, case, cuts) in (5..=18).flat_map(coverings) {
        let readings = all_rootings(&case);
        let listed = triangulations(case.anchors(), case.disks, cuts, &Quota::unlimited());
        let same = listed
            .iter()
            .filter(|other| readings.contains(&other.faces));
        assert_eq!(same.count(), 1, "{case:?}");
        with_six_rods += usize::from(cuts.across(2) < TURN / 2);
    }
    assert!(with_six_rods >= 20, "{with_six_rods}");
}
