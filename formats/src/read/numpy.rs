//! numpy's `.npy`. Each float becomes the fraction that it is exactly.
//!
//! The header is a Python literal, which this crate already reads within limits. `npyz` would
//! allocate whatever length the header claims, and recurse as deep as it nests.

use num_bigint::BigInt;
use num_traits::Float;

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::limits::{self, Tally};
use super::script;
use super::tree::Node;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const NO_NUMBERS: &str = "is empty or holds no numbers";
pub(super) const PICKLE: &str = "is a Python pickle, which is never opened because opening one can run any code; save plain arrays of floats, as with np.savez(file, centers=centers, radii=radii)";

/// A list of the file's arrays: `np.save` may have been called on it twice, for centres and radii.
pub(super) fn parse(mut bytes: &[u8]) -> Result<Node<'static>> {
    let (mut arrays, mut values) = (Vec::new(), Tally::default());
    while !bytes.is_empty() {
        match take_array(&mut bytes, &mut values)? {
            Ok(array) => arrays.push(array),
            Err(unread) => refuse!("the array {unread}"),
        }
    }
    Ok(Node::List(arrays, 0))
}

/// The next array, or else why a sound one holds no numbers to read.
pub(super) fn take_array(
    bytes: &mut &[u8],
    values: &mut Tally,
) -> Result<Result<Node<'static>, String>> {
    let length_size = match take(bytes, MAGIC.len() + 2)?.strip_prefix(MAGIC) {
        Some([1, _]) => 2,
        Some([2 | 3, _]) => 4,
        _ => refuse!("the .npy file is damaged, or of a version after 3"),
    };
    let length = unsigned(take(bytes, length_size)?.iter().rev());
    let header = String::from_utf8_lossy(take(bytes, length as usize)?);
    let Some((kind, fortran_order, shape)) = read_header(&header) else {
        return Ok(Err(
            "has a header that describes no plain array; save one of shape (n, 3)".into(),
        ));
    };
    let (spell, size): (fn(u64) -> String, _) = match kind.trim_start_matches(['<', '>', '|']) {
        "f8" => (|bits| fraction(f64::from_bits(bits)), 8),
        "f4" => (|bits| fraction(f32::from_bits(bits as u32).into()), 4),
        "i8" => (|bits| (bits as i64).to_string(), 8),
        "i4" => (|bits| (bits as i32).to_string(), 4),
        unsigned @ ("u1" | "u2" | "u4" | "u8") => (
            |bits| bits.to_string(),
            usize::from(unsigned.as_bytes()[1] - b'0'),
        ),
        "O" => return Ok(Err(PICKLE.into())),
        other if other.starts_with(['U', 'S', 'b', 'M']) => return Ok(Err(NO_NUMBERS.into())),
        _ => {
            let kind = shown(&kind);
            return Ok(Err(format!("has the type `{kind}`; save it as float64")));
        }
    };
    limits::NESTING.admit(shape.len())?;
    let mut count: usize = 1;
    for &length in &shape {
        count = count.saturating_mul(length);
        values.add(count.max(1))?;
    }
    if count == 0 {
        return Ok(Err(NO_NUMBERS.into()));
    }
    let stride = |axis: usize| match fortran_order {
        true => shape[..axis].iter().product(),
        false => shape[axis + 1..].iter().product(),
    };
    let axes: Vec<_> = (0..shape.len())
        .map(|axis| (shape[axis], stride(axis)))
        .collect();
    let data = take(bytes, count * size)?;
    let item = |at: usize| {
        let bytes = data[at * size..][..size].iter();
        spell(if kind.starts_with('>') {
            unsigned(bytes)
        } else {
            unsigned(bytes.rev())
        })
    };
    Ok(Ok(node(&axes, 0, &item)))
}

fn take<'a>(bytes: &mut &'a [u8], length: usize) -> Result<&'a [u8]> {
    match bytes.split_off(..length) {
        Some(taken) => Ok(taken),
        None => refuse!("the .npy file is cut short"),
    }
}

fn unsigned<'a>(most_significant_first: impl Iterator<Item = &'a u8>) -> u64 {
    most_significant_first.fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// `axes` has each axis's length, and its stride in items.
fn node(axes: &[(usize, usize)], start: usize, item: &impl Fn(usize) -> String) -> Node<'static> {
    let Some((&(length, stride), inner)) = axes.split_first() else {
        return Node::Scalar(Cell::new(item(start), 0));
    };
    let items = (0..length).map(|index| node(inner, start + index * stride, item));
    Node::List(items.collect(), 0)
}

/// The type, whether the order is Fortran's, and the shape.
fn read_header(header: &str) -> Option<(String, bool, Vec<usize>)> {
    let values = script::parse(header).ok()?.root;
    let header = values.get("")?.items()?.first()?;
    let shape = header.get("shape")?.flat()?;
    let lengths = shape.iter().map(|length| length.text.parse().ok());
    Some((
        header.get("descr")?.scalar()?.text.to_string(),
        header.get("fortran_order")?.scalar()?.text == "True",
        lengths.collect::<Option<_>>()?,
    ))
}

fn fraction(float: f64) -> String {
    if !float.is_finite() || float.fract() == 0.0 {
        return format!("{float:.0}");
    }
    let (mantissa, exponent, sign) = float.integer_decode();
    let zeros = mantissa.trailing_zeros();
    let below = BigInt::from(1) << (-i32::from(exponent) - zeros as i32);
    format!("{}/{below}", i64::from(sign) * (mantissa >> zeros) as i64)
}
