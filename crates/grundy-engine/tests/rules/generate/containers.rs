//! General rules that change sets, dicts, deques and heaps, and that use None and `nonlocal`.

use super::fill;

/// `$s` is a statement, `$i` an integer, `$c` a cell and `$z` a set of cells.
fn templates(letter: char) -> [&'static str; 2] {
    match letter {
        's' => [
            "z.add($c)¦z.discard($c)¦z |= $z¦z -= $z¦z.update($z)¦z = set($z)¦d[$i] = $i¦c[$i] += $i¦c.update(t)\
             ¦e[$i] += 1¦q.append($i)¦q.appendleft($i)¦heappush(h, $i)¦best = $i¦best = None¦note(n)¦g[$i % 2][0] = $i¦mark($i)¦d.update({$i: $i})",
            "z.remove($c)¦del d[$i]¦k = d.pop($i, $i)¦k = q.popleft()¦k = q.pop()¦k = heappop(h)¦heapify(h)¦d.clear()\
             ¦k = note(k) + seen¦d[$i] += $i¦h[::2] = h[::2][::-1]¦h.append($i)",
        ],
        'i' => [
            "n¦x¦k¦1¦2¦seen¦len(z)¦len(d)¦g[1][0]¦len(marks)",
            "($i + $i)¦($i % 3)¦c[$i]¦d.get($i, $i)¦(best or $i)¦int(best is None)¦int($c in z)¦int($z <= $z)\
             ¦int(z.isdisjoint($z))¦int(best == $i)¦sum(d.values())¦int($i in d)¦len($z)",
        ],
        'c' => ["($i, $i)¦(x, n)¦(0, 1)", "($i, 0)¦(1, $i)"],
        _ => [
            "z¦{$c}¦{$c, $c}¦{(y, n) for y in t}",
            "($z | $z)¦($z & $z)¦($z ^ $z)¦$z.union($z)¦$z.difference([$c])",
        ],
    }
}

pub fn containers(seed: u64) -> String {
    let template = "
from collections import Counter, defaultdict, deque
from heapq import heapify, heappop, heappush
def moves(n, s, t):
    z = {(0, 1)}
    d = {1: n, 2: 0}
    c = Counter(t)
    e = defaultdict(int)
    q = deque(t)
    h = [n, 9]
    best = None
    k = seen = 0
    g = [[y, n] for y in range(2)]
    marks = []
    def mark(y):
        if y not in marks:
            marks.append(y)
            mark(y // 2)
    def note(y):
        nonlocal seen
        seen += y + 1
        return seen % 3
    for x in t:
        $s
        if $i % 2:
            $s
        else:
            $s
        $s
        yield 0, s, (tuple(sorted(z)), tuple(d.items()), tuple(e.items()), tuple(q), tuple(h), tuple(marks), g[0][0], $i)
    yield 0, s, tuple(c.most_common(2))
";
    fill(&mut fastrand::Rng::with_seed(seed), templates, template, 2)
}
