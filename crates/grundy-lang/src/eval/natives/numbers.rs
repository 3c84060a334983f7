//! `math`, beyond what the compiler knows itself.

use super::Call;
use crate::arith::{Binary, Unary, Undefined};
use crate::eval::{Eval, Value, defined, floats, integer};
use crate::float::{self, Rounding};

pub(super) fn gcd<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    fold(call, 0, |gcd, next| Binary::Gcd.apply(gcd, next))
}

pub(super) fn lcm<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    fold(call, 1, |lcm, next| match Binary::Gcd.apply(lcm, next)? {
        0 => Ok(0),
        gcd => Unary::Abs.apply(Binary::Mul.apply(lcm / gcd, next)?),
    })
}

pub(super) fn prod<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let span = call.span;
    let mut product = Value::Int(1);
    call.evaluator.for_each(call.argument(0), span, |evaluator, item| {
        floats::number(&item, span)?;
        product = evaluator.binary(Binary::Mul, &product, &item, span)?;
        Ok(())
    })?;
    Ok(product)
}

pub(super) fn factorial<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let product = (1..=call.count(0)? as i64).try_fold(1, |product, next| Binary::Mul.apply(product, next));
    defined(product, call.span, || format!("factorial({})", call.argument(0)))
}

pub(super) fn perm<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let n = call.count(0)? as i64;
    let k = if call.optional(1).is_some() { call.count(1)? as i64 } else { n };
    if k > n {
        return Ok(Value::Int(0));
    }
    let product = (0..k).try_fold(1, |product, taken| Binary::Mul.apply(product, n - taken));
    defined(product, call.span, || format!("perm({n}, {k})"))
}

/// `round(number, digits)`.
pub(super) fn round_to<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    /// No float has more decimal places.
    const MOST_PLACES: usize = 1_100;
    let number = call.argument(0);
    if call.optional(1).is_none() {
        return floats::rounded(Rounding::Round, number, call.span);
    }
    if let Value::Float(bits) = *number {
        let number = bits.get();
        let places = call.count(1)?.min(MOST_PLACES);
        return Ok(Value::from(float::parse(&format!("{number:.places$}")).unwrap_or(number)));
    }
    let whole = i128::from(call.integer(0)?);
    let unit = 10i128.pow(call.integer(1)?.clamp(-20, 0).unsigned_abs() as u32);
    let units = whole.div_euclid(unit);
    let rounds_up = 2 * whole.rem_euclid(unit) + (units & 1) > unit;
    let rounded = i64::try_from((units + i128::from(rounds_up)) * unit).map_err(|_| Undefined::Overflow);
    defined(rounded, call.span, || format!("round({number}, {})", call.argument(1)))
}

fn fold<'m>(
    call: &mut Call<'_, 'm>,
    mut total: i64,
    step: fn(i64, i64) -> Result<i64, Undefined>,
) -> Eval<Value<'m>> {
    let name = call.name;
    let span = call.span;
    call.evaluator.for_each(call.argument(0), span, |_, item| {
        let next = defined(step(total, integer(&item, span)?), span, || format!("{name}({total}, {item})"))?;
        total = integer(&next, span)?;
        Ok(())
    })?;
    Ok(Value::Int(total))
}

pub(super) fn comb<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let n = call.count(0)? as i128;
    let k = call.count(1)? as i128;
    let next = |ways: i64, taken| {
        i64::try_from(i128::from(ways) * (n - taken) / (taken + 1)).map_err(|_| Undefined::Overflow)
    };
    defined((0..k.min(n - k)).try_fold((k <= n).into(), next), call.span, || format!("comb({n}, {k})"))
}
