//! CONTRACT.md states the terms that the code applies.

use host_worker::prices::{Class, Prices};
use host_worker::{ALLOWED_IMPORTS, FEATURES, terms};

const CONTRACT: &str = include_str!("../../../CONTRACT.md");

#[track_caller]
fn assert_stated(text: String) {
    let without_commas = |text: &str| text.replace(',', "");
    let stated = without_commas(CONTRACT).contains(&without_commas(&text));
    assert!(stated, "CONTRACT.md lacks: {text}");
}

#[test]
fn prices() {
    for &class in Class::ALL {
        let price = Prices::CONTRACT.of(class);
        assert_stated(format!("| {price} | {} |", class.covers()));
    }
    for (price, unit) in [
        (terms::BULK_BYTE_PRICE.into(), "each byte of `memory.copy`"),
        (terms::PAGE_PRICE.into(), "each page"),
        (terms::TABLE_ELEMENT_PRICE.into(), "each element"),
        (terms::HOST_CALL_PRICE, "each call of an import"),
        (terms::BUFFER_PRICE, "each buffer"),
        (terms::BYTE_PRICE, "each byte of `fd_write`"),
        (terms::FUEL_PER_NANOSECOND, "each nanosecond"),
    ] {
        assert_stated(format!("| {price} | {unit}"));
    }
}

#[test]
fn limits() {
    assert_stated(format!("terms, version {}\n", terms::VERSION));
    for (name, value) in [
        ("Budget", format!("{} fuel", terms::BUDGET)),
        ("Backstop", format!("{} s", terms::BACKSTOP.as_secs())),
        ("Memory", format!("{} MiB", terms::MAX_MEMORY >> 20)),
        ("Call stack", format!("{} KiB", terms::MAX_STACK >> 10)),
        ("Table", format!("{} elements", terms::MAX_TABLE_ELEMENTS)),
        ("Line of stdout", format!("{} KiB", terms::MAX_LINE >> 10)),
        (
            "Stderr",
            format!("the last {} KiB", terms::KEPT_STDERR >> 10),
        ),
        ("Module", format!("{} MiB", terms::MAX_MODULE >> 20)),
        ("Functions", terms::MAX_FUNCTIONS.to_string()),
        ("Function body", format!("{} KiB", terms::MAX_BODY >> 10)),
        ("Locals in a function", terms::MAX_LOCALS.to_string()),
        (
            "Compile cost of a function",
            terms::MAX_FUNCTION_COST.to_string(),
        ),
        (
            "Compile cost of the module",
            terms::MAX_MODULE_COST.to_string(),
        ),
        (
            "Compilation",
            format!("{} s", terms::COMPILE_TIMEOUT.as_secs()),
        ),
    ] {
        assert_stated(format!("| {name} | {value} |"));
    }
}

#[test]
fn imports_and_features() {
    for import in &ALLOWED_IMPORTS {
        assert_stated(format!("| `{}` | {} |", import.name, import.effect));
    }
    for (feature, _) in FEATURES {
        assert_stated(format!("`{feature}`"));
    }
}
