//! numpy's binary files. Each float becomes the fraction that it is exactly.
//!
//! The header is a Python literal, which this crate already reads within limits. `npyz` would
//! allocate whatever length the header claims, and recurse as deep as it nests.

use num_bigint::BigInt;
use num_traits::Float;

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::limits::{self, Tally};
use super::literal::parse_value;
use super::tree::Node;

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";

struct Array<'a> {
    kind: Kind,
    size: usize,
    big_endian: bool,
    /// Each axis's length, and its stride in items.
    axes: Vec<(usize, usize)>,
    data: &'a [u8],
}

#[derive(Clone, Copy)]
enum Kind {
    Float,
    Integer,
}

/// A list of the file's arrays: `np.save` may have been called on it twice, for centres and radii.
pub(super) fn parse(mut bytes: &[u8]) -> Result<Node<'static>> {
    let (mut arrays, mut values) = (Vec::new(), Tally::new(limits::VALUES));
    while !bytes.is_empty() {
        let array = Array::take(&mut bytes, &mut values)?;
        arrays.push(array.node(&array.axes, 0));
    }
    Ok(Node::List(arrays, 0))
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

impl<'a> Array<'a> {
    fn take(bytes: &mut &'a [u8], values: &mut Tally) -> Result<Self> {
        let length_size = match take(bytes, MAGIC.len() + 2)?.strip_prefix(MAGIC) {
            Some([1, _]) => 2,
            Some([2 | 3, _]) => 4,
            _ => refuse!("the .npy file is damaged, or of a version after 3"),
        };
        let length = unsigned(take(bytes, length_size)?.iter().rev());
        let header = String::from_utf8_lossy(take(bytes, length as usize)?);
        let Some((kind, fortran_order, shape)) = read_header(&header) else {
            refuse!("the .npy header does not describe a plain array; save one of shape (n, 3)");
        };
        let big_endian = kind.starts_with('>');
        let (kind, size) = match kind.trim_start_matches(['<', '>']) {
            "f8" => (Kind::Float, 8),
            "f4" => (Kind::Float, 4),
            "i8" => (Kind::Integer, 8),
            "i4" => (Kind::Integer, 4),
            _ => refuse!("the array's type is `{}`; save it as float64", shown(&kind)),
        };
        limits::NESTING.admit(shape.len())?;
        let mut count: usize = 1;
        for &length in &shape {
            count = count.saturating_mul(length);
            values.add(count.max(1))?;
        }
        if count == 0 {
            refuse!("the array is empty");
        }
        let stride = |axis: usize| match fortran_order {
            true => shape[..axis].iter().product(),
            false => shape[axis + 1..].iter().product(),
        };
        let axes = (0..shape.len())
            .map(|axis| (shape[axis], stride(axis)))
            .collect();
        let data = take(bytes, count * size)?;
        Ok(Self {
            kind,
            size,
            big_endian,
            axes,
            data,
        })
    }

    fn node(&self, axes: &[(usize, usize)], start: usize) -> Node<'static> {
        let Some((&(length, stride), inner)) = axes.split_first() else {
            return Node::Scalar(Cell::new(self.item(start), 0));
        };
        let item = |index| self.node(inner, start + index * stride);
        Node::List((0..length).map(item).collect(), 0)
    }

    fn item(&self, index: usize) -> String {
        let bytes = self.data[index * self.size..][..self.size].iter();
        let bits = if self.big_endian {
            unsigned(bytes)
        } else {
            unsigned(bytes.rev())
        };
        match (self.kind, self.size) {
            (Kind::Float, 8) => fraction(f64::from_bits(bits)),
            (Kind::Float, _) => fraction(f32::from_bits(bits as u32).into()),
            (Kind::Integer, 8) => (bits as i64).to_string(),
            (Kind::Integer, _) => (bits as i32).to_string(),
        }
    }
}

/// The type, whether the order is Fortran's, and the shape.
fn read_header(header: &str) -> Option<(String, bool, Vec<usize>)> {
    let Node::Map(members, _) = parse_value(header).ok()? else {
        return None;
    };
    let get = |key: &str| Some(&members.iter().find(|(name, _)| name == key)?.1);
    let shape = get("shape")?.flat()?;
    Some((
        get("descr")?.scalar()?.text.to_string(),
        get("fortran_order")?.scalar()?.text == "True",
        shape
            .iter()
            .map(|length| length.text.parse().ok())
            .collect::<Option<_>>()?,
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
