//! `.npz` files. Those in `../data` are numpy's own.

use std::io::Write;

use miniz_oxide::deflate::compress_to_vec;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::{named, npy, number, only, outcome, refusal, rows};

pub const NAMED: &[u8] = include_bytes!("../data/named.npz");
pub const COMPRESSED: &[u8] = include_bytes!("../data/compressed.npz");
const TWO: &str = "0.25 0.5 0.25; 0.75 0.625 0.125";

/// An archive that holds `file` under each of the `names`.
fn zip(names: &[&str], file: &[u8]) -> Vec<u8> {
    let (mut bytes, deflated) = (Vec::new(), compress_to_vec(file, 1));
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for &name in names {
        let entry = archive
            .new_file(name)
            .compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = entry.start().unwrap();
        let mut checksum = config.wrap(std::io::sink());
        checksum.write_all(file).unwrap();
        entry.write_all(&deflated).unwrap();
        entry.finish(checksum.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[test]
fn arrays_are_joined_by_name_or_by_order() {
    let entry = only(NAMED);
    assert_eq!(rows(&entry), TWO);
    assert_eq!(entry.claim.unwrap().sum, number("0.375"));
    assert_eq!(
        entry.notes,
        ["`solver` holds no plain numbers, and was not read"]
    );
    assert_eq!(rows(&only(COMPRESSED)), TWO);
    let two = include_bytes!("../data/two.npz");
    assert_eq!(outcome(two, &named("second")).unwrap(), "0.5 0.5 0.25");
}

#[test]
fn a_pickle_is_refused_as_one() {
    let archive = include_bytes!("../data/pickled.npz");
    assert!(refusal(archive).starts_with("`extra` is a Python pickle"));
    assert_eq!(outcome(archive, &named("centers")).unwrap(), TWO);
    assert!(refusal(b"\x80\x04]\x94.").starts_with("it is a Python pickle"));
}

#[test]
fn a_damaged_or_foreign_archive_is_refused() {
    let quarter = 0.25_f64.to_le_bytes();
    let mut changed = NAMED.to_vec();
    changed[NAMED.windows(8).position(|bytes| bytes == quarter).unwrap()] = 1;
    assert!(refusal(changed).contains("damaged"));
    assert!(refusal(&NAMED[..NAMED.len() - 30]).contains("cut short"));
    assert!(refusal(zip(&["xl/workbook.xml"], b"<a/>")).contains("spreadsheet as CSV"));
}

#[test]
fn numbers_of_an_unread_type_are_never_passed_over() {
    let halves = npy("<f2", "False", "(1, 3)", [0; 6]);
    assert!(refusal(zip(&["best.npy"], &halves)).contains("`best` has the type `<f2`"));
}

#[test]
fn all_entries_share_one_limit_on_their_unpacked_size() {
    let mut padded = npy(
        "<f8",
        "False",
        "(1, 3)",
        [0.5; 3].map(f64::to_le_bytes).concat(),
    );
    padded.resize(16 << 20, 0);
    assert!(outcome(zip(&["a.npy", "b.npy"], &padded), &named("a")).is_ok());
    padded.push(0);
    assert!(refusal(zip(&["a.npy", "b.npy"], &padded)).contains("limit of 32 MiB"));
}
