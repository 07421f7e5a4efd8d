use formats::{DecidedBy, Frame, Options};

use crate::{THREE, assert_all_give, container, entries, npy, number, only, refusal, rows};

/// Each holds [`THREE`].
pub const TABLES: &[&str] = &[
    THREE,
    "0.25 0.5 0.25\n0.75 0.625 0.125\n0.125 0.125 0.1",
    "  .25\t 5e-1  1/4  # big\n\n# the rest\n+0.75 0.625 1.25D-1\n0.125\u{a0}0.125 0.1\n\n",
    "3\n0.25 0.5 0.25\n0.75 0.625 0.125\n0.125 0.125 0.1\n",
    "2 0.25 0.5 0.25\n0 0.75 0.625 0.125\n1 0.125 0.125 0.1\n",
    "big 0.25 0.5 0.25\nmid 0.75 0.625 0.125\nlow 0.125 0.125 0.1\n",
    "circle,x,y,radius\r\n0,0.25,0.5,0.25\r\n1,0.75,0.625,0.125\r\n2,0.125,0.125,0.1\r\n",
    "\u{feff}Radius (m), Center Y, Center X\r0.25, 0.5, 0.25\r0.125, 0.625, 0.75\r0.1, 0.125, 0.125",
    ",x,y,r\n0.0,0.25,0.5,0.25\n1.0,0.75,0.625,0.125\n2.0,0.125,0.125,0.1\n,,,\n",
    "sep=;\nPacking of 3 circles in 1 x 1 (final);;\n;;\nx;y;r\nm;m;m\n0,25;0,5;0,25\n0,75;0,625;0,125\n;;\n0,125;0,125;0,1\n",
    "\"x\",\"y\",\"r\"\n\"0,25\",\"0,5\",\"0,25\"\n\"0,75\",\"0,625\",\"0,125\"\n\"0,125\",\"0,125\",\"0,1\"\n",
    "0,25 0,5 0,25\n0,75 0,625 0,125\n0,125 0,125 0,1\n",
    "x\ty\tr\tnote\tcontacts\n0.25\t0.5\t0.25\ta, b\t1\n0.75\t0.625\t0.125\t\t0\n0.125\t0.125\t0.1\t5\" disc\t0\n",
    "note,x,y,r\n\"two\nlines\",0.25,0.5,0.25\nitem #2,0.75,0.625,0.125\n\"a;b\",0.125,0.125,0.1\n",
    "     r     x      y\n0  0.25  0.25  0.5\n1  0.125  0.75  0.625\n2  0.1  0.125  0.125\n",
    "# radius x y\n0.25 0.25 0.5\n0.125 0.75 0.625\n0.1 0.125 0.125\n",
    "| x | y | r |\n|---|---|---|\n| 0.25 | 0.5 | 0.25 |\n| 0.75 | 0.625 | 0.125 |\n| 0.125 | 0.125 | 0.1 |\n",
    "```csv\n0.25,0.5,0.25,\n0.75,0.625,0.125,\n0.125,0.125,0.1,\n```\n",
    "0.25 & 0.5 & 0.25 \\\\\n0.75 & 0.625 & 0.125 \\\\\n\\hline\n0.125 & 0.125 & 0.1\n",
    "0,1,2\n0.25,0.5,0.25\n0.75,0.625,0.125\n0.125,0.125,0.1\n",
    ",0,1,2\n0,0.25,0.5,0.25\n1,0.75,0.625,0.125\n2,0.125,0.125,0.1\n",
    "Circle 1: 0.25, 0.5, 0.25\nCircle 2: 0.75, 0.625, 0.125\n3. 0.125, 0.125, 0.1\n",
    "n = 3\nCircle 0: x=0.25, y=0.5, r=0.25\nCircle 1: center=(0.75, 0.625), radius=0.125\n# x=1 y=1 r=1\nr: 0.1 at (0.125, 0.125)\nSum of radii: 0.475\n",
    "# csqv3.txt\n#  index  x-coordinate  y-coordinate  radius\n   1  -0.250  0.000  0.250\n   2  0.250  0.125  0.125\n   3  -0.375  -0.375  0.100\n# sumradii = 0.475\n",
    "0.25\r\nA. Author, B. Author\r\n\u{2212}0.25 0 0.25\r\n0.25 0.125 0.125\r\n-0.375 -0.375 0.1\r\n",
];

/// Each holds [`THREE`].
pub const LITERALS: &[&str] = &[
    "[[0.25, 0.5, 0.25], [0.75, 0.625, 0.125], [0.125, 0.125, 1e-1]]",
    r#"{"n": 3, "width": "1", "circles": [["1/4", "1/2", "1/4"], ["3/4", "5/8", "1/8"], ["1/8", "1/8", "0.1"]]}"#,
    r#"{"note": "a ] \" b", "pieces": [[-0.25, 0, 0.25], [0.25, 0.125, 0.125], [-0.375, -0.375, 0.1]], "contacts": [[1, 2]], "line_width": 3}"#,
    r#"{"Radii": [0.25, 0.125, 0.1], "Centers": [[0.25, 0.5], [0.75, 0.625], [0.125, 0.125]], "max_radius": 0.25}"#,
    r#"{"points": [{"x": 0.25, "y": 0.5}, {"y": 0.625, "x": 0.75}, {"x": 0.125, "y": 0.125}], "r": [[0.25], [0.125], [0.1]]}"#,
    r#"{"x": [0.25, 0.75, 0.125], "y": [0.5, 0.625, 0.125], "r": [0.25, 0.125, 0.1]}"#,
    r#"[{"id": 7, "r": 0.25, "x": 0.25, "y": 0.5}, {"x": 0.75, "y": 0.625, "radius": 0.125}, {"center": [0.125, 0.125], "radius": 0.1}]"#,
    r#"{"a": [0.25, 0.5, 0.25], "b": [0.75, 0.625, 0.125], "c": [0.125, 0.125, 0.1]}"#,
    r#"[["r", "x", "y"], [0.25, 0.25, 0.5], [0.125, 0.75, 0.625], [0.1, 0.125, 0.125]]"#,
    r#"{"log": [[1, 0.3, 0.01], [2, 0.4, 0.02]], "best": [[[0.25, 0.5], [0.75, 0.625], [0.125, 0.125]], [0.25, 0.125, 0.1]]}"#,
    "{\"x\": 0.25, \"y\": 0.5, \"r\": 0.25}\n{\"x\": 0.75, \"y\": 0.625, \"r\": 0.125}\n{\"x\": 0.125, \"y\": 0.125, \"r\": 0.1}\n",
    "(0.25, 0.5, 0.25),\n(0.75, 0.625, 0.125),\n(0.125, 0.125, 0.1),\n",
    "[((0.25, 0.5), 0.25), ((0.75, 0.625), 0.125), ((0.125, 0.125), 0.1)]",
    "[[0.25  0.5   0.25 ]\n [0.75  0.625 0.125]\n [0.125 0.125 0.1  ]]",
    "Out[3]: array([[0.25 , 0.5, 0.25],\n  [0.75, 0.625,\n 0.125], [0.125, 0.125, 0.1]], dtype=float64)",
    "centers_3 = [[0.25 , 0.5 ], [0.75 , 0.625 ],\n [0.125, 0.125]]\nradii_3 = [0.25 , 0.125, 0.1 ]\n",
    "```python\n#@title Data (it's final)\nimport numpy as np\n\ndef construct():\n    \"\"\"Returns:\n    radii: one for each circle\n    \"\"\"\n    centers: np.ndarray = np.array([  # x, y\n      [np.float64(0.25), np.float64(0.5)], [0.75, 0.625], [0.125, 0.125],\n    ], dtype=np.float64)\n    radii = [Fraction(1, 4), 1 / 8, Decimal('0.1')]\n    radii = np.array(radii)\n    x = centers[:, 0]\n    print(f\"{radii[0]}\", len(radii))\n    return centers, radii, np.sum(radii)\n```",
    "(array([[0.25, 0.5], [0.75, 0.625], [0.125, 0.125]]), array([0.25, 0.125, 0.1]), np.float64(0.475))",
    "Best packing (3 circles)\nCenters:\n[[0.25 0.5]\n [0.75 0.625]\n [0.125 0.125]]\nRadii: [0.25 0.125\n 0.1]\nSum of radii: 0.475\n",
    "Here it is:\n(0.25, 0.5, 0.25)\n(0.75, 0.625, 0.125)\n(0.125, 0.125, 0.1)\n",
    "Circles: [0.25, 0.5, 0.25]\n[0.75, 0.625, 0.125]\n[0.125, 0.125, 0.1]\n",
    "Circle 1: (0.25, 0.5, 0.25)\nCircle 2: (0.75, 0.625, 0.125)\nCircle 3: (0.125, 0.125, 0.1)",
    "n = 3, centers = [[0.25, 0.5], [0.75, 0.625], [0.125, 0.125]], radii = [0.25, 0.125, 0.1]",
    "const circles = [ // mine\n{x: 0.25, y: 0.5, r: 0.25}, {x: 0.75, y: 0.625, r: 0.125}, {x: 0.125, y: 0.125, r: 0.1},\n];",
    r#"{"\u0063ircles": [["0\u002e25", 0.5, 0.25], [0.75, 0.625, 0.125], [0.125, 0.125, 0.1]], "a:,]": {}, "b": []}"#,
    r#"{"seconds": NaN, "circles": [[0.25, 0.5, 0.25], [0.75, 0.625, 0.125], [0.125, 0.125, 0.1]]}"#,
    "circles = [Circle(x=0.25, y=0.5, r=0.25), dict(x=0.75, y=0.625, r=0.125), {'x': 0.125, 'y': 0.125, 'r': 0.1}]",
    "In [1]: centers\nOut[1]:\narray([[0.25, 0.5], [0.75, 0.625], [0.125, 0.125]])\n\nIn [2]: radii\nOut[2]: array([0.25, 0.125, 0.1])",
    "c = np.array([[0.25, 0.5, 0.25], [0.75, 0.625, 0.125], [0.125, 0.125, 0.1]]).astype(float)",
    r#"{"x": {"0": 0.25, "1": 0.75, "2": 0.125}, "y": {"0": 0.5, "1": 0.625, "2": 0.125}, "r": {"0": 0.25, "1": 0.125, "2": 0.1}}"#,
    r#"{"columns": ["r", "x", "y"], "index": [0, 1, 2], "data": [[0.25, 0.25, 0.5], [0.125, 0.75, 0.625], [0.1, 0.125, 0.125]]}"#,
    r#"{"format": "[r, x, y]", "circles": [[0.25, 0.25, 0.5], [0.125, 0.75, 0.625], [0.1, 0.125, 0.125]]}"#,
    "{{0.25, 0.5, 0.25}, {0.75, 0.625, 0.125}, {0.125, 0.125, 0.1}}",
];

#[test]
fn every_layout_gives_the_same_circles() {
    assert_all_give(TABLES.iter().chain(LITERALS), THREE);
}

#[test]
fn the_encoding_does_not_matter() {
    let marked = format!("\u{feff}{THREE}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(rows(&only(utf16)), THREE);
    assert_eq!(rows(&only(b"0.5\nRen\xe9\n0 0 0.5\n")), "0.5 0.5 0.5");
}

#[test]
fn npy_floats_are_read_as_the_fractions_that_they_are() {
    let doubles = |values: &[f64]| {
        values
            .iter()
            .flat_map(|value| value.to_le_bytes())
            .collect::<Vec<_>>()
    };
    let tenth = "0.1000000000000000055511151231257827021181583404541015625";
    let plain = npy("<f8", "False", "(1, 3)", doubles(&[0.5, 0.5, 0.1]));
    assert_eq!(rows(&only(plain)), format!("0.5 0.5 {tenth}"));

    let two = "0.25 0.5 0.25; 0.75 0.625 0.125";
    let by_column = [0.25_f32, 0.75, 0.5, 0.625, 0.25, 0.125].map(f32::to_be_bytes);
    assert_eq!(
        rows(&only(npy(">f4", "True", "(2, 3)", by_column.concat()))),
        two
    );
    let centres = npy("<f8", "False", "(2, 2)", doubles(&[0.25, 0.5, 0.75, 0.625]));
    let radii = npy("<f8", "False", "(2,)", doubles(&[0.25, 0.125]));
    assert_eq!(rows(&only([centres, radii].concat())), two);
    let stack = npy("<f8", "False", "(2, 1, 3)", doubles(&[0.5; 6]));
    assert_eq!(entries(stack, &Options::default()).len(), 2);
}

#[test]
fn a_file_may_state_its_rectangle_and_claim_a_sum() {
    for file in [
        "# width = 3/2, height = 0.5\n0.25 0.25 0.2\n# sumradii = 0.3",
        "W: 1,5\nH: 0,5\nx;y;r\n0,25;0,25;0,2\nTotal;;0,3",
        "x,y,r,width,height\n0.25,0.25,0.2,1.5,0.5\nTotal,0.25,0.25,,\nsum of radii,0.300",
        r#"{"container": {"w": 1.5, "h": 0.5}, "sum": 0, "sum_full": "0.3", "best_known_sum": 0.3333, "result": {"rows": [[0.25, 0.25, 0.2]]}}"#,
        r#"{"container": [1.5, 0.5], "circles": [[0.25, 0.25, 0.2]], "sum": 0.3}"#,
        r#"{"sum": 0.3, "circles": [{"x": 0.25, "y": 0.25, "r": 0.2, "width": 1.5, "height": 0.5}]}"#,
        r#"{"x": [0.25], "y": [0.25], "r": [0.2], "width": [1.5], "config": {"height": 0.5}, "sum": 0.3}"#,
        "import numpy\n# width = 1.5, height = 0.5\ncircles = [[0.25, 0.25, 0.2]]\ntotal = 0.3",
        "# width = 1.5, height = 0.5\n([[0.25, 0.25]], [0.2], 0.3)",
        "width, height = 1.5, 0.5\ncircles = [[0.25, 0.25, 0.2]]\nsum_radii = 0.3",
        "width = 1.5, height = 0.5\nx=0.25 y=0.25 r=0.2\nSum of radii: 0.3",
        "centers_1 = [[0.25, 0.25]]\nradii_1 = [0.2]\nwidth_1 = np.float64(1.5)\nheight_1 = 0.5 # cm\nwidth_2 = 7\nsum_radii = 0.3",
    ] {
        let entry = only(file);
        assert_eq!(rows(&entry), "0.25 0.25 0.2", "{file}");
        assert_eq!(container(&entry), "1.5 x 0.5", "{file}");
        assert_eq!(entry.container_decided_by, DecidedBy::File);
        assert_eq!(
            entry.claim.map(|claim| claim.sum),
            Some(number("0.3")),
            "{file}"
        );
    }
}

#[test]
fn a_square_may_be_given_by_its_side() {
    for file in [
        "# side = 2\n1 1 1",
        r#"{"side": 2, "circles": [[1, 1, 1]]}"#,
    ] {
        assert_eq!(container(&only(file)), "2 x 2");
    }
}

#[test]
fn three_long_rows_are_x_y_and_the_radii() {
    for file in [
        "# side = 11\n1 2 3 4 5\n6 7 8 9 10\n0.1 0.2 0.3 0.4 0.5",
        "side = 11\n[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [0.1, 0.2, 0.3, 0.4, 0.5]]",
    ] {
        let entry = only(file);
        assert_eq!(rows(&entry), "1 6 0.1; 2 7 0.2; 3 8 0.3; 4 9 0.4; 5 10 0.5");
        assert!(entry.notes[0].contains("--columns"));
    }
}

#[test]
fn a_file_may_hold_several_packings() {
    for (file, names) in [
        (
            r#"[{"name": "a", "list": [[0.5, 0.5, 0.5]]}, {"name": "b\u001b", "width": 2, "list": [[[0.5, 0.5]], [0.25]]}]"#,
            [Some("a"), Some("b\\u{1b}")],
        ),
        (
            "{\"n\": 1, \"circles\": [[0.5, 0.5, 0.5]]}\n{\"n\": 1, \"width\": \"2\", \"provenance\": {\"circles\": [[0.5, 0.5, 0.25]]}}",
            [None; 2],
        ),
        (
            "c_1 = [[0.5, 0.5, 0.5]]\nwidth_2 = 2\nradii_2 = [0.25]\ncenters_2 = [[0.5, 0.5]]",
            [Some("c_1"), Some("centers_2")],
        ),
        (
            "# a\n1 0.5 0.5 0.5\n# sumradii = 0.5\n# b\n# width = 2\n1 0.5 0.5 0.25\n",
            [Some("a"), Some("b")],
        ),
        (
            "First\n0.5 0.5 0.5\n\nSecond, W = 2\n0.5 0.5 0.25\n",
            [Some("First"), Some("Second, W = 2")],
        ),
        (
            "x,y,r\n0.5,0.5,0.5\nx,y,r,width\n0.5,0.5,0.25,2\n",
            [None; 2],
        ),
        (
            "0.5\nA\n0 0 0.5\n0.25\nB, width = 2\n-0.5 0 0.25\n",
            [Some("A"), Some("B, width = 2")],
        ),
    ] {
        // Text among the rows may be a damaged circle, so only an index starts a table unasked.
        let split = !file.contains(['[', '#']);
        if split {
            assert!(refusal(file).starts_with("line "), "{file}");
        }
        let found = entries(
            file,
            &Options {
                split,
                ..Options::default()
            },
        );
        assert_eq!(
            found.iter().map(rows).collect::<Vec<_>>(),
            ["0.5 0.5 0.5", "0.5 0.5 0.25"],
            "{file}"
        );
        assert_eq!([0, 1].map(|at| found[at].name.as_deref()), names, "{file}");
        assert_eq!(
            [0, 1].map(|at| container(&found[at])),
            ["1 x 1", "2 x 1"],
            "{file}"
        );
    }
}

#[test]
fn options_settle_what_a_file_leaves_open() {
    let with = |file, options| entries(file, &options);
    let usual = Options::default;
    let columns = Some("r,_,x,y".parse().unwrap());
    for file in ["0.1 9 0.2 0.3", "[[0.1, 9, 0.2, 0.3]]"] {
        assert_eq!(
            rows(&with(file, Options { columns, ..usual() })[0]),
            "0.2 0.3 0.1"
        );
    }
    assert!(
        only("0.1 0.5 0.9")
            .doubts
            .concat()
            .contains("--columns r,x,y")
    );
    assert_eq!(only("0 1 2\n5 5 1\n# side = 9").packing.circles.len(), 2);
    let parted = "0.5 0.5 0.5\n\n0.5 0.5 0.25";
    assert!(only(parted).doubts[0].contains("--split"));
    assert_eq!(
        with(
            parted,
            Options {
                split: true,
                ..usual()
            }
        )
        .len(),
        2
    );

    let frame = Some(Frame::Centred);
    assert!(only("0.1 0.1 0.2").doubts[0].contains("--frame centred"));
    assert_eq!(
        rows(&with("0 0 0.5", Options { frame, ..usual() })[0]),
        "0.5 0.5 0.5"
    );
    assert_eq!(
        only("-0.01 0.5 0.1; 0.8 0.8 0.1; 0.8 0.2 0.1").frame,
        Some((Frame::Corner, DecidedBy::Coordinates))
    );

    let width = Some(number("2"));
    let wider = &with("# width = 3\n-0.5 0 0.5", Options { width, ..usual() })[0];
    assert_eq!(rows(wider), "0.5 0.5 0.5");
    assert_eq!(wider.notes, ["--width overrides the file's width of 3"]);
}
