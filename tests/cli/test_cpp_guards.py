"""The checks on a C++ file go by what it does, whatever its names and its compiler's flags."""

import platform
import shutil
from pathlib import Path

import pytest
from user_files import CPP_LINE, cpp_file, not_under_sanitizers

pytestmark = not_under_sanitizers

CASES = Path(__file__).parent / "wrong_results"
FIELDS = "RINGBOUND_FIELDS(best)"


def test_the_buckets_of_a_hashed_container_are_state(cli):
    file = shutil.copy(CASES / "buckets.cpp", cli.folder)
    assert cli.violation("verify", file, "-n", 3)["kind"] == "no-leader"
    assert cli.violation("prove", file)["kind"] == "no-leader"


def test_a_step_that_depends_on_a_capacity_is_refused(cli):
    inside = """
        if (node.parameter("text", 0) ? name.capacity() > 99 : seen.capacity() > 99) node.elect();
        seen.reserve(100);
        name.reserve(100);"""
    fields = "std::vector<Id> seen; std::string name; RINGBOUND_FIELDS(best, seen, name)"
    file = cpp_file(cli, inside, fields=fields)
    for text in (0, 1):
        error = cli.error("verify", file, "-n", 3, "--set", f"text={text}")
        assert error["kind"] == "nondeterministic" and "capacity" in error["message"]


def test_a_thread_local_is_watched_however_it_is_reached(cli):
    dialect = "desc" if platform.machine() == "aarch64" else "gnu2"
    cli.environment["CXX"] = f"g++ -mtls-dialect={dialect}"
    before = 'thread_local int plain; [[gnu::tls_model("initial-exec")]] thread_local int direct;'
    file = cpp_file(cli, 'if (node.parameter("direct", 0)) ++direct; else ++plain;', before)
    assert f"mine.cpp:{CPP_LINE}: writes to a" in cli.error("verify", file, "-n", 3)["message"]
    error = cli.error("verify", file, "-n", 3, "--set", "direct=1")
    assert error["kind"] == "nondeterministic" and "writes to a thread_local" in error["message"]


def test_a_static_in_the_standard_librarys_namespace_is_watched(cli):
    before = "struct Tag; template <> struct std::hash<Tag> { static inline int calls; };"
    file = cpp_file(cli, "++std::hash<Tag>::calls;", before)
    assert f"mine.cpp:{CPP_LINE}: writes to a" in cli.error("verify", file, "-n", 3)["message"]


def test_an_id_is_not_only_printed_because_the_stream_is_named_cout(cli):
    inside = """std::ostringstream kept;
        auto* const before = std::cout.rdbuf(kept.rdbuf());
        std::cout << message.id;
        std::cout.rdbuf(before);
        if (kept.str() == "17") node.elect();"""
    file = cpp_file(cli, inside, "#include <iostream>\n#include <sstream>")
    error = cli.error("verify", file, "-n", 3, "--threads", 1)
    assert "turns an id into text" in error["message"]


def test_no_proof_rests_on_the_texts_of_an_id_that_were_tried(cli):
    inside = """std::ostringstream text;
        text << message.id;
        if (text.str() == std::to_string(node.parameter("at", 7 * 11 * 13))) node.elect();
        if (text.str() == "417" && node.parameter("spelt", 0)) node.elect();"""
    file = cpp_file(cli, inside, "#include <sstream>")
    assert cli.report("prove", file, "--search-time", 2, verdict="inconclusive")["proved"] == []
    error = cli.error("verify", file, "-n", 3, "--set", "spelt=1")
    assert "turns an id into text" in error["message"]


def test_a_refusal_that_a_handler_catches_is_no_error_of_another_step(cli):
    file = shutil.copy(CASES / "size_in_try.cpp", cli.folder)
    report = cli.report("prove", file, "--search-time", 2, verdict="inconclusive")
    assert report["observed"]["size"]


def test_a_method_with_nearly_a_handlers_name_is_refused_unless_it_is_called(cli):
    method = "void on_wake(Node<Message>& node) { best = node.id(); }"
    error = cli.error("run", cpp_file(cli, fields=f"{method} {FIELDS}"), "-n", 3)
    assert error["kind"] == "compile"
    assert "nothing calls `on_wake`" in error["message"] and "`wake`" in error["message"]
    helper = cpp_file(cli, "if (best < node.id()) on_wake(node);", fields=f"{method} {FIELDS}")
    assert cli.report("verify", helper, "-n", 3)["messages"]["max"] == 6


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_a_field_that_is_not_listed_is_named(cli, compiler):
    cli.environment["CXX"] = compiler
    fields = """int phase = 0; static constexpr int most = 3;
        class Inner { int hidden; int shown; RINGBOUND_FIELDS(shown) } inner;
        RINGBOUND_FIELDS(best, inner)"""
    message = cli.error("run", cpp_file(cli, fields=fields), "-n", 3)["message"]
    assert sorted(line for line in message.splitlines() if line.startswith("the field")) == [
        "the field `hidden` of Inner is missing from its RINGBOUND_FIELDS",
        "the field `phase` of Mine is missing from its RINGBOUND_FIELDS",
    ]
