use std::path::Path;

use exact::{Allowance, Container, Instance, Packing, Rectangle, grid};
use formats::Format;

use crate::{number, only};

const FORMATS: [Format; 4] = [Format::Json, Format::Csv, Format::Pck, Format::Svg];

fn assert_reads_back(container: &Container, packing: &Packing) {
    for format in FORMATS {
        let file = format.write(container.clone(), packing);
        let entry = only(&file);
        assert_eq!(&entry.container, container, "{file}");
        let found = container.survey(&entry.packing, &mut Allowance::default());
        assert!(found.unwrap().feasible(), "{file}");
        assert!(entry.notes.is_empty(), "{:?}", entry.notes);
        let kept = entry.packing.sum() / packing.sum();
        assert!(
            kept <= number("1") && kept > number("1") - number("3e-29"),
            "{file}"
        );
        assert!(format != Format::Json || entry.packing == *packing);
    }
}

#[test]
fn every_format_reads_back_as_feasible() {
    for width in ["1", "13/12", "3/2", "1/20", "20"] {
        for n in [1, 2, 3, 4, 7, 26] {
            let instance = Instance::new(n, number(width)).unwrap();
            assert_reads_back(
                &Container::Rectangle(Rectangle::of(&instance)),
                &grid(&instance),
            );
        }
    }
}

#[test]
fn odd_rectangles_and_corners_read_back_too() {
    for file in [
        "# width = 4, height = 2\n1 1 1; 3 1 1",
        "# width = 1/3, height = 1/7\n1/14 1/14 1/14",
        "0.75 0.75 0.25; 0.55 0.55 1e-40",
        "0.25 0.25 0.25",
        "# perimeter = 4\n0 0 0.5",
        "# perimeter = 4\n-5 7 1/3; -13/3 7 1/3",
    ] {
        let entry = only(file);
        assert_reads_back(&entry.container, &entry.packing);
    }
}

#[test]
fn the_extension_chooses_the_format() {
    let of = |path| Format::of_path(Path::new(path)).ok();
    assert_eq!(
        ["a.json", "a.CSV", "a.b.pck", "a.svg"].map(of),
        FORMATS.map(Some)
    );
    assert_eq!(["a.png", "json"].map(of), [None; 2]);
}
