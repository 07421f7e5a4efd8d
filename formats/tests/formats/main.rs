//! Tests of the public interface.

mod archives;
mod containers;
mod damage;
mod layouts;
mod refusals;
mod round_trips;
mod rows;
mod scripts;

use exact::{Container, Rational, full_number, parse_written};
use formats::{Entry, Options, read};

/// What most files here hold, in the corner frame.
const THREE: &str = "0.25 0.5 0.25; 0.75 0.625 0.125; 0.125 0.125 0.1";

fn number(text: &str) -> Rational {
    parse_written(text).unwrap()
}

fn entries(file: impl AsRef<[u8]>, options: &Options) -> Vec<Entry> {
    let file = file.as_ref();
    read(file, options).unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(file)))
}

fn only(file: impl AsRef<[u8]>) -> Entry {
    let mut entries = entries(&file, &Options::default());
    assert_eq!(
        entries.len(),
        1,
        "{}",
        String::from_utf8_lossy(file.as_ref())
    );
    entries.remove(0)
}

/// The circles as `x y r; x y r`.
fn rows(entry: &Entry) -> String {
    let circles = entry.packing.circles.iter();
    let rows = circles.map(|circle| [&circle.x, &circle.y, &circle.r].map(full_number).join(" "));
    rows.collect::<Vec<_>>().join("; ")
}

/// The container as `W x H`, or as `perimeter P`.
fn container(entry: &Entry) -> String {
    match &entry.container {
        Container::Rectangle(sides) => [&sides.width, &sides.height].map(full_number).join(" x "),
        Container::Perimeter(perimeter) => format!("perimeter {}", full_number(perimeter)),
    }
}

fn named(name: &str) -> Options {
    let name = Some(name.into());
    Options {
        name,
        ..Options::default()
    }
}

/// The file's packings as [`rows`], parted by ` | `, or else its refusal.
fn outcome(file: impl AsRef<[u8]>, options: &Options) -> Result<String, String> {
    let entries = read(file.as_ref(), options).map_err(|error| error.to_string())?;
    Ok(entries.iter().map(rows).collect::<Vec<_>>().join(" | "))
}

#[track_caller]
fn assert_all_give<'a>(files: impl IntoIterator<Item = &'a &'a str>, circles: &str) {
    let outcomes = files
        .into_iter()
        .map(|file| (file, outcome(file, &Options::default())));
    let wrong: Vec<_> = outcomes
        .filter(|(_, found)| found.as_deref() != Ok(circles))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each case is a file, and a part of its refusal.
#[track_caller]
fn assert_all_refused<File: AsRef<str>>(cases: impl IntoIterator<Item = (File, &'static str)>) {
    let fault = |(file, cause): (File, &str)| match outcome(file.as_ref(), &Options::default()) {
        Err(said) if said.contains(cause) => None,
        found => Some(format!("{:?} gave {found:?}, not {cause:?}", file.as_ref())),
    };
    let wrong: Vec<_> = cases.into_iter().filter_map(fault).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn refusal(file: impl AsRef<[u8]>) -> String {
    outcome(file, &Options::default()).unwrap_err()
}

/// A version 1 `.npy` file.
fn npy(
    kind: &str,
    fortran_order: &str,
    shape: &str,
    data: impl IntoIterator<Item = u8>,
) -> Vec<u8> {
    let header =
        format!("{{'descr': '{kind}', 'fortran_order': {fortran_order}, 'shape': {shape}, }}  \n");
    let mut file = b"\x93NUMPY\x01\x00".to_vec();
    file.extend((header.len() as u16).to_le_bytes());
    file.extend(header.bytes().chain(data));
    file
}
