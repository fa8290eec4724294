"""All that can be done with sealed text without opening it.

Each operation looks at the objects that it is really given. It keeps the seal only if neither an
exception nor a call of the user's code can depend on what the text says. Anything else gets the
text opened.
"""

from __future__ import annotations

import collections
import operator
import re
import sys
from functools import partial
from types import BuiltinMethodType, CodeType, FunctionType, GeneratorType, MethodType
from typing import Any, Callable, Optional

from . import _chance
from ._id import Id
from ._message import Message, Port
from ._node import Node
from ._printers import is_original, is_terminal, only_logs
from ._set_order import Iterating
from ._text import Sealed, gathered, inside, opened, reads_of, seal, sealed_call
from ._unknown import Unknown

Arguments = tuple[Any, ...]
Keywords = dict[str, Any]
Call = Optional[Callable[[], Any]]

# Of a string or a date. They work whatever it says.
METHODS = set(
    """upper lower title strip lstrip rstrip ljust rjust center zfill replace strftime isoformat
    time timestamp""".split()
)

_CONVERSIONS = {ord("s"): str, ord("r"): repr, ord("a"): ascii}
_NUMBERS = {int, float}
_SCALARS = {*_NUMBERS, str, bytes, bool, type(None), range, Id, Unknown, Port}
_CONTAINERS = {list, tuple, set, frozenset, collections.deque}
_PLAIN_ERRORS = {BaseException, AssertionError, ValueError, TypeError, RuntimeError, LookupError}
_PLAIN_ERRORS |= {KeyError, IndexError, NotImplementedError, ArithmeticError, Exception}
# Fields that take a width, an index or a character from a value.
_PICKY_FIELD = re.compile(r"\{[^}]*(\{|\[|c\})")
_PICKY_PERCENT = re.compile(r"%[^a-zA-Z%]*[c*]")
_UNUSUAL_PERCENT = re.compile(r"%[^srd%]")
_HAS_VARARGS = 0x04

# By the address of a function's code: that, the parameters that can take a sealed value, and
# whether its result may be sealed.
_accepting: dict[int, tuple[CodeType, tuple[str, ...], bool]] = {}


def accepting(parameters: tuple[str, ...], returns_sealed: bool) -> Callable[[Any], Any]:
    def note(function: Any) -> Any:
        _accepting[id(function.__code__)] = function.__code__, parameters, returns_sealed
        return function

    return note


accepting(("text",), False)(Node.require)


def formatted(value: Any, conversion: int, specification: str) -> Any:
    """One field of an f-string."""
    if conversion in _CONVERSIONS:
        value = sealed_call(_CONVERSIONS[conversion], value)
    if type(value) is not Sealed or specification.endswith("c"):
        return seal(format, (opened(value), specification), {}, [])
    return sealed_call(format, value, specification)


def joined(*parts: Any) -> Any:
    return sealed_call("".join, gathered(parts)) if Sealed in map(type, parts) else "".join(parts)


def combined(name: str, left: Any, right: Any) -> Any:
    """A binary operator, by its name in the module `operator`."""
    operation = getattr(operator, name)
    if name == "mod" and type(left) is str and not _PICKY_PERCENT.search(left):
        return sealed_call(operation, left, right)
    if type(left) is not Sealed and type(right) is not Sealed:
        return operation(left, right)
    kinds = {type(inside(left)), type(inside(right))}
    is_joining = name in ("add", "iadd") and kinds in ({str}, {tuple})
    is_total = kinds <= _NUMBERS and (name not in ("truediv", "mod") or type(right) is not Sealed)
    if is_joining or is_total or (name == "add" and kinds == {list}):
        return sealed_call(operation, left, right)
    return operation(opened(left), opened(right))


def attribute(owner: Any, name: str) -> Any:
    if type(owner) is Sealed and name in METHODS and _has_total_methods(owner.value):
        return sealed_call(getattr, owner, name)
    owner = opened(owner)
    kind: Any = type(owner)
    member = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    is_usual = kind.__getattribute__ is object.__getattribute__ and not hasattr(kind, "__getattr__")
    if type(member) is property and is_usual and member.fget:
        return prepared(member.fget, owner)()
    return getattr(owner, name)


def spread(value: Any) -> list[Any]:
    """The items of an iterable, each sealed by itself."""
    if type(value) is GeneratorType:
        value = seal(list, [value], {}, [])
    elif type(value) is map:
        # Taken apart, since a chain of built-in iterators could do anything with the text unseen.
        parts: Any = value.__reduce__()[1]
        return [prepared(parts[0], *row)() for row in zip(*parts[1:])]
    if type(value) is Sealed and type(value.value) in (list, tuple):
        return [Sealed(item, value.reads) for item in value.value]
    return list(opened(value))


def exception(kind: Any, /, *arguments: Any) -> Any:
    """For `raise`. The text stays sealed in an exception whose class has no code of its own."""
    is_plain = type(kind) is type and all(map(_is_plain_error, kind.__mro__[:-1]))
    return partial(kind, *(arguments if is_plain else map(opened, arguments)))


def prepared(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    """What to call, with no arguments, in place of this call. So a function that is not known here
    is still called from the user's own frame."""
    if type(function) is Iterating:
        function, arguments = function.function, function.in_order(arguments)
    if type(function) is partial:
        return prepared(function.func, *function.args, *arguments, **function.keywords | keywords)
    rule = _RULES.get(id(function)) or _RULES_BY_TYPE.get(type(function))
    if call := rule and rule(function, arguments, keywords):
        return call
    if not callable(function := opened(function)):
        return function
    keywords = {name: opened(value) for name, value in keywords.items()}
    return partial(function, *map(opened, arguments), **keywords)


def _python_function(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    plain = function.__func__ if type(function) is MethodType else function
    if type(plain) is not FunctionType:
        return None
    if id(plain.__code__) in _accepting:
        return _users_function(function, arguments, keywords)
    if plain in _chance.sources:
        if all(map(_is_data, (*arguments, *keywords.values()))):
            return partial(_draw, function, arguments, keywords)
    elif only_logs(function):
        return _log(function, arguments, keywords)
    elif is_original(function, "pprint") and len(arguments) == 1 and _is_data(arguments[0]):
        prints = function.__name__ in ("pprint", "pp") and is_terminal(sys.stdout)
        has_plain_options = set(map(type, keywords.values())) <= {int, bool}
        if (prints or function.__name__ == "pformat") and has_plain_options:
            return partial(sealed_call, function, *arguments, **keywords)
    return None


def _users_function(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    code, accepted, returns_sealed = _accepting[id(function.__code__)]
    if Sealed in map(type, (*arguments, *keywords.values())):
        named = code.co_argcount + code.co_kwonlyargcount
        names = code.co_varnames[type(function) is MethodType : code.co_argcount]
        names += (code.co_varnames[named] if code.co_flags & _HAS_VARARGS else "",) * len(arguments)
        arguments = tuple(x if name in accepted else opened(x) for name, x in zip(names, arguments))
        by_keyword = set(code.co_varnames[code.co_posonlyargcount : named]).intersection(accepted)
        keywords = {name: x if name in by_keyword else opened(x) for name, x in keywords.items()}
    if returns_sealed:
        return partial(seal, function, arguments, keywords, [])
    return partial(function, *arguments, **keywords)


def _draw(function: Any, arguments: Arguments, keywords: Keywords) -> Any:
    """A function with no result, such as `shuffle`, has left its chance somewhere else."""
    result = sealed_call(function, *arguments, **keywords)
    return opened(result) if inside(result) is None else result


def _log(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    start = int(function.__name__ == "log")
    if reads_of((*arguments[:start], *keywords.values())):
        return None
    if len(arguments) > start + 1 and type(template := arguments[start]) is Sealed:
        if type(template.value) is not str or _UNUSUAL_PERCENT.search(template.value):
            return None
    # The record names the user's line, past the three frames of this package.
    keywords = {**keywords, "stacklevel": keywords.get("stacklevel", 1) + 3}

    def call() -> None:
        result = sealed_call(function, *arguments, **keywords)
        if type(result) is Sealed and not only_logs(function):
            opened(result)  # An argument's __str__ has changed the logger.

    return call


def _print(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    stream = keywords.get("file")
    if not is_terminal(sys.stdout if stream is None else stream):
        return None
    return lambda: inside(sealed_call(function, *arguments, **keywords))


def _convert(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    return (
        partial(sealed_call, function, *arguments) if len(arguments) == 1 and not keywords else None
    )


def _format(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    if len(arguments) == 2 and type(arguments[1]) is str and not keywords:
        return partial(formatted, arguments[0], 0, arguments[1])
    return _convert(function, arguments, keywords)


def _round(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    if arguments and type(inside(arguments[0])) in _NUMBERS and not reads_of(arguments[1:]):
        return None if keywords else partial(sealed_call, function, *arguments)
    return None


def _collect(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    """`list`, `tuple`, `sorted` and `join`."""
    if keywords or len(arguments) != 1 or type(arguments[0]) not in (Sealed, GeneratorType, map):
        return None
    items = gathered(spread(arguments[0]))
    if type(items) is not Sealed or (function is sorted and set(map(type, items.value)) != {str}):
        return partial(function, opened(items))
    return partial(sealed_call, function, items)


def _map(function: Any, arguments: Arguments, keywords: Keywords) -> Call:
    if len(arguments) == 2 and type(arguments[1]) is Sealed and not keywords:
        if arguments[0] is str or arguments[0] is repr:
            return partial(function, arguments[0], spread(arguments[1]))
    return None


def _built_in_method(method: Any, arguments: Arguments, keywords: Keywords) -> Call:
    owner, name = method.__self__, method.__name__
    if type(owner) is str and name == "join":
        return _collect(method, arguments, keywords)
    if type(owner) is str and name == "format" and not _PICKY_FIELD.search(owner.replace("{{", "")):
        return partial(sealed_call, method, *arguments, **keywords)
    if name == "write" and is_terminal(owner):
        return _convert(method, arguments, keywords)
    if type(owner) in (list, collections.deque) and name in ("index", "remove") and not keywords:
        return partial(_search, method, tuple(map(opened, arguments)))
    return None


def _search(method: Any, arguments: Arguments) -> Any:
    """These put what they have not found into the text of their ValueError."""
    reads: list[Any] = []
    try:
        return opened(seal(method, arguments, {}, reads, ValueError))
    except ValueError as error:
        if reads:
            error.args = tuple(Sealed(text, reads) for text in error.args)
        raise


def _sealed_method(method: Sealed, arguments: Arguments, keywords: Keywords) -> Call:
    plain = method.value
    if type(plain) is BuiltinMethodType and plain.__name__ in METHODS:
        given = set(map(type, (*arguments, *keywords.values())))
        if _has_total_methods(plain.__self__) and given <= {str, int}:
            return partial(seal, plain, arguments, keywords, list(method.reads))
    return None


def _has_total_methods(value: object) -> bool:
    return type(value) is str or type(value).__module__ == "datetime"


def _is_plain_error(kind: type) -> bool:
    attributes = {
        "__module__",
        "__doc__",
        "__weakref__",
        "__firstlineno__",
        "__static_attributes__",
    }
    return kind in _PLAIN_ERRORS or vars(kind).keys() <= attributes


def _is_data(value: Any, depth: int = 8) -> bool:
    """Whether a library can go through it without calling any code of the user's."""
    kind = type(value := inside(value))
    if kind in (dict, Message):
        value = list((value if kind is dict else vars(value)).items())
    elif kind not in _CONTAINERS:
        return kind in _SCALARS or kind.__module__ in ("time", "datetime")
    return depth > 0 and all(_is_data(part, depth - 1) for part in value)


Rule = Callable[[Any, Arguments, Keywords], Call]
_FUNCTIONS: list[tuple[Rule, list[Any]]] = [
    (_print, [print]),
    (_convert, [str, repr, ascii, _chance.checked_id, _chance.checked_hash]),
    (_format, [format]),
    (_round, [round, int]),
    (_collect, [list, tuple, sorted]),
    (_map, [map]),
]
_RULES = {id(function): rule for rule, functions in _FUNCTIONS for function in functions}
_RULES_BY_TYPE: dict[type, Rule] = {
    FunctionType: _python_function,
    MethodType: _python_function,
    BuiltinMethodType: _built_in_method,
    Sealed: _sealed_method,
}
