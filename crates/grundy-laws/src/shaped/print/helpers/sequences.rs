//! The helpers from a sequence to a sequence.

use super::Helper;

pub(crate) const ASCENDING: Helper = Helper {
    name: "ascending",
    meaning: "the entries from the least up",
    python: "",
    cpp: "
Numbers ascending(Numbers a) {
    std::sort(a.begin(), a.end());
    return a;
}",
    rust: "
fn ascending(a: &[i64]) -> Vec<i64> {
    let mut a = a.to_vec();
    a.sort();
    a
}",
    ..Helper::PLAIN
};

pub(crate) const BACKWARDS: Helper = Helper {
    name: "backwards",
    meaning: "the entries from the last to the first",
    python: "",
    cpp: "
Numbers backwards(const Numbers& a) {
    return Numbers(a.rbegin(), a.rend());
}",
    rust: "
fn backwards(a: &[i64]) -> Vec<i64> {
    a.iter().rev().copied().collect()
}",
    ..Helper::PLAIN
};

pub(crate) const DESCENDING: Helper = Helper {
    name: "descending",
    meaning: "the entries from the greatest down",
    python: "",
    cpp: "
Numbers descending(const Numbers& a) {
    return backwards(ascending(a));
}",
    rust: "
fn descending(a: &[i64]) -> Vec<i64> {
    backwards(&ascending(a))
}",
    needs: &[&ASCENDING, &BACKWARDS],
    ..Helper::PLAIN
};

pub(crate) const DISTINCT: Helper = Helper {
    name: "distinct",
    meaning: "the different entries, from the least up",
    python: "",
    cpp: "
Numbers distinct(const Numbers& a) {
    Numbers out = ascending(a);
    out.erase(std::unique(out.begin(), out.end()), out.end());
    return out;
}",
    rust: "
fn distinct(a: &[i64]) -> Vec<i64> {
    let mut out = ascending(a);
    out.dedup();
    out
}",
    needs: &[&ASCENDING],
    ..Helper::PLAIN
};

pub(crate) const RUNS: Helper = Helper {
    name: "runs",
    meaning: "the lengths of the runs of equal entries",
    python: "
def runs(a):
    return [len(list(run)) for _, run in itertools.groupby(a)]",
    cpp: "
Numbers runs(const Numbers& a) {
    Numbers out;
    for (size_t i = 0; i < a.size(); i++) {
        if (i == 0 || a[i] != a[i - 1]) out.push_back(0);
        out.back()++;
    }
    return out;
}",
    rust: "
fn runs(a: &[i64]) -> Vec<i64> {
    let mut out = Vec::new();
    for i in 0..a.len() {
        if i == 0 || a[i] != a[i - 1] {
            out.push(0);
        }
        *out.last_mut().unwrap() += 1;
    }
    out
}",
    imports: &["itertools"],
    ..Helper::PLAIN
};

pub(crate) const MULTIPLICITIES: Helper = Helper {
    name: "multiplicities",
    meaning: "how often each different entry occurs, from the least entry up",
    python: "
def multiplicities(a):
    return runs(sorted(a))",
    cpp: "
Numbers multiplicities(const Numbers& a) {
    return runs(ascending(a));
}",
    rust: "
fn multiplicities(a: &[i64]) -> Vec<i64> {
    runs(&ascending(a))
}",
    needs: &[&ASCENDING, &RUNS],
    ..Helper::PLAIN
};

pub(crate) const GAPS: Helper = Helper {
    name: "gaps",
    meaning: "each entry less the one before it",
    python: "
def gaps(a):
    return [y - x for x, y in zip(a, a[1:])]",
    cpp: "
Numbers gaps(const Numbers& a) {
    Numbers out;
    for (size_t i = 1; i < a.size(); i++) out.push_back(a[i] - a[i - 1]);
    return out;
}",
    rust: "
fn gaps(a: &[i64]) -> Vec<i64> {
    a.windows(2).map(|pair| pair[1] - pair[0]).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const INCREMENTS: Helper = Helper {
    name: "increments",
    meaning: "each entry less the one before it, with a 0 before the first",
    python: "
def increments(a):
    return gaps([0, *a])",
    cpp: "
Numbers increments(Numbers a) {
    a.insert(a.begin(), 0);
    return gaps(a);
}",
    rust: "
fn increments(a: &[i64]) -> Vec<i64> {
    gaps(&[&[0], a].concat())
}",
    needs: &[&GAPS],
    ..Helper::PLAIN
};

pub(crate) const SPACES: Helper = Helper {
    name: "spaces",
    meaning: "how many numbers lie between each entry and the one before it, with a 0 before the first",
    python: "
def spaces(a):
    return [x - 1 for x in increments(a)]",
    cpp: "
Numbers spaces(const Numbers& a) {
    Numbers out = increments(a);
    for (long long& x : out) x--;
    return out;
}",
    rust: "
fn spaces(a: &[i64]) -> Vec<i64> {
    increments(a).iter().map(|x| x - 1).collect()
}",
    needs: &[&INCREMENTS],
    ..Helper::PLAIN
};

pub(crate) const RISES: Helper = Helper {
    name: "rises",
    meaning: "1 where an entry is above the one before it, and 0 elsewhere",
    python: "
def rises(a):
    return [int(y > x) for x, y in zip(a, a[1:])]",
    cpp: "
Numbers rises(const Numbers& a) {
    Numbers out;
    for (size_t i = 1; i < a.size(); i++) out.push_back(a[i] > a[i - 1]);
    return out;
}",
    rust: "
fn rises(a: &[i64]) -> Vec<i64> {
    a.windows(2).map(|pair| i64::from(pair[1] > pair[0])).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const REPEATS: Helper = Helper {
    name: "repeats",
    meaning: "1 where an entry is the same as the one before it, and 0 elsewhere",
    python: "
def repeats(a):
    return [int(y == x) for x, y in zip(a, a[1:])]",
    cpp: "
Numbers repeats(const Numbers& a) {
    Numbers out;
    for (size_t i = 1; i < a.size(); i++) out.push_back(a[i] == a[i - 1]);
    return out;
}",
    rust: "
fn repeats(a: &[i64]) -> Vec<i64> {
    a.windows(2).map(|pair| i64::from(pair[1] == pair[0])).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const AT_PLACES: Helper = Helper {
    name: "at_places",
    meaning: "the entries whose place from 0, modulo the period, is one of the residues",
    python: "
def at_places(a, period, residues):
    return [x for i, x in enumerate(a) if i % period in residues]",
    cpp: "
Numbers at_places(const Numbers& a, size_t period, std::vector<size_t> residues) {
    Numbers out;
    for (size_t i = 0; i < a.size(); i++)
        if (std::count(residues.begin(), residues.end(), i % period)) out.push_back(a[i]);
    return out;
}",
    rust: "
fn at_places(a: &[i64], period: usize, residues: &[usize]) -> Vec<i64> {
    (0..a.len()).filter(|i| residues.contains(&(i % period))).map(|i| a[i]).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const EVERY_OTHER_BACK: Helper = Helper {
    name: "every_other_back",
    meaning: "every other entry, from the last one back",
    python: "",
    cpp: "
Numbers every_other_back(const Numbers& a) {
    Numbers out;
    for (long long i = (long long)a.size() - 1; i >= 0; i -= 2) out.push_back(a[i]);
    return out;
}",
    rust: "
fn every_other_back(a: &[i64]) -> Vec<i64> {
    a.iter().rev().step_by(2).copied().collect()
}",
    ..Helper::PLAIN
};

pub(crate) const WITHOUT_FIRST: Helper = Helper {
    name: "without_first",
    meaning: "all the entries but the first",
    python: "",
    cpp: "
Numbers without_first(const Numbers& a) {
    return Numbers(a.begin() + !a.empty(), a.end());
}",
    rust: "
fn without_first(a: &[i64]) -> Vec<i64> {
    a.iter().skip(1).copied().collect()
}",
    ..Helper::PLAIN
};

pub(crate) const WITHOUT_LAST: Helper = Helper {
    name: "without_last",
    meaning: "all the entries but the last",
    python: "",
    cpp: "
Numbers without_last(const Numbers& a) {
    return Numbers(a.begin(), a.end() - !a.empty());
}",
    rust: "
fn without_last(a: &[i64]) -> Vec<i64> {
    a[..a.len().saturating_sub(1)].to_vec()
}",
    ..Helper::PLAIN
};

pub(crate) const RUNS_OF: Helper = Helper {
    name: "runs_of",
    meaning: "the lengths of the runs of entries that pass",
    python: "
def runs_of(a, test):
    return [len(list(run)) for passes, run in itertools.groupby(a, test) if passes]",
    cpp: "
template <class F>
Numbers runs_of(const Numbers& a, F test) {
    Numbers out;
    for (size_t i = 0; i < a.size(); i++) {
        if (!test(a[i])) continue;
        if (i == 0 || !test(a[i - 1])) out.push_back(0);
        out.back()++;
    }
    return out;
}",
    rust: "
fn runs_of(a: &[i64], test: impl Fn(i64) -> bool) -> Vec<i64> {
    a.split(|&x| !test(x)).map(|run| run.len() as i64).filter(|&n| n > 0).collect()
}",
    imports: &["itertools"],
    ..Helper::PLAIN
};

pub(crate) const CANCELLED: Helper = Helper {
    name: "cancelled",
    meaning: "what is left when equal neighbours are removed in pairs, again and again",
    python: "
def cancelled(a):
    out = []
    for x in a:
        if out and out[-1] == x:
            out.pop()
        else:
            out.append(x)
    return out",
    cpp: "
Numbers cancelled(const Numbers& a) {
    Numbers out;
    for (long long x : a) {
        if (!out.empty() && out.back() == x) out.pop_back();
        else out.push_back(x);
    }
    return out;
}",
    rust: "
fn cancelled(a: &[i64]) -> Vec<i64> {
    let mut out = Vec::new();
    for &x in a {
        if out.last() == Some(&x) {
            out.pop();
        } else {
            out.push(x);
        }
    }
    out
}",
    ..Helper::PLAIN
};

pub(crate) const PREFIX_SUMS: Helper = Helper {
    name: "prefix_sums",
    meaning: "the sum of the entries up to each",
    python: "
def prefix_sums(a):
    return list(itertools.accumulate(a))",
    cpp: "
Numbers prefix_sums(Numbers a) {
    for (size_t i = 1; i < a.size(); i++) a[i] += a[i - 1];
    return a;
}",
    rust: "
fn prefix_sums(a: &[i64]) -> Vec<i64> {
    let mut a = a.to_vec();
    (1..a.len()).for_each(|i| a[i] += a[i - 1]);
    a
}",
    imports: &["itertools"],
    ..Helper::PLAIN
};

pub(crate) const PREFIX_MINIMA: Helper = Helper {
    name: "prefix_minima",
    meaning: "the least of the entries up to each",
    python: "
def prefix_minima(a):
    return list(itertools.accumulate(a, min))",
    cpp: "
Numbers prefix_minima(Numbers a) {
    for (size_t i = 1; i < a.size(); i++) a[i] = std::min(a[i], a[i - 1]);
    return a;
}",
    rust: "
fn prefix_minima(a: &[i64]) -> Vec<i64> {
    let mut a = a.to_vec();
    (1..a.len()).for_each(|i| a[i] = a[i].min(a[i - 1]));
    a
}",
    imports: &["itertools"],
    ..Helper::PLAIN
};

pub(crate) const BIT_COLUMNS: Helper = Helper {
    name: "bit_columns",
    meaning: "for each binary digit, how many entries have a 1 there",
    python: "
def bit_columns(a):
    return [sum(x >> bit & 1 for x in a) for bit in range(max(a, default=0).bit_length())]",
    cpp: "
Numbers bit_columns(const Numbers& a) {
    Numbers out;
    for (long long x : a) {
        for (size_t bit = 0; x > 0; bit++, x /= 2) {
            if (bit == out.size()) out.push_back(0);
            out[bit] += x % 2;
        }
    }
    return out;
}",
    rust: "
fn bit_columns(a: &[i64]) -> Vec<i64> {
    let bits = 64 - a.iter().max().unwrap_or(&0).leading_zeros();
    (0..bits).map(|bit| a.iter().map(|x| x >> bit & 1).sum()).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const KEEP: Helper = Helper {
    name: "keep",
    meaning: "the entries that pass",
    python: "",
    cpp: "
template <class F>
Numbers keep(const Numbers& a, F test) {
    Numbers out;
    for (long long x : a)
        if (test(x)) out.push_back(x);
    return out;
}",
    rust: "
fn keep(a: &[i64], test: impl Fn(i64) -> bool) -> Vec<i64> {
    a.iter().copied().filter(|&x| test(x)).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const PREFIX: Helper = Helper {
    name: "prefix",
    meaning: "the entries before the first that fails",
    python: "
def prefix(a, test):
    return list(itertools.takewhile(test, a))",
    cpp: "
template <class F>
Numbers prefix(const Numbers& a, F test) {
    return Numbers(a.begin(), std::find_if_not(a.begin(), a.end(), test));
}",
    rust: "
fn prefix(a: &[i64], test: impl Fn(i64) -> bool) -> Vec<i64> {
    a.iter().copied().take_while(|&x| test(x)).collect()
}",
    imports: &["itertools"],
    ..Helper::PLAIN
};

pub(crate) const PLACES_OF: Helper = Helper {
    name: "places_of",
    meaning: "the places, from 0, of the entries that pass",
    python: "
def places_of(a, test):
    return [i for i, x in enumerate(a) if test(x)]",
    cpp: "
template <class F>
Numbers places_of(const Numbers& a, F test) {
    Numbers out;
    for (size_t i = 0; i < a.size(); i++)
        if (test(a[i])) out.push_back(i);
    return out;
}",
    rust: "
fn places_of(a: &[i64], test: impl Fn(i64) -> bool) -> Vec<i64> {
    (0..a.len()).filter(|&i| test(a[i])).map(|i| i as i64).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const MAP_EACH: Helper = Helper {
    name: "map_each",
    meaning: "a function of each entry",
    python: "",
    cpp: "
template <class F>
Numbers map_each(Numbers a, F f) {
    for (long long& x : a) x = f(x);
    return a;
}",
    rust: "
fn map_each(a: &[i64], f: impl Fn(i64) -> i64) -> Vec<i64> {
    a.iter().map(|&x| f(x)).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const LESS_PLACES: Helper = Helper {
    name: "less_places",
    meaning: "each entry less its place from 0",
    python: "
def less_places(a):
    return [x - i for i, x in enumerate(a)]",
    cpp: "
Numbers less_places(Numbers a) {
    for (size_t i = 0; i < a.size(); i++) a[i] -= (long long)i;
    return a;
}",
    rust: "
fn less_places(a: &[i64]) -> Vec<i64> {
    a.iter().zip(0..).map(|(x, i)| x - i).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const MAP_PAIRS: Helper = Helper {
    name: "map_pairs",
    meaning: "a function of the first two entries, of the next two, and so on",
    python: "
def map_pairs(a, f):
    return [f(x, y) for x, y in zip(a[::2], a[1::2])]",
    cpp: "
template <class F>
Numbers map_pairs(const Numbers& a, F f) {
    Numbers out;
    for (size_t i = 1; i < a.size(); i += 2) out.push_back(f(a[i - 1], a[i]));
    return out;
}",
    rust: "
fn map_pairs(a: &[i64], f: impl Fn(i64, i64) -> i64) -> Vec<i64> {
    a.chunks_exact(2).map(|pair| f(pair[0], pair[1])).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const MAP_PLACES: Helper = Helper {
    name: "map_places",
    meaning: "a function of each place from 0 and its entry",
    python: "
def map_places(a, f):
    return [f(i, x) for i, x in enumerate(a)]",
    cpp: "
template <class F>
Numbers map_places(const Numbers& a, F f) {
    Numbers out;
    for (size_t i = 0; i < a.size(); i++) out.push_back(f(i, a[i]));
    return out;
}",
    rust: "
fn map_places(a: &[i64], f: impl Fn(i64, i64) -> i64) -> Vec<i64> {
    (0..).zip(a).map(|(i, &x)| f(i, x)).collect()
}",
    ..Helper::PLAIN
};

pub(crate) const LETTER_PLACES: Helper = Helper {
    name: "letter_places",
    meaning: "for each letter of a string, its place in an alphabet",
    python: "",
    cpp: "
Numbers letter_places(const std::string& s, std::vector<std::string> letters) {
    Numbers out;
    for (size_t at = 0; at < s.size(); at += letters[out.back()].size()) {
        size_t i = 0;
        while (s.compare(at, letters.at(i).size(), letters.at(i)) != 0) i++;
        out.push_back(i);
    }
    return out;
}",
    rust: "
fn letter_places(s: &str, letters: &str) -> Vec<i64> {
    s.chars().map(|c| letters.chars().position(|other| other == c).unwrap() as i64).collect()
}",
    ..Helper::PLAIN
};
