"""A slip in a C++ file gives one readable error, under both compilers."""

import re
import subprocess

import pytest
from user_files import cpp_file

EVERY_FIELD = "must list every field"
NO_NUMBER = "an id is no number"
OPTIONAL_HANDLER = "must be public, and take one argument"
FIELDS = "RINGBOUND_FIELDS(best)"

both_compilers = pytest.mark.parametrize("compiler", ["g++", "clang++"])


def errors(cli, compiler, file):
    command = [compiler, "-std=c++20", "-fsyntax-only", f"-I{cli.root}/src/include", file]
    result = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True)
    return re.findall(r"error: (.*)", result.stderr)


def field(declaration):
    return {"fields": f"{declaration} more; RINGBOUND_FIELDS(best, more)"}


@both_compilers
@pytest.mark.parametrize(
    "parts, words",
    [
        ({"fields": f"std::vector<int> more; {FIELDS}"}, EVERY_FIELD),
        ({"fields": "RINGBOUND_FIELDS()"}, EVERY_FIELD),
        ({"fields": ""}, "must list its RINGBOUND_FIELDS"),
        (field("struct A { int a; RINGBOUND_FIELDS(a) }; struct B : A { int b; }"), "must list"),
        (field("double"), "cannot be stored"),
        (field("std::set<int, bool (*)(int, int)>"), "comparison cannot be stored"),
        ({"fields": f"void wake() {{}} {FIELDS}"}, OPTIONAL_HANDLER),
        ({"fields": f"private: void tick(Node<Message>&); public: {FIELDS}"}, OPTIONAL_HANDLER),
        ({"inside": "int next = node.id() + 1;"}, NO_NUMBER),
        ({"inside": "if (0 < best) {}"}, NO_NUMBER),
    ],
)
def test_one_assertion(cli, compiler, parts, words):
    [error] = errors(cli, compiler, cpp_file(cli, **parts))
    assert words in error


@both_compilers
@pytest.mark.parametrize("name", ["start", "receive"])
def test_a_missing_handler(cli, compiler, name):
    file = cli.folder / cpp_file(cli)
    file.write_text(file.read_text().replace(f"void {name}", "void misspelt"))
    [error] = errors(cli, compiler, file)
    assert f"needs `void {name}(" in error


@both_compilers
def test_fields_that_cannot_be_counted_still_cannot_be_left_out(cli, compiler):
    before = (
        "class Hidden { int a, b; RINGBOUND_FIELDS(a) };"
        "struct A { int a; }; struct B : A { int b; RINGBOUND_FIELDS(b) };"
    )
    file = cpp_file(cli, before=before, fields="Hidden x; B y; RINGBOUND_FIELDS(best, x, y)")
    found = errors(cli, compiler, file)
    assert any("Hidden" in error or "1 name" in error for error in found)
    assert any(re.search("cannot (decompose|bind)", error) for error in found)


@both_compilers
def test_the_header_brings_containers_and_max(cli, compiler):
    cli.environment["CXX"] = f"{compiler} -Wall -Wextra -Wpedantic -Werror"
    file = cpp_file(
        cli,
        "seen.insert(std::max(best, message.id)); ++count[message.id]; queue.push_back(message);",
        fields="std::set<Id> seen; std::map<Id, int> count; std::deque<Message> queue; int tick;"
        "RINGBOUND_FIELDS(tick, queue, best, count, seen)",
    )
    cli.report("run", file, "--ids", "2,1", "--trace", "t.json")
    assert cli.read_json("t.json")["events"][-1]["state"] == {
        "best": 2,
        "seen": [2],
        "count": [[1, 1], [2, 1]],
        "queue": [{"id": 1}, {"id": 2}],
        "tick": 0,
    }
