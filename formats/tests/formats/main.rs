//! Tests of the public interface.

mod damage;
mod layouts;
mod refusals;
mod round_trips;

use exact::{Rational, full_number, parse_written};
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

fn refusal(file: impl AsRef<[u8]>) -> String {
    match read(file.as_ref(), &Options::default()) {
        Ok(entries) => panic!(
            "read {:?} from {}",
            entries.iter().map(rows).collect::<Vec<_>>(),
            String::from_utf8_lossy(file.as_ref())
        ),
        Err(error) => error.to_string(),
    }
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
