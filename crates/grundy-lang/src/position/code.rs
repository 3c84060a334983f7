//! Hashable values as bytes. Equal values have equal bytes, a small integer takes one, and the order of
//! the bytes is that of the values.

use super::Coordinate;

/// Ends a string, a tuple or a set.
pub const CLOSE: u8 = 0;
pub(crate) const NONE: u8 = 1;
const NEGATIVE: u8 = 2;
/// The bytes from here to [`WIDE`] are the integers from 0.
const ZERO: u8 = 3;
/// This and the next two come before an integer of 2, 4 and 8 bytes.
const WIDE: u8 = 0xf8;
/// Starts a string.
pub const TEXT: u8 = 0xfb;
/// Starts a tuple.
pub const TUPLE: u8 = 0xfc;
/// Starts a frozen set.
pub const SET: u8 = 0xfd;
/// Comes before the bits of a float, which only keys have. It is above every other tag.
const FLOAT: u8 = 0xfe;
const SMALL: u64 = (WIDE - ZERO) as u64;

/// Writes one integer.
#[inline]
pub fn integer(value: i64, out: &mut Vec<u8>) {
    let (tag, bytes) = match value as u64 {
        small @ ..SMALL => return out.push(ZERO + small as u8),
        SMALL..0x1_0000 => (WIDE, 2),
        0x1_0000..0x1_0000_0000 => (WIDE + 1, 4),
        _ => (if value < 0 { NEGATIVE } else { WIDE + 2 }, 8),
    };
    out.push(tag);
    out.extend_from_slice(&value.to_be_bytes()[8 - bytes..]);
}

/// The one byte of a small integer.
#[inline]
pub(crate) fn small_integer(value: i64) -> Option<u8> {
    if (value as u64) < SMALL { Some(ZERO + value as u8) } else { None }
}

/// Writes a float as the integer below it and then its bits, so that it sorts just after that integer.
pub(crate) fn float(value: f64, out: &mut Vec<u8>) {
    if value < i64::MIN as f64 {
        out.push(NONE);
    } else {
        integer(value.floor() as i64, out);
    }
    let bits = value.to_bits();
    let rising_bits = if value < 0.0 { !bits } else { bits ^ (1 << 63) };
    out.push(FLOAT);
    out.extend(rising_bits.to_be_bytes());
}

/// Writes each integer. Returns whether none was negative.
#[inline(always)]
pub fn integers(values: &[i64], out: &mut Vec<u8>) -> bool {
    // Without an early exit, the test takes several integers at a time.
    let high_bits = |value: i64| (value as u64) | (value as u64).wrapping_add(256 - SMALL);
    let are_small = values.iter().fold(0, |bits, &value| bits | high_bits(value)) < 256;
    if are_small {
        out.extend(values.iter().map(|&value| ZERO + value as u8));
        return true;
    }
    large_integers(values, out)
}

#[inline(never)]
fn large_integers(values: &[i64], out: &mut Vec<u8>) -> bool {
    values.iter().for_each(|&value| integer(value, out));
    values.iter().all(|&value| value >= 0)
}

/// Reads small integers, as many as come first and at most `most`.
#[inline]
pub fn small_integers<'b>(bytes: &mut &'b [u8], most: usize) -> impl ExactSizeIterator<Item = i64> + use<'b> {
    let count = bytes.iter().take(most).take_while(|byte| (ZERO..WIDE).contains(byte)).count();
    bytes.split_off(..count).unwrap_or_default().iter().map(|&byte| i64::from(byte - ZERO))
}

/// Writes a coordinate. A string is its characters as integers, between [`TEXT`] and [`CLOSE`].
pub fn encode(coordinate: &Coordinate, out: &mut Vec<u8>) {
    let mut enclose = |tag, write: &dyn Fn(&mut Vec<u8>)| {
        out.push(tag);
        write(out);
        out.push(CLOSE);
    };
    match coordinate {
        Coordinate::None => out.push(NONE),
        Coordinate::Integer(value) => integer(*value, out),
        Coordinate::Text(text) => {
            enclose(TEXT, &|out| text.chars().for_each(|c| integer(u32::from(c).into(), out)))
        }
        Coordinate::Tuple(items) => enclose(TUPLE, &|out| items.iter().for_each(|item| encode(item, out))),
        Coordinate::Set(items) => enclose(SET, &|out| items.iter().for_each(|item| encode(item, out))),
    }
}

/// Reads values up to a [`CLOSE`], or to the end.
pub fn decode(bytes: &mut &[u8]) -> Vec<Coordinate> {
    let mut values = Vec::with_capacity(bytes.len().min(32));
    while let Some(&tag @ NONE..) = bytes.split_off_first() {
        let mut wide = |count: usize| {
            let digits = bytes.split_off(..count).unwrap_or_default();
            Coordinate::Integer(digits.iter().fold(0, |value, &byte| value << 8 | i64::from(byte)))
        };
        values.push(match tag {
            NONE => Coordinate::None,
            NEGATIVE => wide(8),
            ZERO..WIDE => Coordinate::Integer((tag - ZERO).into()),
            WIDE..TEXT => wide(2 << (tag - WIDE)),
            TEXT => Coordinate::Text(text(bytes)),
            TUPLE => Coordinate::Tuple(decode(bytes)),
            _ => Coordinate::Set(decode(bytes).into_iter().collect()),
        });
    }
    values
}

fn text(bytes: &mut &[u8]) -> String {
    let ascii = bytes.iter().take_while(|&&byte| byte.wrapping_sub(ZERO) < 0x80).count();
    let start = bytes.split_off(..ascii).unwrap_or_default().iter().map(|byte| byte - ZERO).collect();
    let character =
        |code| if let Coordinate::Integer(code) = code { char::from_u32(code as u32) } else { None };
    let mut text = String::from_utf8(start).unwrap_or_default();
    match bytes.strip_prefix(&[CLOSE]) {
        Some(rest) => *bytes = rest,
        None => text.extend(decode(bytes).into_iter().filter_map(character)),
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random(rng: &mut fastrand::Rng, depth: u8) -> Coordinate {
        let items =
            |rng: &mut fastrand::Rng| (0..rng.u8(..3)).map(|_| random(rng, depth - 1)).collect::<Vec<_>>();
        match rng.u8(..if depth == 0 { 4 } else { 6 }) {
            0 => Coordinate::None,
            1 | 2 => Coordinate::Integer(rng.i64(..) >> rng.u8(..64)),
            3 => Coordinate::Text(
                (0..rng.u8(..3)).map(|_| ['\0', 'a', 'õ', '\u{10ffff}'][rng.usize(..4)]).collect(),
            ),
            4 => Coordinate::Tuple(items(rng)),
            _ => Coordinate::Set(items(rng).into_iter().collect()),
        }
    }

    #[test]
    fn bytes_keep_the_value_and_its_order() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..5_000 {
            let values = [random(rng, 3), random(rng, 3)];
            let [a, b] = values.each_ref().map(|value| {
                let mut bytes = Vec::new();
                encode(value, &mut bytes);
                bytes
            });
            assert_eq!(a.cmp(&b), values[0].cmp(&values[1]));
            assert_eq!(decode(&mut &[a, b].concat()[..]), values);
        }
    }
}
