//! numpy's `.npz`: a zip archive with one `.npy` file for each array.

use std::borrow::Cow;
use std::io;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rawzip::{CompressionMethod, ZipArchive, ZipSliceEntry};

use super::error::{ReadError, Result, refuse, shown};
use super::keys::{Key, Role};
use super::limits::{MAX_BYTES, Tally};
use super::tree::{Document, Node};
use super::{Options, numpy};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";

pub(super) fn parse(bytes: &[u8], options: &Options) -> Result<Document<'static>> {
    let archive = ZipArchive::from_slice(bytes).or_else(damaged)?;
    let (mut members, mut notes) = (Vec::<(Cow<str>, _)>::new(), Vec::new());
    let (mut values, mut room) = (Tally::default(), MAX_BYTES as usize);
    for header in archive.entries() {
        let header = header.or_else(damaged)?;
        let path = String::from_utf8_lossy(header.file_path().as_ref()).into_owned();
        let Some(name) = path.strip_suffix(".npy") else {
            refuse!(
                "it is a zip archive, but not numpy's .npz; save a spreadsheet as CSV, or arrays with np.savez"
            );
        };
        let entry = archive.get_entry(header.wayfinder()).or_else(damaged)?;
        let file = unpack(&entry, header.compression_method(), &mut room)?;
        let is_chosen = options.name.as_ref().map(|chosen| chosen == name);
        match numpy::take_array(&mut &file[..], &mut values)? {
            Ok(array) => members.push((name.to_owned().into(), array)),
            // Texts and flags may stand beside the circles. Anything else may be the circles.
            Err(unread)
                if Key::of(name).role.is_some_and(|role| role != Role::Name)
                    || is_chosen.unwrap_or(unread != numpy::NO_NUMBERS) =>
            {
                refuse!("`{}` {unread}", shown(name))
            }
            Err(_) => notes.push(format!(
                "`{}` holds no plain numbers, and was not read",
                shown(name)
            )),
        }
    }
    // np.savez numbers the arrays that it is given without names.
    let is_unnamed = members.iter().all(|(name, _)| name.starts_with("arr_"));
    let root = if is_unnamed && options.name.is_none() {
        Node::List(members.into_iter().map(|(_, array)| array).collect(), 0)
    } else {
        Node::Map(members, 0)
    };
    Ok(Document {
        notes,
        ..root.into()
    })
}

/// Entries can overlap or inflate a thousandfold, so all draw on one `room`.
fn unpack(entry: &ZipSliceEntry, method: CompressionMethod, room: &mut usize) -> Result<Vec<u8>> {
    let file = match method {
        CompressionMethod::STORE => Some(entry.data().to_vec()),
        CompressionMethod::DEFLATE => match decompress_to_vec_with_limit(entry.data(), *room) {
            Err(error) if error.status == TINFLStatus::HasMoreOutput => None,
            outcome => Some(outcome.or_else(damaged)?),
        },
        _ => refuse!("the archive is compressed by a method that numpy does not use"),
    };
    let left = |file: &Vec<u8>| room.checked_sub(file.len().max(entry.data().len()));
    let Some((left, file)) = file.as_ref().and_then(left).zip(file) else {
        refuse!(
            "unpacked, it is larger than the limit of {} MiB",
            MAX_BYTES >> 20
        );
    };
    *room = left;
    io::copy(&mut entry.verifying_reader(&file[..]), &mut io::sink()).or_else(damaged)?;
    Ok(file)
}

fn damaged<T>(_: impl std::fmt::Debug) -> Result<T, ReadError> {
    refuse!("the zip archive is damaged or cut short")
}
