//! G21: `view.json`.

use exact::{Instance, grid, parse_number};
use serde_json::json;

use crate::command::{Grader, I, Run};
use crate::stub::{P, Stub, outputs, reply, send};

const ELEMENTS: &str = "circle clipPath defs desc ellipse g line linearGradient path polygon \
    polyline radialGradient rect stop svg text title tspan use";
const ATTRIBUTES: &str = "class clip-path clip-rule clipPathUnits cx cy d dominant-baseline fill \
    fill-opacity fill-rule font-family font-size font-weight gradientTransform gradientUnits \
    height href id offset opacity points preserveAspectRatio r rx ry stop-color stop-opacity \
    stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-opacity \
    stroke-width text-anchor transform viewBox width x x1 x2 y y1 y2";

fn view_run(stub: &Stub, items: &[&str]) -> Run {
    Grader::new(stub, items).env("AR_VIEW", 1).run()
}

/// Checks the view's rules, and returns each panel's caption and count of circles.
fn panels(run: &Run) -> Vec<(String, usize)> {
    let view = run.view.as_ref().unwrap();
    assert!(view.to_string().len() <= 512 << 10);
    assert_eq!(view, &json!({"schema": 1, "panels": view["panels"]}));
    let listed = |list: &str, name: &str| list.split_whitespace().any(|item| item == name);
    let panels = view["panels"].as_array().unwrap().iter().map(|panel| {
        let [caption, svg] = ["caption", "svg"].map(|key| panel[key].as_str().unwrap());
        assert_eq!(
            panel,
            &json!({"kind": "svg", "caption": caption, "svg": svg})
        );
        assert!((1..=200).contains(&caption.chars().count()));
        assert!(!svg.contains("<!") && !svg.contains("<?") && !svg.contains("url("));
        let document = roxmltree::Document::parse(svg).unwrap();
        let root = document.root_element();
        assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
        let elements: Vec<_> = root
            .descendants()
            .filter(|node| node.is_element())
            .collect();
        assert!(elements.len() <= 20_000);
        for element in &elements {
            assert!(listed(ELEMENTS, element.tag_name().name()), "{element:?}");
            for attribute in element.attributes() {
                assert!(listed(ATTRIBUTES, attribute.name()), "{attribute:?}");
                assert!(!attribute.value().contains('\\'));
            }
        }
        let circles = elements.iter().filter(|node| node.has_tag_name("circle"));
        (caption.to_owned(), circles.count())
    });
    panels.collect()
}

#[test]
fn g21_a_view_run_draws_each_valid_packing() {
    let stub = Stub::ready(|index, stream| {
        send(
            stream,
            reply(200, outputs(if index == 0 { "null" } else { P })),
        );
    });
    let run = view_run(&stub, &[I, I]);
    assert_eq!(panels(&run), [("n = 2, W = 2".to_owned(), 2)]);
}

#[test]
fn there_is_no_view_without_a_valid_packing_or_the_exact_flag() {
    assert_eq!(view_run(&Stub::answering("null"), &[I]).view, None);
    let grader = Grader::new(&Stub::answering(P), &[I]);
    assert_eq!(grader.env("AR_VIEW", "true").run().view, None);
}

#[test]
fn a_view_holds_as_many_panels_as_fit() {
    assert_eq!(panels(&view_run(&Stub::answering(P), &[I; 65])).len(), 64);

    let instance = Instance::new(300, parse_number("13/7").unwrap()).unwrap();
    let stub = Stub::answering(&grid(&instance).to_wire().to_string());
    let run = view_run(&stub, &[r#"{"n": 300, "width": "13/7", "ref": "12"}"#; 64]);
    let (count, bytes) = (panels(&run).len(), run.view.unwrap().to_string().len());
    assert!(count < 64 && bytes + bytes / count > 512 << 10);
}

#[test]
fn a_caption_is_cut_to_its_limit() {
    // In lowest terms this width takes twice the characters.
    let item = json!({"n": 2, "width": format!("2.{}", "1".repeat(126)), "ref": "1"});
    let run = view_run(&Stub::answering(P), &[&item.to_string()]);
    assert_eq!(panels(&run)[0].0.chars().count(), 200);
}
