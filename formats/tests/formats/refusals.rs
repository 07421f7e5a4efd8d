use std::io::{Read, repeat};

use formats::{Options, limits, read};

use crate::{assert_all_refused, npy, refusal};

#[test]
fn a_refusal_names_the_cause_and_its_place() {
    let cases = [
        (" \n", "empty"),
        ("x,y,r\n", "no circles"),
        ("null", "no circles"),
        ("[]", "no packing"),
        ("{\"circles\": null}", "`circles` holds no circles"),
        ("{\"a\": 1}", "no packing"),
        (
            "0.5 0.5 0.1\n0.2 nan 0.1",
            "line 2: the y of circle 2, `nan`, is not a number",
        ),
        (
            "[[0.5, 0.5, 0.1],\n[0.2, 0.2, Infinity]]",
            "line 2: the radius of circle 2, `Infinity`,",
        ),
        ("[[0.5, null, 0.1]]", "the y of circle 1, `null`,"),
        (
            "x,y,r\n#N/A,0.5,0.1\n0.2,0.2,0.1",
            "line 2: the x of circle 1, `#N/A`,",
        ),
        ("x,y,r\n0.5,,0.1", "the y of circle 1 is missing"),
        (
            "x,y,r\n0.5cm,0.5cm,0.1cm\n0.2,0.2,0.1",
            "line 2: `0.5cm,0.5cm,0.1cm` is not a row",
        ),
        ("0.5 0.5", "this row has 2 values"),
        ("[[0.5, 0.5]]", "this row has 2 values"),
        ("0.5 0.5 0.1\n0.2 0.2", "line 2: row 2 has 2 values"),
        (
            "0.5 0.5 0.1\n0.2",
            "line 2: a circle needs x, y and a radius",
        ),
        ("[[0.5, 0.5, 0.1], [0.2, 0.2]]", "row 2 has 2 values"),
        ("[[0.5, 0.5, 0.1], null]", "circle 2 is not a row"),
        (
            "0.5 0.5 0.1\noops\n0.2 0.2 0.1",
            "line 2: `oops` is not a circle",
        ),
        ("circle,x,y\n1,0.5,0.25", "--columns"),
        ("x,y,diameter\n0.5,0.5,0.25", "--columns"),
        ("0.5 0.5 0.25 0.1", "--columns"),
        ("1 0.2 0.2 0.1\n3 0.5 0.5 0.1", "without a gap"),
        ("0 0 0.5", "--frame centred"),
        ("0,5;0.5;0.1", "one decimal mark"),
        ("[[0.5, 0.5, 0.1], [0.2, 0.2, 0.1]", "never closed"),
        ("[[0.5 0.5 0.1]\n ...\n [0.2 0.2 0.1]]", "left out"),
        ("[0.5, 0.5, 0.1, 0.2, 0.2, 0.1]", "a list of 6 numbers"),
        (
            "{\"n\": 2, \"circles\": [[0.5, 0.5, 0.1]]}",
            "there are 2 circles, and holds 1",
        ),
        (
            "centers = [[0.5, 0.5]]\nradii = [0.1, 0.2]",
            "differ in length",
        ),
        ("centers = [[0.5, 0.5]]", "no list of radii"),
        ("centers = [[0.5, 0.5, 0.2]]\nradii = [0.1]", "not a pair"),
        ("# width = 0\n0.5 0.5 0.1", "above 0"),
        ("x,y,r,width\n0.5,0.5,0.1,1\n0.2,0.2,0.1,2", "both 1 and 2"),
        (
            "x=0.5 y=0.5 r=0.1\nx=0.2 y=0.2",
            "line 2: `x=0.2 y=0.2` is not a row",
        ),
        ("x=0.5 y=0.5 r=0.1\nx=0.2 y=0.2 r=0.1 * 2", "line 2:"),
        ("x=0.5 y=0.5 r=0.1\n0.2 0.2 0.1", "line 2:"),
        ("x=0.5 y=nan r=0.1", "the y of circle 1, `nan`,"),
        (
            "c = np.array([0.5, 0.5, 0.1, 0.2]).reshape(-1, 3)",
            "it is a program",
        ),
        ("C = [0.2 0.2 0.1; 0.8 0.8 0.1];", "it is a program"),
        ("x,y,r\n0.2,0.2,0.1\nx,y,r\n0.8,0.8,0.1", "use --split"),
        (
            r#"{"1": [0.2, 0.2, 0.1], "2": [0.8, 0.8, 0.1], "3": null}"#,
            "circle 3 is not a row",
        ),
        (
            "c = [[0.25, 0.25, 0.125], [0.75, 0.75, 0.125],\n[0.5, 0.5, r]]",
            "line 2: it is a program",
        ),
        ("0.5 0.5 1/0", "divides by zero"),
        ("0.5 0.5 \u{1b}c", "`\\u{1b}c`"),
        (
            "centers = [[0.5, 0.5]]\nr = 0.1\nr = 0.6",
            "no list of radii",
        ),
        (
            "centers = [[0.5, 0.5]]\nradii = [0.1]\nradii = [0.6]",
            "line 3: `radii` has no list of centres",
        ),
        (
            "centers = [[0.5, 0.5]]\nradii = [0.1]\ncenters = [[0.9, 0.9]]",
            "no list of radii",
        ),
        (
            "<svg><circle cx=\"1\" cy=\"1\" r=\"1\"/></svg>",
            "sumradii wrote",
        ),
        ("PNG\0\0{\n[\0", "not text"),
        ("PK\u{3}\u{4}", "zip"),
        (
            "{\n\"circles\": [\n[0.5, 0.5,\n\"x\"]]}",
            "line 4: the radius",
        ),
    ];
    assert_all_refused(cases);
}

#[test]
fn a_damaged_npy_is_refused() {
    let nan = [0.5, f64::NAN, 0.1].map(f64::to_le_bytes).concat();
    for (file, cause) in [
        (
            npy("<f8", "False", "(1, 3)", nan),
            "the y of circle 1, `NaN`,",
        ),
        (npy("<f8", "False", "(2, 3)", [0; 47]), "cut short"),
        (npy("<f8", "False", "(0, 3)", []), "empty"),
        (npy("|O", "False", "(1, 3)", []), "pickle"),
        (npy("<f2", "False", "(1, 3)", []), "float64"),
        (
            npy("<f8", "False", "(4294967296, 4294967296, 0)", []),
            "limit",
        ),
        (npy("<f8", "False", &"(".repeat(9999), []), "header"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "cut short"),
    ] {
        let said = refusal(file);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn each_limit_is_named_when_it_is_passed() {
    let endless = read(b"[".chain(repeat(b' ')), &Options::default());
    assert!(endless.unwrap_err().to_string().contains("32 MiB"));
    for (file, limit) in [
        (format!("0.5 0.5 0.{}", "1".repeat(999)), "1000 characters"),
        (
            "0.5 0.5 1e-999999999".into(),
            "exponent beyond the limit of 400",
        ),
        ("[".repeat(100_000), "64 levels"),
        (format!("x = {}1", "np.array(".repeat(100_000)), "64 levels"),
        ("1 ".repeat(300), "256 columns"),
        ("1 1 1\n".repeat(limits::CIRCLES.most + 1), "200000 circles"),
        (
            "[[1, 1, 1]]\n".repeat(limits::PACKINGS.most + 1),
            "10000 packings",
        ),
        (
            format!("[{}]", "1,".repeat(limits::VALUES.most)),
            "2000000 values",
        ),
        ("1e-400 1e-400 1e-400\n".repeat(17_000), "20000000 digits"),
    ] {
        let said = refusal(file);
        assert!(said.contains(limit), "{said}");
    }
}
