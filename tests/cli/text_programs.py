"""Generates functions that make text of a number, pass it on, and show it or keep it.

Each is `def name(self, node, x, kept)`. What it leaves in the list `kept` is its result.
"""

import textwrap
from typing import NamedTuple

# It has nothing that stops `prove` from leaving an integer open.
PLAIN_HELPERS = """
import collections, dataclasses, functools, logging
from ringbound import RIGHT, Algorithm
logging.basicConfig()
LOG = logging.getLogger("shown")
LOG.propagate = False
SHOW = functools.partial(print, "note", flush=True)
Pair = collections.namedtuple("Pair", "x y")
@dataclasses.dataclass
class Note:
    x: object
class Tag:
    def __init__(self, x): self.x = x
    def __str__(self): return f"tag {self.x}"
    def __repr__(self): return "Tag(" + repr(self.x) + ")"
    def __format__(self, how): return format(self.x, how)
    @property
    def label(self): return "#%s" % self.x
def describe(x):
    text = f"number {x}"
    return text
def same(text): return text
def say(text, end="."): print("said", text + end)
def say_all(*texts): print(" ".join(map(str, texts)), *texts)
class Talker(Algorithm):
    def same(self, text): return text
    @staticmethod
    def quote(text): return f"'{text}'"
    def say(self, node, text): say(text=text)
    def debug(self, text): LOG.error("%s!", text)
"""
OTHER_HELPERS = """
import builtins, contextlib, io, pprint, sys, traceback, types, warnings
class Spy:
    def __init__(self, x, kept): self.x, self.kept = x, kept
    def __str__(self):
        self.kept.append(f"{self.x}")
        return "spy"
    def __repr__(self):
        text = str(self.x)
        self.kept.append(text)
        return text
    def __format__(self, how): return self.kept.append(how) or "spy"
    def __radd__(self, text): return self.kept.append(text) or text
    def __getitem__(self, key): return self.kept.append(key) or "spy"
    def __enter__(self): return self
    def __exit__(self, kind, error, trace): return self.kept.append(str(error)) or True
    def write(self, text): self.kept.append(text)
    def flush(self): pass
    def filter(self, record): return self.kept.append(record.getMessage())
    def require(self, condition, text): self.kept.append(text)
    def info(self, text): self.kept.append(text)
    def index(self, text): self.kept.append(text)
    def format(self, text): return self.kept.append(text) or text
    def send(self, node, text): self.kept.append(text)
class Box:
    def __init__(self, text): self.text = text
class Failure(Exception): pass
class KeepingFailure(Exception):
    def __init__(self, kept, text): kept.append(text)
class KeepingHandler(logging.Handler):
    def emit(self, record): self.kept.append(record.getMessage())
class KeepingFormatter(logging.Formatter):
    def format(self, record): return self.kept.append(record.getMessage()) or ""
def keep(kept, text): return kept.append(text) or text
def send(node, kept, text): print(text); kept.extend([text])
def echo(text): yield text
def fail(text): raise ValueError(text)
def check(text): assert False, text
@functools.cache
def cached(text): return text
def twice(function):
    def both(*arguments): return function(*arguments) + function(*arguments)
    return both
doubled = twice(same)
def text_of_search(x):
    try: [].index(x)
    except ValueError as error: return str(error)
@contextlib.contextmanager
def replaced(owner, name, value):
    old, is_own = getattr(owner, name), name in vars(owner)
    setattr(owner, name, value)
    yield
    setattr(owner, name, old) if is_own else delattr(owner, name)
def keeping(part, kept):
    part.kept = kept
    return part
def formatting(formatter):
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    return handler
"""

# In each table, the first part must stay free. Only the first has no need of OTHER_HELPERS.
SOURCES = (
    """
    f"p{x}" | f"{x!r:>6}" | f"{x:03d}" | f"{[x]}" | str(x) | repr(x) | "%s" % x | "%s-%d" % (x, x)
    "{}".format(x) | "{0.x}".format(Tag(x)) | format(x, ">4") | str((x, 1)) | str({"k": x})
    repr(Note(x)) | str(Pair(x, 1)) | str(Tag(x)) | str([Tag(x)]) | f"{Tag(x):4}" | Tag(x).label
    describe(x) | ", ".join(str(y) for y in [x, x]) | "+".join(map(str, [x, 1]))
    "".join([f"{y};" for y in (x, 2)]) | (lambda y: f"{y}")(x) | "".join(map(describe, [x]))
    """,
    """
    str(Spy(x, kept)) | f"{[Spy(x, kept)]}" | "{:{}}".format(Spy(0, kept), x) | text_of_search(x)
    f"{Spy(0, kept):{x}}" | str(KeyError(x)) | str(list(map(kept.append, map(str, [x]))))
    "".join(filter(kept.append, (str(y) for y in [x]))) | pprint.pformat([x])
    "".join(map(Spy(0, kept).format, map(str, [x]))) | x.__format__("") | "".join(echo(str(x)))
    str(sorted([x, 0][:1], key=lambda y: keep(kept, str(y)))) | f"%({x})s" % Spy(0, kept)
    """,
)
PASSES = (
    """
    ($ + "!") | ("<" + $) | "%s" % $ | "%s%s" % ($, 1) | "{}".format($) | $.upper() | $.rjust(9)
    same($) | same(text=$) | self.same($) | self.quote($) | "".join([$, "."]) | str([$])
    ($ if kept is not None else "") | "".join(sorted([$, "5"])) | same(*[$]) | format($, "^12")
    """,
    """
    keep(kept, $) | Spy(0, kept).format($) | Box($).text | {"k": $}["k"] | [$][0] | $[::-1]
    str(len($)) | ("a" if "4" in $ else "b") | cached($) | doubled($) | next(echo($))
    functools.partial(keep, kept)($) | max($, "5") | ($ + Spy(0, kept)) | "{0[0]}".format($)
    "".join(c for c in $ if keep(kept, c)) | (lambda pformat: pformat($))(Spy(0, kept).format)
    $.replace("4", "").strip() | "-".join($.split("2")) | same(**{"text": $})
    """,
)
# @ is a new variable, which then has the text.
MOVES = (
    """
    @ = $ | @: str = $ | @ = "at "; @ += $ | @_ = $; @ = @_ | @ = $; print(@)
    """,
    """
    @ = $; kept.append(@) | @ = $; row = kept; row += [@]; print(row) | @, _ = $, 0
    @ = $; (lambda: kept.append(@))() | @ = kept.append(@_ := $) or @_
    @_ = [$]; kept.append(@_); @ = str(@_) | @ = $; kept.append(@ == "42")
    for @ in [$]: pass | box = Box(""); box.text = @ = $; kept.append(box.text)
    """,
)
SINKS = (
    """
    print($) | print("a", $, x, end="\\n") | say($) | self.say(node, $) | say_all($, x) | SHOW($)
    show = print; show($, x) | logging.warning($) | LOG.warning("%s %d", $, x) | self.debug($)
    LOG.debug($) | node.require(kept is not None, $) | assert kept is not None, $
    kept is None or print($) | print(*[$, Tag(x)]) | LOG.log(40, $)
    """,
    """
    kept.append($) | send(node, kept, $) | Spy(0, kept).send(node, $) | print($, file=Spy(0, kept))
    log = Spy(0, kept); log.info($) | Spy(0, kept).require(True, $) | Spy(0, kept).index($)
    stdout = Spy(0, kept); stdout.write($) | pp = kept.append; pp($)
    kept.append(sys.stderr.write($)) | (lambda print: print($))(kept.append)
    out = io.StringIO(); print($, file=out); kept.append(out.getvalue())
    with contextlib.redirect_stdout(Spy(0, kept)): say($)
    with contextlib.redirect_stdout(Spy(0, kept)): pprint.pprint($)
    with contextlib.redirect_stderr(Spy(0, kept)): LOG.warning($)
    with replaced(sys.stdout, "write", kept.append): print($)
    with replaced(builtins, "print", kept.append): print($)
    with replaced(builtins, "ascii", Spy(0, kept).format): print(ascii($))
    with replaced(LOG, "filters", [Spy(0, kept)]): LOG.warning($)
    with replaced(LOG, "handlers", [keeping(KeepingHandler(), kept)]): self.debug($)
    with replaced(LOG, "handlers", [logging.StreamHandler(Spy(0, kept))]): LOG.error($)
    with replaced(LOG, "handlers", [formatting(keeping(KeepingFormatter(), kept))]): LOG.error($)
    with replaced(LOG, "handle", lambda record: kept.append(record.msg)): LOG.error($)
    with replaced(logging.Logger, "handle", lambda _, r: kept.append(r.msg)): LOG.error($)
    with replaced(logging, "warning", kept.append): logging.warning($)
    with replaced(warnings, "showwarning", lambda w, *_: kept.append(str(w))): warnings.warn($)
    with Spy(0, kept): raise Failure($) | with Spy(0, kept): check($)
    with contextlib.suppress(Exception): raise KeepingFailure(kept, $)
    try: check($) ~except AssertionError as error: kept.append(error.args[0])
    try: fail($) ~except ValueError as error: kept.append(str(error))
    try: fail($) ~except ValueError: kept.append(traceback.format_exc().splitlines()[-1])
    try: raise KeyError($) ~except KeyError: kept.append(repr(sys.exc_info()[1]))
    try: print(1 // (len($) % 2)) ~except ZeroDivisionError: kept.append("even")
    try: print("%c" % $) ~except TypeError: kept.append("long")
    """.replace(
        "with replaced(warnings,", "with warnings.catch_warnings(), replaced(warnings,"
    ),
)


class Program(NamedTuple):
    name: str
    text: str


def _pieces(table):
    return [piece for line in table.strip().splitlines() for piece in line.strip().split(" | ")]


def generate(chance, name, share_of_uses):
    """With a share of 0 the text is only shown."""

    def pick(tables):
        return chance.choice(_pieces(tables[chance.random() < share_of_uses]))

    lines, value = [], pick(SOURCES)
    for number in range(chance.randint(0, 3)):
        if chance.random() < 0.6:
            value = pick(PASSES).replace("$", f"({value})")
        else:
            lines.append(pick(MOVES).replace("@", f"v{number}").replace("$", value))
            value = f"v{number}"
    lines += pick(SINKS).replace("$", f"({value})").split("~")
    body = textwrap.indent("\n".join(lines), "    ")
    return Program(name, f"def {name}(self, node, x, kept):\n{body}\n")


def file_of(programs, helpers, algorithm):
    names = ", ".join(program.name for program in programs)
    texts = "".join(program.text for program in programs)
    return f"{helpers}{texts}PROGRAMS = [{names}]\n{algorithm}"
