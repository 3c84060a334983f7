"""A small reader of the Walnut commands that grundy writes, for base 2 and Zeckendorf digits.

It shares nothing with the prover, so a script that it confirms says what the prover meant it to.
"""

import itertools
import re
from dataclasses import dataclass


@dataclass
class Automaton:
    """It reads the first digit first. `rows[state]` maps a tuple of digits to the next state."""

    names: tuple
    rows: list
    accepting: list


def letters(names):
    return list(itertools.product((0, 1), repeat=len(names)))


def explore(names, start, step, accepts):
    states, rows = {start: 0}, []
    waiting = [start]
    for state in waiting:
        rows.append({})
        for letter in letters(names):
            to = step(state, dict(zip(names, letter, strict=True)))
            if to not in states:
                states[to] = len(states)
                waiting.append(to)
            rows[-1][letter] = states[to]
    accepting = [accepts(state) for state in waiting]
    classes, count = accepting, 0
    while len(set(classes)) != count:
        count, seen = len(set(classes)), {}
        signatures = [
            (classes[state], *(classes[to] for to in row.values())) for state, row in enumerate(rows)
        ]
        classes = [seen.setdefault(signature, len(seen)) for signature in signatures]
    members = [classes.index(it) for it in range(count)]
    merged = [{letter: classes[to] for letter, to in rows[state].items()} for state in members]
    return Automaton(names, merged, [accepting[state] for state in members])


def after(automaton, state, digits):
    return automaton.rows[state][tuple(digits[name] for name in automaton.names)]


def product(a, b, join):
    def step(pair, digits):
        return after(a, pair[0], digits), after(b, pair[1], digits)

    names = tuple(sorted({*a.names, *b.names}))
    return explore(names, (0, 0), step, lambda pair: join(a.accepting[pair[0]], b.accepting[pair[1]]))


def exists(hidden, inner):
    assert hidden in inner.names
    names = tuple(name for name in inner.names if name != hidden)

    def step(states, digits):
        return frozenset(after(inner, state, digits | {hidden: it}) for state in states for it in (0, 1))

    start = frozenset([0])
    while (padded := start | step(start, dict.fromkeys(names, 0))) != start:
        start = padded
    return explore(names, start, step, lambda states: any(inner.accepting[state] for state in states))


def of_regex(names, text):
    """Glushkov's construction: a state is the set of places in the text that may have just been read."""
    tokens, follows, read = re.findall(r"\[[\d,]+]|\S", text)[::-1], {0: set()}, {}

    def choice():
        first, last, is_optional = sequence()
        while tokens and tokens[-1] == "|" and tokens.pop():
            more = sequence()
            first, last, is_optional = first | more[0], last | more[1], is_optional or more[2]
        return first, last, is_optional

    def sequence():
        first, last, is_optional = set(), set(), True
        while tokens and tokens[-1] not in "|)":
            starts, ends, may_skip = repeated()
            for place in last:
                follows[place] |= starts
            first = first | starts if is_optional else first
            last, is_optional = last | ends if may_skip else ends, is_optional and may_skip
        return first, last, is_optional

    def repeated():
        if (token := tokens.pop()) == "(":
            first, last, is_optional = choice()
            tokens.pop()
        else:
            place = len(follows)
            follows[place], read[place] = set(), tuple(map(int, token[1:-1].split(",")))
            first, last, is_optional = {place}, {place}, False
        if tokens and tokens[-1] in "*?":
            for place in last if tokens.pop() == "*" else ():
                follows[place] |= first
            is_optional = True
        return first, last, is_optional

    follows[0], ends, is_optional = choice()

    def step(places, digits):
        return frozenset(
            to for place in places for to in follows[place] if read[to] == tuple(digits.values())
        )

    return explore(
        names, frozenset([0]), step, lambda places: bool(places & ends) or is_optional and 0 in places
    )


class Walnut:
    def __init__(self, system):
        assert system in ("msd_2", "msd_fib")
        self.is_binary, self.relations = system == "msd_2", {}

    def valid(self, automaton):
        for name in () if self.is_binary else automaton.names:
            no_two_ones = of_regex((name,), "([0]|[1][0])*[1]?")
            automaton = product(automaton, no_two_ones, lambda a, b: a and b)
        return automaton

    def comparison(self, text):
        left, sign, right = re.split("(<=|=)", text)
        factors = {}
        for side, direction in ((left, 1), (right, -1)):
            for factor, name in re.findall(r"(?=\w)(\d*)\*?([a-z]\d+)?", side):
                factors[name] = factors.get(name, 0) + direction * int(factor or 1)
        constant = factors.pop("", 0)
        far = 4 * sum(map(abs, factors.values())) + abs(constant) + 2

        def step(state, digits):
            value, lower = state
            if abs(value) > far:
                return far + 1 if value > 0 else -far - 1, 0
            units = sum(factor * digits[name] for name, factor in factors.items())
            return (2 * value + units, 0) if self.is_binary else (value + lower + units, value + units)

        def accepts(state):
            return state[0] + constant == 0 or sign == "<=" and state[0] + constant < 0

        return self.valid(explore(tuple(sorted(factors)), (0, 0), step, accepts))

    def call(self, text):
        name, *arguments = re.findall(r"\w+", text)
        relation = self.relations[name]
        passed = dict(zip(relation.names, arguments, strict=True))

        def step(state, digits):
            return after(relation, state, {own: digits[given] for own, given in passed.items()})

        return self.valid(explore(tuple(sorted(set(arguments))), 0, step, relation.accepting.__getitem__))

    def formula(self, tokens):
        """The signs of one bracket are all alike, and a quantifier reaches to its end."""
        if tokens[-1].startswith("E"):
            return exists(tokens.pop()[1:], self.formula(tokens))
        result = self.operand(tokens)
        while tokens and tokens[-1] in "&|":
            join = {"&": lambda a, b: a and b, "|": lambda a, b: a or b}[tokens.pop()]
            result = self.valid(product(result, self.operand(tokens), join))
        return result

    def operand(self, tokens):
        token = tokens.pop()
        if token == "~":
            inner = self.operand(tokens)
            return self.valid(Automaton(inner.names, inner.rows, [not it for it in inner.accepting]))
        if token == "(":
            inner = self.formula(tokens)
            assert tokens.pop() == ")"
            return inner
        return self.call(token) if token.startswith("$") else self.comparison(token)


def run(script):
    """What each `eval` of a script gives."""
    walnut, results = Walnut(re.search(r"\?(\w+)", script)[1]), []
    for command, name, systems, text in re.findall(r'^(\w+) (\w+) (.*?)"(.*)":$', script, re.MULTILINE):
        if command == "reg":
            walnut.relations[name] = of_regex(tuple(range(len(systems.split()))), text)
            continue
        tokens = re.findall(r"\$\w+\([\w,]+\)|[()~&|]|[^\s()~&|]+", text)[:0:-1]
        walnut.relations[name] = automaton = walnut.formula(tokens)
        if command == "eval":
            assert not automaton.names
            results.append(automaton.accepting[0])
    return results
