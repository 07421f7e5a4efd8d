//! No line that could be a row is passed over in silence.

use crate::{THREE, assert_all_give, assert_all_refused, only};

#[test]
fn a_row_that_starts_like_a_comment_is_read_or_refused() {
    assert_all_give(
        &[
            "id,x,y,r\n#1,0.25,0.5,0.25\n#2,0.75,0.625,0.125\n#3,0.125,0.125,0.1",
            "#ff0000 0.25 0.5 0.25\n#00ff00 0.75 0.625 0.125\n#0000ff 0.125 0.125 0.1",
            "#x,y,r\n#made by me, with care, today\n0.25,0.5,0.25\n#####\n0.75,0.625,0.125\n0.125,0.125,0.1",
        ],
        THREE,
    );
    let after = |line| format!("id,x,y,r\n1,0.25,0.25,0.25\n{line}");
    let bare = |line| format!("x,y,r\n{line}\n0.25,0.25,0.25");
    assert_all_refused([
        (after("#2,0.25,0.3,0.25"), "line 3: `#2` may label a circle"),
        (after("#,0.25,0.3,0.25"), "line 3: `#` may label"),
        (after("%2,0.25,0.3,0.25"), "line 3: `%2` may label"),
        (after("//2,0.25,0.3,0.25"), "line 3: `//2` may label"),
        (
            after("#SPILL!,0.25,0.3,0.25"),
            "line 3: `#SPILL!` may label",
        ),
        (
            "1 0.2 0.2 0.2\n#2 0.2 0.3 0.2".into(),
            "line 2: `#2` may label",
        ),
        (after("#2,0.25,?,?"), "line 3:"),
        (bare("#0.25,0.3,0.25"), "line 2: the x of circle 1"),
        (bare("####,0.3,0.25"), "line 2: the x of circle 1"),
        (bare("#WERT!,0.3,0.25"), "line 2: the x of circle 1"),
        (bare("#NV,#NV,#NV"), "line 2: `#NV,#NV,#NV` is not a row"),
        (bare("#N/A,,"), "line 2: `#N/A,,` is not a row"),
    ]);
}

#[test]
fn a_row_with_values_that_failed_is_refused_wherever_it_stands() {
    let mut files = Vec::new();
    for bad in [
        "#N/A", "#REF!", "#DIV/0!", "####", "Err:502", "NA", "NaN", "inf",
    ] {
        for row in [
            [bad; 3],
            [bad, "1", bad],
            ["0.3", bad, bad],
            [bad, bad, "0.2"],
        ] {
            for separator in [",", ", ", ";", "\t", " "] {
                let [row, good] = [row, ["0.25"; 3]].map(|row| row.join(separator));
                files.extend([format!("{row}\n{good}"), format!("{good}\n{row}")]);
            }
        }
    }
    files.extend(
        [
            ",,0.2\n0.2,0.2,0.2",
            ",1,\n0.2,0.2,0.2",
            "0.2,0.2,0.2\n0.8,0.8,0.1\n0.3,,",
        ]
        .map(String::from),
    );
    assert_all_refused(files.into_iter().map(|file| (file, "line ")));
}

#[test]
fn text_that_could_be_a_row_is_refused_wherever_it_stands() {
    let rows = "0.25 0.25 0.25\n0.75 0.75 0.25";
    let lines = [
        "Circle 3: 0.2 0.2",
        "x=0.2 y=0.2",
        "[0.2,0.2,0.1]",
        "0.2cm 0.2cm 0.1cm",
        "0.2x",
        "total 0.2 0.2 0.1",
    ];
    let placed = |line| [format!("{line}\n\n{rows}"), format!("{rows}\n\n{line}")];
    assert_all_refused(
        lines
            .into_iter()
            .flat_map(placed)
            .map(|file| (file, "line ")),
    );
    assert_all_refused([
        (
            "id,x,y,r\n1,0.2,0.2,0.2\n2,0.8,0.8,0.2\nmean,0.5,0.5,0.2",
            "line 4: the last row may be",
        ),
        ("id,x,y,r\n1,0.2,0.2,0.2\ntotal,0.2,0.3,0.2", "line 3:"),
        (
            "centers = [[0.5, 0.5]]\nradii = [0.5]\nr = [0.6]",
            "line 3:",
        ),
        (
            r#"{"index": ["x", "y", "r"], "data": [[0.2, 0.8, 0.1], [0.2, 0.5, 0.1], [0.3, 0.2, 0.1]]}"#,
            "transposed",
        ),
        ("0.2,0.2,0.2\n-,-,-\n0.8,0.8,0.2", "line 2:"),
        (
            "circles = [[0.5, 0.5, 0.5]]\n0.2cm, 0.2cm, 0.1 cm",
            "line 2:",
        ),
    ]);
}

#[test]
fn other_lines_among_the_rows_are_noted() {
    for (file, note) in [
        ("0.5 0.5 0.5\n# 0.2 0.2 0.1", "line 2, `# 0.2 0.2 0.1`,"),
        ("# 0.2 0.2 0.1\n0.5 0.5 0.5", "line 1, `# 0.2 0.2 0.1`,"),
        ("x,y,r\nmm,mm,mm\n0.5,0.5,0.5", "line 2, `mm,mm,mm`,"),
        (
            "centers = [[0.5, 0.5]]\nradii = [0.5]\nfinal_radii = [0.6]",
            "`final_radii` has no",
        ),
        ("0.5 0.5 0.5\nfound by hand", "line 2, `found by hand`,"),
        (
            "[[0.5, 0.5, 0.5],\n# [0.2, 0.2, 0.1],\n]",
            "line 2 is a comment",
        ),
        (
            "circles = [[0.5, 0.5, 0.5]]\nextra = (0.2, 0.2, 0.1)",
            "`extra` was not read",
        ),
    ] {
        let notes = only(file).notes;
        assert!(notes.len() == 1 && notes[0].starts_with(note), "{notes:?}");
    }
    let plain = "My packing\nx,y,r\n# the big one\n0.5,0.5,0.5\n---\nTotal,,0.5";
    assert_eq!(only(plain).notes, [""; 0]);
}

#[test]
fn an_ellipsis_is_refused_as_cut_short() {
    let marks = [
        "...",
        "…",
        "⋮",
        ". . .",
        "..",
        "(...)",
        "# ...",
        "... 24 more",
        "and 25 more",
        "and so on...",
        "# the rest are omitted",
        ".",
        "...,...,...",
        "\\vdots & \\vdots & \\vdots",
    ];
    let placed = |mark| {
        [
            format!("0.25 0.25 0.25\n{mark}\n0.75 0.75 0.25"),
            format!("0.25 0.25 0.25\n{mark}"),
            format!("x=0.25 y=0.25 r=0.25\n{mark}"),
        ]
    };
    let others = [
        "0.25 0.25 0.25 ...",
        "0.25 0.25 0.25\n[...]",
        "[[0.25, 0.25, 0.25], ...]",
        "[[0.25, 0.25, 0.25],\n# 24 more\n]",
        "(0.25, 0.25, 0.25)\n(24 rows omitted)",
        "(0.25, 0.25, 0.25)\n# ...",
        "[[0.25, 0.25, 0.25],\n# ... the rest\n]",
        "(0.25, 0.25, 0.25)\n...\n(0.75, 0.75, 0.25)",
        "centers = [[0.25, 0.25], …]\nradii = [0.25, …]",
    ];
    let files = marks
        .into_iter()
        .flat_map(placed)
        .chain(others.map(String::from));
    assert_all_refused(files.map(|file| (file, "cut short")));
}

#[test]
fn labels_down_the_side_make_each_column_a_circle() {
    assert_all_give(
        &[
            "x,0.25,0.75,0.125\ny,0.5,0.625,0.125\nr,0.25,0.125,0.1",
            "Radius: 0.25 0.125 0.1\nX: 0.25 0.75 0.125\nY: 0.5 0.625 0.125",
            "x = 0.25, 0.75, 0.125\ny = 0.5, 0.625, 0.125\nr = 0.25, 0.125, 0.1",
            ",0,1,2\nx,0.25,0.75,0.125\ny,0.5,0.625,0.125\nr,0.25,0.125,0.1",
            "circle;1;2;3\nx;0,25;0,75;0,125\ny;0,5;0,625;0,125\nr;0,25;0,125;0,1",
            "0.25,0.75,0.125,x\n0.5,0.625,0.125,y\n0.25,0.125,0.1,r",
            "| x | 0.25 | 0.75 | 0.125 |\n|---|---|---|---|\n| y | 0.5 | 0.625 | 0.125 |\n| r | 0.25 | 0.125 | 0.1 |",
            r#"[["x", 0.25, 0.75, 0.125], ["y", 0.5, 0.625, 0.125], ["r", 0.25, 0.125, 0.1]]"#,
            "x, y, r = np.array([[0.25, 0.75, 0.125], [0.5, 0.625, 0.125], [0.25, 0.125, 0.1]])",
            "Centers: [[0.25 0.5] [0.75 0.625] [0.125 0.125]]\nRadii:\n0.25\n0.125\n0.1",
            "name,x,y,r\nx,0.25,0.5,0.25\ny,0.75,0.625,0.125\nr,0.125,0.125,0.1",
        ],
        THREE,
    );
    assert_all_give(&["x,0.5\ny,0.5\nr,0.25"], "0.5 0.5 0.25");
    assert_all_give(
        &[
            "x 0.2 0.8\ny 0.5 0.5\nr 0.1 0.2",
            "    0   1\nx 0.2 0.8\ny 0.5 0.5\nr 0.1 0.2",
        ],
        "0.2 0.5 0.1; 0.8 0.5 0.2",
    );
    assert_all_refused([
        (
            "x,0.2,0.8,0.1\ny,0.2,0.5,0.1\ndiameter,0.3,0.2,0.1",
            "do not name",
        ),
        ("a,b,diameter\n0.5,0.5,0.2", "do not name"),
        (
            r#"{"columns": ["x", "y", "d"], "data": [[0.5, 0.5, 0.2]]}"#,
            "do not name",
        ),
        (
            "# x\n0.2 0.8 0.1\n# y\n0.2 0.5 0.1\n# r\n0.3 0.2 0.1",
            "line 3: `# y`",
        ),
    ]);
}
