"""Seeded programs in the sequential style, and the real coroutines that say what they should do."""

import random
import re
import sys
import types

# What the programs share. `say` makes all that happens, and its order, show in the messages.
PRELUDE = """
import contextlib
import functools
import itertools
from ringbound import LEFT, RIGHT, Algorithm

def say(node, value):
    text = repr(value)
    node.send(LEFT if sum(text.encode()) % 3 == 0 else RIGHT, v=sum(text.encode()) % 5, text=text)
    return value

def kinds(error):
    return [type(error).__name__, *kinds(error.__context__)] if error else []

def total(*given, **named):
    return sum((index + 1) * value for index, value in enumerate([*given, *named.values()])) % 7

def upto(node, count):
    for index in range(count):
        yield say(node, index)

async def arrivals(node, count):
    for index in range(count):
        yield index + (await node.receive_any())[1].v

@contextlib.contextmanager
def noted(node, value):
    try:
        yield say(node, value)
    except KeyError:
        say(node, "swallowed")
    finally:
        say(node, "left")

class Lost(Exception):
    pass

class Guard:
    def __init__(self, process, node, value):
        self.process, self.node, self.value = process, node, value
    def __enter__(self):
        return say(self.node, self.value)
    def __exit__(self, kind, error, traceback):
        self.process.count += 1
        say(self.node, kinds(error))
        return self.value % 2
    async def __aenter__(self):
        return (await self.node.receive(LEFT)).v
    async def __aexit__(self, kind, error, traceback):
        say(self.node, kinds(error))
        return (await self.node.receive_any())[1].v % 2

class Base(Algorithm):
    async def ask(self, node, value):
        say(node, value)
        return (await node.receive_any())[1].v + value

class Programs(Base):
    async def run(self, node):
        self.fuel, self.count, self.items = 6, 0, [1, 2]
        self.call = total
        try:
            say(node, await PROGRAMS[node.input](self, node))
        except Exception as error:
            say(node, kinds(error))
        say(node, (self.count, self.items))

    def goes_on(self):
        self.fuel -= 1
        return self.fuel > 0

    async def ask(self, node, value):
        self.count += 1
        self.call = max if self.call is total else total
        return await super().ask(node, value)

    async def down(self, node, value):
        return value if value <= 0 else value + await self.down(node, await self.ask(node, -3))
"""

WAITS = """
(await node.receive(LEFT)).v
(await node.receive(RIGHT)).v
(await node.receive_any())[1].v
(await node.receive(LEFT, where=lambda m: m.v != VAR)).v
(await node.receive_any(where=lambda m, k=VAR: m.v >= k % 3))[1].v
(await self.ask(node, INT))
(await self.down(node, INT % 3))
"""
INTEGERS = """
(INT + INT)
(INT // INT)
(-INT % 4)
(INT and INT)
(INT or INT or INT)
(INT if TEST else INT)
int(TEST)
(VAR := INT)
say(node, INT)
f(INT)
total(INT, *LIST, INT, k=INT)
total(*LIST, k=INT)
total(**d, k=INT)
self.call(INT, INT)
d.get(KEY, INT)
d[KEY]
LIST[INT % 3]
sum(LIST)
len(say(node, f"{INT:>3}{xs}{INT!r}"))
len(say(node, {KEY: INT, **d, KEY: INT}))
len(say(node, {x % 3: INT for x in LIST}))
sum({x + INT for x in LIST})
next(it, INT)
"""
TESTS = """
INT < INT
INT <= INT < INT
not INT
(TEST) and (TEST)
(TEST) or (TEST)
INT in LIST
"""
LISTS = """
[INT, INT]
[*xs, INT]
xs[INT % 2 : INT]
[x + INT for x in ITERABLE]
[x * y for x in ITERABLE if TEST for y in range(x % 3)]
[[x + INT for x in xs[:2]][0] for y in (1, 2)]
[x async for x in arrivals(node, 2)]
[y async for y in (x + WAIT for x in xs[:2])]
"""
ITERABLES = """
range(INT % 4)
range(5, INT % 3, -2)
xs
self.items
it
LIST
reversed(xs)
d.values()
(INT, INT)
upto(node, INT % 4)
(x + VAR for x in xs)
map(total, xs, itertools.count(INT, 2))
map(lambda x, y: x + y + VAR, range(4), itertools.cycle([INT, 3]))
map(total, itertools.repeat(INT, 2))
map(sum, itertools.product(xs[:2], (1, 2)))
filter(None, xs)
itertools.chain(xs[:2], [], (INT,))
{1, 2, 4}
"""
# No name is twice among the targets of one assignment, which Python 3.11.2 itself gets wrong.
SIMPLE = """
VAR = INT
VAR = WAIT
VAR: int = INT
VAR += INT
a, b = INT, INT
c, a = INT, INT
say(node, (INT, LIST))
say(node, (a, b, c, xs, d))
self.count += INT
xs[INT % 2] += INT
xs[INT % 2] = d[KEY] = INT
xs = LIST
xs[4:] = [INT]
del xs[INT % 3 :]
self.items = xs
it = iter(ITERABLE)
f = lambda x: x + VAR
f = functools.partial(total, INT)
later = self.ask(node, INT); VAR = WAIT; VAR = await later
assert TEST, INT
if TEST: del VAR
if TEST: raise Lost(INT)
if TEST: raise KeyError(INT) from None
if TEST: return INT
"""
COMPOUND = [
    "if TEST:\n BLOCK\nelse:\n BLOCK",
    "while self.goes_on() and (TEST):\n LOOP\nelse:\n BLOCK",
    "while True:\n if not self.goes_on(): break\n LOOP",
    "for VAR in ITERABLE:\n LOOP",
    "for VAR in ITERABLE:\n VAR = WAIT\n LOOP\nelse:\n BLOCK",
    "for VAR, (VAR, VAR) in enumerate(zip(ITERABLE, xs), 1):\n VAR += WAIT\n LOOP",
    "for key, VAR in d.items():\n d['q'] = WAIT\n say(node, (key, a, b, c))",
    "async for VAR in arrivals(node, INT % 3):\n LOOP",
    "try:\n BLOCK\nfinally:\n BLOCK",
    "try:\n BLOCK\n 1 // WAIT\nexcept (ArithmeticError, NameError):\n BLOCK\n if TEST: raise",
    "try:\n BLOCK\n if TEST: raise Lost(INT)\nexcept Lost as e:\n BLOCK\n say(node, e.args)\n"
    "except LookupError:\n BLOCK\nelse:\n BLOCK\nfinally:\n VAR = WAIT",
    "with Guard(self, node, INT) as VAR:\n BLOCK",
    "with noted(node, INT), contextlib.suppress(Lost, ZeroDivisionError):\n BLOCK",
    "async with Guard(self, node, 0) as VAR:\n BLOCK",
    "def f(x, y=VAR):\n nonlocal c\n c += x\n return a + y",
    "async def inner(a):\n nonlocal b\n c, xs, it, f = 1, [a, b], iter([3]), abs\n BODY\n"
    " return a\nVAR = INT + await inner(INT)",
]
if sys.version_info >= (3, 10):
    COMPOUND.append(
        "match INT, LIST:\n case 0 | 1, _:\n  BLOCK\n case b, [a, *_] if TEST:\n  BLOCK\n"
        " case int(c), []:\n  BLOCK"
    )
SLOTS = "WAIT INT TEST LIST ITERABLE VAR KEY".split()


class Writer:
    def __init__(self, seed, has_rounds):
        self.random = random.Random(seed)
        self.depth = 2 if seed % 7 == 0 else 1  # Of expressions.
        waits = WAITS + 3 * "total(*[m.v for p, m in await node.next_round()])\n" * has_rounds
        forms = [waits, INTEGERS, TESTS, LISTS, ITERABLES, "\na\nb\nc", "\n'p'\n'q'"]
        self.forms = {slot: text.splitlines()[1:] for slot, text in zip(SLOTS, forms)}

    def filled(self, form, depth):
        # Python allows no `:=` in a comprehension's iterable, and no quotes or `#` in an f-string.
        def fill(found):
            for _ in range(20):
                text = self.expression(found[0], depth)
                if not (":=" in text and " for " in form or '"' in text and '"' in form):
                    return f" {text}" if '"' in form else text
            return "1" if found[0] in ("INT", "TEST") else "xs"

        return re.sub(r"\b(" + "|".join(SLOTS) + r")\b", fill, form)

    def expression(self, slot, depth):
        forms = self.forms[slot]
        if slot == "INT" and (depth <= 0 or self.random.random() < 0.55):
            forms = ["VAR", "VAR", "2", "self.count"] + ["WAIT"] * 2 * (depth > -2)
        elif slot in ("LIST", "ITERABLE") and depth <= 0:
            forms = ["xs"]
        elif slot == "TEST" and depth <= 0:
            forms = forms[:1]
        return self.filled(self.random.choice(forms), depth - 1)

    def block(self, depth, is_in_loop):
        lines = []
        for _ in range(self.random.choice([1, 1, 2])):
            if depth > 0 and self.random.random() < 0.3 * depth:
                lines += self.compound(depth - 1, is_in_loop)
            elif is_in_loop and self.random.random() < 0.3:
                jump = self.random.choice(["break", "continue"])
                lines.append(self.filled(f"if TEST: {jump}", 1))
            else:
                lines.append(self.filled(self.random.choice(SIMPLE.splitlines()[1:]), self.depth))
        return lines

    def compound(self, depth, is_in_loop):
        lines = []
        for line in self.random.choice(COMPOUND).splitlines():
            slot = line.strip()
            if slot in ("BLOCK", "LOOP", "BODY"):
                inside = self.block(depth, slot == "LOOP" or (is_in_loop and slot == "BLOCK"))
                lines += [line[: -len(slot)] + each for each in inside]
            else:
                lines.append(self.filled(line, self.depth))
        return lines


def program(seed, has_rounds=False):
    """The source of `async def program_SEED(self, node)`."""
    writer = Writer(seed, has_rounds)
    while True:
        lines = [
            "a, b, c, xs, d, f = 1, 2, say(node, 3), [3, 0, 1], {'p': 1, 'q': 2}, abs",
            "it = iter(xs)",
            *writer.compound(seed % 2, False),
            *writer.block(0, False)[:1],
            writer.filled("return VAR, VAR, xs", 0),
        ]
        source = f"async def program_{seed}(self, node):\n" + "".join(f" {x}\n" for x in lines)
        try:
            compile(source, "", "exec")
            return source
        except SyntaxError:
            continue  # Such as an `async` comprehension inside another, before Python 3.11.


def table_of(seeds):
    return f"PROGRAMS = [{', '.join(f'program_{seed}' for seed in seeds)}]\n"


@types.coroutine
def _pause():
    yield


class RealProcess:
    """A coroutine of Python's own, and a node for it that follows the manual's words."""

    def __init__(self, kind, given):
        self.input = given
        self.round = 0
        self.is_due = False
        self._held = []  # Rounds, ports and messages.
        self._sent = []
        self._coroutine = kind().run(self)

    def step(self, arrival=None):
        """Returns the ports and the texts of what it sends."""
        self._held += [(self.round, *arrival)] if arrival else []
        if self._coroutine:
            try:
                self._coroutine.send(None)
            except StopIteration:
                self._coroutine = None
        sent, self._sent = self._sent, []
        return sent

    def send(self, port, v, text):
        self._sent.append((str(port), text))

    async def _take(self, wanted, where):
        turned_down = 0
        while True:
            for index, (_, port, message) in enumerate(self._held):
                if index >= turned_down and wanted in (None, port) and where(message):
                    return self._held.pop(index)[1:]
            turned_down = len(self._held)
            await _pause()

    async def receive(self, port, where=lambda message: True):
        return (await self._take(port, where))[1]

    async def receive_any(self, where=lambda message: True):
        return await self._take(None, where)

    async def next_round(self):
        due = self.round + 1
        while not (self.round == due and self.is_due):
            await _pause()
        arrived = [entry[1:] for entry in self._held if entry[0] == due]
        self._held = [entry for entry in self._held if entry[0] != due]
        return arrived
