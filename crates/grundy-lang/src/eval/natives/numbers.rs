//! `math`, beyond what the compiler knows itself.

use super::Call;
use crate::arith::{Binary, Unary, Undefined};
use crate::eval::{Eval, Value, defined, fail, integer};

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
    fold(call, 1, |product, next| Binary::Mul.apply(product, next))
}

pub(super) fn factorial<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    let product = (1..=call.count(0)? as i64).try_fold(1, |product, next| Binary::Mul.apply(product, next));
    defined(product, call.span, || format!("factorial({})", call.argument(0)))
}

/// `int(n ** 0.5)` and `int(sqrt(n))`.
pub(super) fn float_root<'m>(call: &mut Call<'_, 'm>) -> Eval<Value<'m>> {
    match call.integer(0)? {
        large @ 0x10_0000_0000_0000.. => {
            fail(call.span, format!("a float is too coarse for the root of {large}"), "use `isqrt`")
        }
        square => defined(Unary::Isqrt.apply(square), call.span, || format!("sqrt({square})")),
    }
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
