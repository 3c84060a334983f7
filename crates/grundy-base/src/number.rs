//! Numbers as people type them, read exactly.

use thiserror::Error;

/// The largest coordinate: 2^63 - 1.
pub const LARGEST: u64 = i64::MAX as u64;

/// Why a text is not a number from 0 to [`LARGEST`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum NumberError {
    /// It has none of the accepted forms.
    #[error("`{0}` is not a number; write it like 1000000, 1_000_000, 1e6 or 10^6")]
    Malformed(String),
    /// It is below zero.
    #[error("`{0}` is negative; numbers here start at 0")]
    Negative(String),
    /// It has a fractional part.
    #[error("`{0}` is not a whole number")]
    Fraction(String),
    /// It is above [`LARGEST`].
    #[error("`{0}` is too large; the limit is 2^63 - 1")]
    TooLarge(String),
}

impl NumberError {
    /// The error for a bad number in `whole`, which is a `what`.
    pub fn inside(&self, what: &str, whole: &str, help: &str) -> crate::Error {
        crate::Error::invalid(format!("in the {what} `{whole}`: {self}"), help)
    }
}

type Fault = fn(String) -> NumberError;

/// Reads `1000000`, `1_000_000`, `1e6`, `2.5e6`, `10^6`, `10**6`, `0xff` or `0b101`, and sums and
/// differences of them such as `2^28-1`.
pub fn parse(text: &str) -> Result<u64, NumberError> {
    match parse_word(text)? {
        value @ ..=LARGEST => Ok(value),
        _ => Err(NumberError::TooLarge(text.trim().to_owned())),
    }
}

/// Like [`parse`], for numbers up to 2^64 - 1.
pub fn parse_word(text: &str) -> Result<u64, NumberError> {
    sum(&text.trim().to_ascii_lowercase()).map_err(|fault| fault(text.trim().to_owned()))
}

fn sum(text: &str) -> Result<u64, Fault> {
    let hexadecimal = text.contains("0x");
    // The sign in `1e-3` belongs to the exponent, but in `0xe-3` the `e` is a digit.
    let is_sign = |&(at, _): &(usize, &str)| at > 0 && (hexadecimal || !text[..at].ends_with('e'));
    let ends = text.match_indices(['+', '-']).filter(is_sign).map(|(at, _)| at).chain([text.len()]);
    let mut total = 0i128;
    let mut start = 0;
    for end in ends {
        let piece = &text[start..end];
        let value = match piece.strip_prefix('-') {
            Some(rest) => -term(rest.trim())?,
            None => term(piece.strip_prefix('+').unwrap_or(piece).trim())?,
        };
        total = total.checked_add(value).ok_or(NumberError::TooLarge as Fault)?;
        start = end;
    }
    match u64::try_from(total) {
        Ok(value) => Ok(value),
        _ if total < 0 => Err(NumberError::Negative),
        _ => Err(NumberError::TooLarge),
    }
}

fn term(text: &str) -> Result<i128, Fault> {
    if let Some((base, exponent)) = text.split_once('^').or_else(|| text.split_once("**")) {
        return power(digits(base.trim(), 10)?, digits(exponent.trim(), 10)?);
    }
    for (prefix, radix) in [("0x", 16), ("0b", 2)] {
        if let Some(rest) = text.strip_prefix(prefix) {
            return digits(rest, radix);
        }
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let exponent = match exponent.strip_prefix('-') {
        Some(rest) => -digits(rest, 10)?,
        None => digits(exponent.strip_prefix('+').unwrap_or(exponent), 10)?,
    };
    let (whole, decimals) = match mantissa.split_once('.') {
        // Without an exponent, `1.000` is a thousand in much of the world.
        Some(_) if !text.contains('e') => return Err(NumberError::Fraction),
        Some(parts) => parts,
        None => (mantissa, ""),
    };
    let value = digits(&format!("{whole}{decimals}"), 10)?;
    let shift = exponent.saturating_sub(decimals.replace('_', "").len() as i128);
    let scale = power(10, shift.saturating_abs())?;
    match shift {
        0.. => value.checked_mul(scale).ok_or(NumberError::TooLarge),
        _ if value % scale == 0 => Ok(value / scale),
        _ => Err(NumberError::Fraction),
    }
}

fn power(base: i128, exponent: i128) -> Result<i128, Fault> {
    let Ok(exponent) = u32::try_from(exponent) else { return Err(NumberError::TooLarge) };
    base.checked_pow(exponent).ok_or(NumberError::TooLarge)
}

fn digits(text: &str, radix: u32) -> Result<i128, Fault> {
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|c| c.is_digit(radix));
    if !text.split('_').all(is_group) {
        return Err(NumberError::Malformed);
    }
    i128::from_str_radix(&text.replace('_', ""), radix).map_err(|_| NumberError::TooLarge as Fault)
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// A number of bytes in the largest binary unit that fits, such as `1.5 GiB`.
pub fn bytes(count: u64) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = count.max(1).ilog2() / 10;
    let size = format!("{:.1}", count as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", size.trim_end_matches(".0"), UNITS[unit as usize])
}

/// `1 coordinate`, `2 coordinates`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_exact() {
        for text in ["1000000", "1_000_000", "1e6", "1E+6", "10^6", "10**6", "0.1e7", " 0xF4240 ", "10e6-9e6"]
        {
            assert_eq!(parse(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse("1.000000000000000001e18"), Ok(10u64.pow(18) + 1));
        assert_eq!(parse("2^63 - 1"), Ok(LARGEST));
        assert_eq!(parse("0xe+0b11"), Ok(17));
    }

    #[test]
    fn faults_are_told_apart() {
        let cases: [(&[&str], Fault); 4] = [
            (&["", "x", "1__0", "1e", "^2", "2^3^4", "1 000", "--1", "1-", "é"], NumberError::Malformed),
            (&["-1", "2-3"], NumberError::Negative),
            (&["1.5", "1.000", "1e-1", "1.25e1"], NumberError::Fraction),
            (&["2^63", "1e19", "9^999999999999", "1e400"], NumberError::TooLarge),
        ];
        for (texts, fault) in cases {
            for &text in texts {
                assert_eq!(parse(text), Err(fault(text.to_owned())));
            }
        }
    }

    #[test]
    fn figures_for_messages() {
        assert_eq!(grouped(1_234_567u64), "1,234,567");
        assert_eq!([0, 256 << 20, 3 << 29].map(bytes), ["0 bytes", "256 MiB", "1.5 GiB"]);
    }
}
