//! Scripts and notebooks: read if nothing in them can change a number, and otherwise by name.

use formats::{Options, ReadError, read};
use serde_json::json;

use crate::{assert_all_give, assert_all_refused, container, entries, named, outcome, refusal};

const ONE: &str = "0.5 0.5 0.5";
const DATA: &str = "centers = np.array([[0.5, 0.5]])\nradii = np.array([0.5])\n";

/// Each holds [`ONE`].
pub const HARMLESS: &[&str] = &[
    "circles = [[0.5, 0.5, 0.5]]\nprint(f\"n is {n}.\")",
    "\"\"\"Found by hand.\n\n0.1 0.2 0.3\nradii *= 2 (no) [\n\"\"\"\nfrom typing import (\n  List,\n)\ncircles: List[tuple[float, ...]] = \\\n  [(0.5, 0.5, 0.5)]",
    "import numpy as np\n\ndef construct(n: int = 1) -> tuple[np.ndarray, np.ndarray, float]:\n\t'''It's fixed.'''\n\tcenters = [[0.5, 0.5]]; radii = [0.5]\n\ttotal = float(np.sum(radii))\n\treturn (np.array(centers), radii, total)\n\ndef run():\n\tcenters, radii, total = construct()\n\treturn centers, radii, total\n\nif __name__ == '__main__':\n\tprint(run())",
    "def best(): return np.array([[0.5, 0.5, 0.5]], dtype=float)",
    "def best():\n    return np.array([[0.5, 0.5]]), np.array([0.5]), 0.5",
    "circles = [[0.5, 0.5, 0.5]]\nassert len(circles) == 1, 'one'\ntotal = sum(r for _, _, r in circles)\nprint(f'{total:.3f} of {len(circles)}', 2 * total, sep=': ')",
    "[[0.5, 0.5, 0.5]]\nTotal 0.5\nScore: 0.5 (ratio 1.0)",
    "Centers [[0.5 0.5]]\nRadii [0.5]",
    "tensor([[0.5, 0.5, 0.5]], device='cuda:0', dtype=torch.float64, requires_grad=True)",
    ">>> circles = np.array([[0.5, 0.5, 0.5]])\n>>> circles.shape",
    "Best packing in [0, 1] x [0, 1] (it's final), for n=1: [[0.5, 0.5, 0.5]]",
];

/// A program with a packing in the square, and another in a rectangle.
pub const TWO_PACKINGS: &str = "
def overlap(centers, radii):
  for i in range(len(radii)):
    width = 2 * radii[i]
  return {'sum': -np.inf}
n = 11
seeds = [1,
  # ... and so on
]
centers_1 = np.array([[0.5 , 0.5 ]])
radii_1 = np.array([0.5])
score = overlap(centers_1, radii_1)
centers_2 = np.array([[0.25, 0.25], [1.25, 0.25]])
radii_2 = np.array([0.25, 0.125])
width_2, height_2 = np.float64(1.5), 0.5
";

pub fn notebook(sources: &[&str]) -> String {
    let prose = json!({"cell_type": "markdown", "source": ["radii *= 2, [[0.1, 0.2, 0.3]]"]});
    let cell = |source: &&str| {
        let lines: Vec<_> = source.split_inclusive('\n').collect();
        json!({"cell_type": "code", "source": lines, "outputs": [{"text": ["[[0.2, 0.2, 0.1]]"]}]})
    };
    let cells: Vec<_> = [prose]
        .into_iter()
        .chain(sources.iter().map(cell))
        .collect();
    format!("{:#}", json!({"cells": cells, "nbformat": 4}))
}

fn listed(file: &str) -> Vec<String> {
    match read(file.as_bytes(), &Options::default()) {
        Err(ReadError::Content { names, .. }) => names,
        other => panic!("{other:?}"),
    }
}

#[test]
fn harmless_statements_are_passed_over() {
    assert_all_give(HARMLESS, ONE);
}

#[test]
fn any_other_statement_makes_a_program_whose_literals_are_read_by_name() {
    let statements = [
        "radii *= 2",
        "radii //= 2",
        "radii = radii // 2",
        "radii = radii + 1e-7",
        "radii[0] = 0.6",
        "radii.flat = 0.6",
        "radii, other = other, radii",
        "radii = np.round(radii)",
        "radii.sort()",
        "radii = None",
        "radii = []",
        "radii = np.float32(radii)",
        "radii = np.zeros((1, 1))",
        "final = radii.round(1)",
        "final = np.array(radii, dtype=int)",
        "from data import *",
        "def f():\n    return centers, radii\ndef g():\n    c, r = f()\n    return c[:1], r[:1]",
        "def f():\n    return centers, radii\ndef g():\n    c, r = f()\n    r = other\n    return c, r",
        "radii.fill (0.6)",
        "shuffle (radii)",
        "np.multiply(radii, 2, radii)",
        "np.sum(centers, axis=1, out=radii)",
        "print(grow(radii))",
        "print(f'{grow(radii)}')",
        "print(radii := 0.6)",
        "view = radii; view += 1",
        "final = radii * 2",
        "final = np.array([[0.5, 0.5, r]])",
        "del radii",
        "from data import radii",
        "def f(radii=0.6):\n    return centers, radii",
        "exec('radii *= 2')",
        "for radii in others: pass",
        "if flag:\n    pass",
        "@grow\ndef f(): pass",
        "%run grow.py",
        "def f():\n    return centers, radii + 1e-7",
        "def f():\n    return centers, radii[:0]",
        "def f():\n    return centers, max(radii, 1)",
        "def f():\n    return centers, radii.round(len(radii))",
        "def f():\n    return centers, np.sum(centers, axis=1)",
        "big = [0.6]\ndef f():\n    return centers, big",
        "def f():\n    return grow(centers, radii)",
    ];
    let programs = statements.map(|statement| format!("{DATA}{statement}"));
    assert_all_refused(programs.iter().map(|program| (program, "it is a program")));
    for program in programs {
        assert_eq!(listed(&program), ["centers"], "{program}");
        let entry = &entries(&program, &named("centers"))[0];
        assert_eq!(crate::rows(entry), ONE, "{program}");
        assert!(entry.notes[0].contains("was not run"));
    }
}

#[test]
fn a_literal_within_an_expression_is_read_only_by_name() {
    for (program, name) in [
        ("c = np.array([[0.5, 0.5, 0.5]]) * 2", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]]) -1", "c"),
        ("c = 2 * np.array([[0.5, 0.5, 0.5]])", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]]).T", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]], dtype=int)", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]], np.float32)", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]]).astype(int)", "c"),
        ("c = np.array([[0.5, 0.5, 0.5]], dtype=float32)", "c"),
        ("c = torch.tensor([[0.5, 0.5, 0.5]])", "c"),
        ("c = -np.array([[0.5, 0.5, 0.5]])", "c"),
        ("self.c = [[0.5, 0.5, 0.5]]", "self.c"),
        ("c = np.sqrt([[0.5, 0.5, 0.5]])", "c"),
        ("c = [[0.5, 0.5, 0.5]][1:]", "c"),
        ("\nverify(np.array([[0.5, 0.5, 0.5]]))", "line 2"),
        (">>> solve()\narray([[0.5, 0.5, 0.5]])", "line 2"),
        ("def f():\n  return grow([[0.5, 0.5]], [0.5])", "f"),
    ] {
        assert_eq!(listed(program), [name], "{program}");
        assert_eq!(outcome(program, &named(name)).unwrap(), ONE, "{program}");
    }
}

#[test]
fn a_program_may_write_out_no_packing() {
    let programs = [
        "[[0.5, 0.5, np.sqrt(0.1)]]",
        "c = [[0.5, 0.5, 0.4 + 0.1]]",
        "c = [[0.5, 0.6 -0.1, 0.5]]",
        "c = [[0.5, 0.5, int(0.5)]]",
        "c = [[0.5, 0.5, r]]",
        "c = [[0.2, 0.2, 0.1], [0.8, 0.8, 0.1], [0.5, 0.5, r]]",
        "c = [[0.5, 0.5, 0.5] for _ in range(2)]",
        "import numpy as np\nc = np.loadtxt(StringIO(\"\"\"\n0.5 0.5 0.5\n\"\"\")) * 2",
    ];
    assert_all_refused(programs.map(|program| (program, "writes out no packing")));
}

#[test]
fn a_name_brings_its_other_half_and_its_own_rectangle() {
    assert_eq!(listed(TWO_PACKINGS), ["centers_1", "centers_2"]);
    for (name, circles, sides) in [
        ("centers_1", ONE, "1 x 1"),
        ("radii_1", ONE, "1 x 1"),
        ("centers_2", "0.25 0.25 0.25; 1.25 0.25 0.125", "1.5 x 0.5"),
    ] {
        assert_eq!(outcome(TWO_PACKINGS, &named(name)).unwrap(), circles);
        assert_eq!(container(&entries(TWO_PACKINGS, &named(name))[0]), sides);
    }
    let said = outcome(TWO_PACKINGS, &named("centres")).unwrap_err();
    assert!(
        said.contains("nothing in it is named `centres`") && said.contains("`centers_2` (n = 2)")
    );

    let computed = "width = 2 - h\ncircles = [[0.5, 0.5, 0.1]]";
    assert!(
        outcome(computed, &named("circles"))
            .unwrap_err()
            .contains("--width")
    );
    assert!(outcome(ONE, &named("b")).unwrap_err().contains("--pick"));
}

#[test]
fn a_notebook_is_the_script_of_its_code_cells() {
    let whole = json!({"cells": [{"cell_type": "code", "source": "circles = [[0.5, 0.5, 0.5]]"}]});
    let parted = notebook(&[
        "%matplotlib inline\n!pip install numpy",
        "centers = [[0.5, 0.5]]",
        "radii = [0.5]\nradii",
    ]);
    assert_all_give(&[&*whole.to_string(), &parted], ONE);

    let changed = notebook(&[DATA, "print(radii)\nradii += 0.1"]);
    assert!(refusal(&changed).starts_with("cell 3, line 2: it is a program"));
    assert_eq!(outcome(&changed, &named("centers")).unwrap(), ONE);
}
