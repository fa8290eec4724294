"""`ringbound request` answers a JSON request as the same flags would with --json."""

import json
import os
import shlex
import subprocess

import pytest
from test_docs import PAGES, ROOT, examples_of

ARGUMENT_KEYS = {
    **dict.fromkeys(["replay", "inspect", "view", "export"], "trace"),
    "merge": "reports",
    "graph": "graph",
    "assignment": "assignment",
}


def ask(cli, request, *flags):
    text = request if isinstance(request, str) else json.dumps(request)
    (cli.folder / "request.json").write_text(text)
    with open(cli.folder / "request.json") as file:
        result = cli.run("request", "-", *flags, stdin=file)
    return result.returncode, json.loads(result.stdout)


def typed(text):
    return int(text) if text.isdigit() else text


def request_for(words):
    """As docs/commands.md describes it. In the manual, the arguments come before the flags."""
    command, *rest = words
    count = next((at for at, word in enumerate(rest) if word.startswith("-")), len(rest))
    request = {"command": command}
    if count:
        many = command in ("sweep", "grade", "merge")
        request[ARGUMENT_KEYS.get(command, "algorithm")] = rest[:count] if many else rest[0]
    for flag, value in zip(rest[count:], [*rest[count + 1 :], "-"]):
        key = "output" if flag == "-o" else flag.lstrip("-").replace("-", "_")
        if not flag.startswith("-"):
            continue
        if value.startswith("-"):
            request[key] = True
        elif key in ("set", "faults"):
            pairs = (pair.split("=") for pair in value.split(","))
            request.setdefault(key, {}).update({name: int(number) for name, number in pairs})
        elif key in ("ids", "inputs", "forbid", "only") or (key == "n" and "," in value):
            request[key] = [typed(item) for item in value.split(",")]
        else:
            request[key] = typed(value)
    return request


@pytest.mark.parametrize("page", filter(examples_of, PAGES), ids=lambda page: page.name)
def test_the_manuals_examples_give_the_same_json(cli, page):
    twin = type(cli)(cli.folder / "twin", cli.environment["XDG_CACHE_HOME"])
    twin.folder.mkdir()
    for each in (cli, twin):
        (each.folder / "examples").symlink_to(ROOT / "docs" / "examples")
    for line in (line for commands, _ in examples_of(page) for line in commands):
        program, *words = shlex.split(line, comments=True)
        if not program.endswith("ringbound") or words[0] == "request" or "|" in words:
            cli.example(line), twin.example(line)
            continue
        if words[0] == "merge":
            words[1:] = sorted(path.name for path in cli.folder.glob(words[1]))
        by_flags = cli.run(*words, "--json")
        code, report = ask(twin, request_for(words))
        assert code == by_flags.returncode, line
        expected = json.loads(by_flags.stdout)
        if words[0] == "worst" and "--iterations" not in words and not expected["exact"]:
            assert report.keys() == expected.keys(), line  # The clock has ended both searches.
        elif words[0] == "verify" and code == 1:
            # So may it end the search for a shorter counterexample.
            assert report["violation"]["kind"] == expected["violation"]["kind"], line
        else:
            assert report == expected, line


def test_a_request_in_a_file_that_windows_saved(cli):
    text = '\ufeff{\r\n"command": "run", "algorithm": "lcr",\r\n"ids": [4, 3, 2, 1]}\r\n'
    (cli.folder / "ask.json").write_bytes(text.encode())
    result = cli.run("request", "ask.json")
    assert (result.returncode, json.loads(result.stdout)["sent"]) == (0, 4 * 5 // 2)


def test_false_and_null_leave_an_option_out(cli):
    request = {"command": "verify", "algorithm": "lcr", "n": 3}
    assert ask(cli, {**request, "unoriented": False, "ids": None}) == ask(cli, request)


def test_a_flag_of_the_command_goes_before_the_key(cli):
    request = {"command": "verify", "algorithm": "hs", "n": 14, "time_limit": 1000}
    code, report = ask(cli, request, "--time-limit", 0.1)
    assert (code, report["command"], report["stopped_by"]) == (3, "verify", "time")


def test_a_name_that_is_not_utf_8_is_given_as_bytes(cli):
    assert ask(cli, {"command": "new", "algorithm": {"bytes": list(b"m\xfcller.py")}})[0] == 0
    assert b"m\xfcller.py" in os.listdir(bytes(cli.folder))


def test_a_request_may_come_through_a_pipe(cli):
    with cli.start("request", "-", stdin=subprocess.PIPE) as process:
        printed, _ = process.communicate('{"command": "list"}')
    assert json.loads(printed) == cli.report("list")


RUN = {"command": "run", "algorithm": "lcr", "n": 3}


@pytest.mark.parametrize(
    "request_, named",
    [
        ({**RUN, "max-messages": 3}, "`max-messages`"),
        ({**RUN, "histogram": True}, "`histogram`"),
        ({**RUN, "n": 2.5}, "'2.5'"),
        ({**RUN, "n": [2, 3]}, "`n`"),
        ({**RUN, "n": True}, "`n`"),
        ({**RUN, "unoriented": "no"}, "`unoriented`"),
        ({**RUN, "faults": {"loose": 1}}, "'loose'"),
        ({**RUN, "ids": [[1], 2, 3]}, "`ids`"),
        ({**RUN, "trace": "a\0b"}, "`trace`"),
        ({**RUN, "algorithm": ["lcr"]}, "`algorithm`"),
        ({"command": "run", "n": 3}, "`algorithm`"),
        ({"command": "sweep", "algorithm": [], "n": 4}, "`algorithm`"),
        ({"command": "request"}, "unknown command"),
        ({"algorithm": "lcr"}, "`command`"),
        ("[]", "`command`"),
        ("", "not JSON"),
        ("{'command': 'list'}", "line 1"),
        ("[" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_request_is_a_usage_error_that_names_the_cause(cli, request_, named):
    code, report = ask(cli, request_)
    assert (code, report["error"]["kind"]) == (2, "usage")
    assert named in report["error"]["message"]
