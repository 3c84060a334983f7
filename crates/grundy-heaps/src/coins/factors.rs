//! Factors of a nimber whose highest bits are given.
//!
//! The nimbers below F = 2^(2^k) are a field, and those below F² are `high·F + low` with F² = F + F/2.
//! So the low halves of two factors follow from their high halves, by a division or a quadratic equation.

use grundy_base::Ticker;
use grundy_core::{Flow, Nimber};

/// Gives `visit` each pair with `u * v == product` whose highest bits are `tops`. The product is not 0.
pub(super) fn each_pair(
    product: Nimber,
    tops: [u32; 2],
    ticker: &mut Ticker,
    visit: &mut dyn FnMut([Nimber; 2]) -> Flow,
) -> Flow {
    let Some(half) = tops[0].max(tops[1]).checked_ilog2().map(|level| 1u32 << level) else {
        return if product == Nimber(1) { visit([product; 2]) } else { Ok(()) };
    };
    let high = Nimber(product.0 >> half);
    let low = Nimber(product.0 & ((1 << half) - 1));
    let join = |high: Nimber, low: Nimber| Nimber(high.0 << half | low.0);
    match tops.map(|top| top.checked_sub(half)) {
        _ if high.0 >> half != 0 => Ok(()),
        [Some(u_top), Some(v_top)] => {
            let with_top = |top: u32| (1u64 << top..2 << top).map(Nimber);
            for (u1, v1) in with_top(u_top).flat_map(|u1| with_top(v_top).map(move |v1| (u1, v1))) {
                ticker.spend(2_000)?;
                // p = u1·v0 and q = u0·v1 have a known sum and a known product.
                let both = u1 * v1;
                let carried = Nimber(1 << (half - 1));
                let sum = high + both;
                for p in roots(sum, (low + both * carried) * both, half) {
                    visit([join(u1, (p + sum) / v1), join(v1, p / u1)])?;
                }
            }
            Ok(())
        }
        _ if high.is_zero() => Ok(()),
        [Some(top), _] => {
            each_pair(high, [top, tops[1]], ticker, &mut |[u1, v]| visit([join(u1, low / v), v]))
        }
        _ => each_pair(product, [tops[1], tops[0]], ticker, &mut |[v, u]| visit([u, v])),
    }
}

/// The roots of z² + sum·z = product among the nimbers of so many bits. The left side is linear over
/// GF(2), so this is Gaussian elimination.
fn roots(sum: Nimber, product: Nimber, bits: u32) -> Vec<Nimber> {
    // Each row is an image with the z that gives it.
    let reduce = |rows: &[(u64, u64)], row| {
        rows.iter().fold(row, |(image, z): (u64, u64), other| {
            if image ^ other.0 < image { (image ^ other.0, z ^ other.1) } else { (image, z) }
        })
    };
    let mut rows = Vec::new();
    for z in (0..bits).map(|bit| Nimber(1 << bit)) {
        let image = z * (z + sum);
        rows.push(reduce(&rows, (image.0, z.0)));
    }
    match reduce(&rows, (product.0, 0)) {
        (0, z) if sum.is_zero() => vec![Nimber(z)],
        (0, z) => vec![Nimber(z), Nimber(z) + sum],
        _ => Vec::new(),
    }
}
