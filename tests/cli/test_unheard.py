"""What a user wrote for the tool is used or refused, and never silently passed over."""

import subprocess
from pathlib import Path

import pytest

WRONG_RESULTS = Path(__file__).parent / "wrong_results"
LCR = """
from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        {start}
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif message.id > node.id:
            node.send(RIGHT, id=message.id)

    def {name}(self, node):
        pass
"""


def lcr(cli, name="helper", start="pass"):
    return cli.write("lcr.py", LCR.format(name=name, start=start))


@pytest.mark.parametrize(
    "name, meant",
    [("Wake", "wake"), ("on_wake", "wake"), ("onWakeUp", "wake"), ("waek", "wake")]
    + [("on_timeout", "timeout"), ("on_timer", "timeout"), ("Tick", "tick")],
)
def test_a_handler_with_a_near_name_is_refused(cli, name, meant):
    message = cli.error("verify", lcr(cli, name), "-n", 2)["message"]
    assert f"nothing calls `{name}`" in message and f"name it `{meant}`" in message


@pytest.mark.parametrize("start", ["self.on_wake(node)", "getattr(self, 'on_' + 'wake')(node)"])
def test_a_helper_may_have_such_a_name(cli, start):
    assert cli.report("verify", lcr(cli, "on_wake", start), "-n", 3)["messages"]["max"] == 6


@pytest.mark.parametrize(
    "definition",
    [
        "def atEnd(ring): return False",
        "def eventually(ring): return False",
        "final = lambda ring: 0",
    ],
)
def test_a_task_function_that_nothing_calls_is_refused(cli, definition):
    task = cli.write("task.py", f"def invariant(ring): return True\n{definition}\n")
    message = cli.error("verify", "lcr", "-n", 2, "--task", task)["message"]
    assert "task.py:2" in message and "nothing calls" in message


def test_a_task_may_have_helpers(cli):
    text = (
        "def fine(ring): return True\ndef _spare(ring): pass\ndef at_end(ring): return fine(ring)"
    )
    assert cli.report("verify", "lcr", "-n", 2, "--task", cli.write("task.py", text))["covers"]


def test_a_forgotten_return_beside_an_assert_does_not_hold(cli):
    text = "def at_end(ring):\n    assert ring\n    if len(ring) > 5:\n        return True\n"
    error = cli.error("verify", "lcr", "-n", 2, "--task", cli.write("task.py", text))
    assert "True or False" in error["message"]


def test_a_task_may_read_the_ids_in_a_compiled_state(cli):
    cli.report("new", "mine.cpp")
    task = WRONG_RESULTS / "task_reads_an_id.py"
    assert cli.report("verify", "mine.cpp", "-n", 3, "--task", task)["task_reads_ids"]


def test_the_order_of_tuples_that_hold_none_is_left_to_chance(cli):
    file = lcr(cli, start="self.first = list({(None, 1), (None, 2), (None, 3)})[0]")
    assert cli.error("verify", file, "-n", 2)["kind"] == "nondeterministic"


def test_a_cache_that_cannot_hold_programs_is_passed_over(cli):
    cache = cli.folder / "noexec"
    cache.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", f'mount -t tmpfs -o noexec none {cache} && "$@"', "sh"]
    if subprocess.run([*mounted, "true"], capture_output=True).returncode != 0:
        pytest.skip("this user cannot make a mount of their own")
    result = subprocess.run(
        [*mounted, cli.program, "run", lcr(cli), "-n", "3"],
        cwd=cli.folder,
        env={**cli.environment, "XDG_CACHE_HOME": str(cache)},
        capture_output=True,
    )
    assert result.returncode == 0, result.stderr
