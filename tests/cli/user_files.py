"""Writes algorithm files: LCR with a few lines added."""

import os
import textwrap

import pytest

# The line of the file at which `inside` begins, if `before` and `fields` have one line each.
CPP_LINE = 12
PYTHON_LINE = 9

not_under_sanitizers = pytest.mark.skipif(
    bool(os.environ.get("RINGBOUND_SANITIZE")), reason="a sanitizer would get in the way"
)


def cpp_file(cli, inside="", before="", fields="RINGBOUND_FIELDS(best)", name="mine.cpp"):
    """`inside` runs at the start of `receive`."""
    return cli.write(
        name,
        f"""#include <ringbound/algorithm.hpp>
using namespace ringbound;
{before}
struct Mine {{
  struct Message {{ Id id; RINGBOUND_FIELDS(id) }};
  Id best;
  {fields}
  void start(Node<Message>& node) {{
    node.send(Port::right, {{best = node.id()}});
  }}
  void receive(Node<Message>& node, Port from, const Message& message) {{
    {inside}
    if (message.id == node.id()) node.elect();
    else if (message.id > best) node.send(opposite(from), {{best = message.id}});
  }}
}};
RINGBOUND_ALGORITHM(Mine)
""",
    )


def python_file(cli, inside="", before="", start="", name="mine.py"):
    """`inside` runs at the start of `receive`, and `start` at the end of `start`."""
    return cli.write(
        name,
        f"""from ringbound import LEFT, RIGHT, Algorithm, Id
{before}
class Mine(Algorithm):
    def start(self, node):
        self.best = node.id
        node.send(RIGHT, id=node.id)
{textwrap.indent(start, " " * 8)}
    def receive(self, node, port, message):
{textwrap.indent(inside, " " * 8)}
        if message.id == node.id:
            node.elect()
        elif message.id > self.best:
            self.best = message.id
            node.send(RIGHT, id=message.id)
""",
    )
