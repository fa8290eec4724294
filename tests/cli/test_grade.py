"""`grade`: verdicts, folders, bad files, the pages, and running it again."""

import csv
import html
import json
import os
import re
import resource
import shutil
import signal
import time
from pathlib import Path

import pytest

QUICK = ["--verify", "2..3", "-n", 8, "--search-time", 0.01, "-o", "out"]
LCR = """from ringbound import RIGHT, Algorithm
class Mine(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)
        START
    def receive(self, node, port, message):
        if message.id == node.id:
            node.elect()
        elif message.id > node.id:
            node.send(RIGHT, message)
"""
BROKEN = "class Unfinished("


def lcr(start="pass"):
    return LCR.replace("START", start)


def put(cli, files):
    for name, text in files.items():
        (cli.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (cli.folder / name).write_text(text)
    return list(files)


def grade(cli, *arguments, verdict="holds"):
    report = cli.report("grade", *QUICK, *arguments, verdict=verdict)
    return {row["file"]: row for row in report["submissions"]}


def table(cli):
    with open(cli.folder / "out" / "grades.csv", newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def page(cli, row):
    return (cli.folder / row["page"]).read_text()


def trace_in(text):
    viewer = html.unescape(re.search(r'srcdoc="([^"]*)"', text)[1])
    return json.loads(re.search(r'id="trace-header"[^>]*>(.*?)</script>', viewer)[1])


def test_the_limit_is_judged_at_each_size_and_the_rest_without_it(cli):
    flags = ["--max-messages", "3n lg n", "--search-time", 60, "-n", "16,32,64"]
    rows = grade(cli, "peterson", "lcr", *flags, verdict="violated")
    assert (rows["peterson"]["verdict"], rows["peterson"]["prove"]) == ("holds", "holds")
    assert (rows["peterson"]["sent"], rows["peterson"]["growth"]) == (832, "2.00 n lg n")
    # n(n+1)/2 is 136 of the 192 allowed at n = 16, and 528 of the 480 at n = 32.
    assert trace_in(page(cli, rows["lcr"]))["rules"] == {"max_messages": 480}
    wanted = {"kind": "too-many-messages", "failing_n": "32", "verify": "holds", "prove": "holds"}
    assert table(cli)[1].items() >= {**wanted, "sent": "2080", "allowed": "1152"}.items()
    assert "<svg" in page(cli, rows["lcr"]) and "peterson" not in page(cli, rows["lcr"])


@pytest.mark.parametrize(
    "condition, check",
    [("node.size == 3", "verify"), ("node.size == 1", "prove"), ("node.size == 8", "worst")],
)
def test_each_check_can_fail_a_file(cli, condition, check):
    put(cli, {"a.py": lcr(f"node.require(not {condition}, 'rare')")})
    flags = ["--search-time", 30] if check == "prove" else ["--capacity", 99]
    row = grade(cli, "a.py", *flags, verdict="violated")["a.py"]
    assert (row["kind"], row[check], row["failing_n"]) == (
        "property",
        "violated",
        int(condition[-1]),
    )
    assert len(trace_in(page(cli, row))["ring"]["ids"]) == row["failing_n"]


def test_a_cost_that_needs_a_race_is_found(cli):
    file = Path(__file__).parent.parent / "algorithms" / "franklin_race.py"
    flags = ["--verify", 2, "-n", 64, "--search-time", 0.01, "-o", "out"]
    flags += ["--max-messages", "3*n*lg(n)+2*n"]
    [row] = cli.report("grade", file, *flags, verdict="violated")["submissions"]
    assert (row["kind"], row["failing_n"]) == ("too-many-messages", 64)


def test_an_inconclusive_proof_is_only_noted(cli):
    row = grade(cli, "peterson-fibonacci")["peterson-fibonacci"]
    assert (row["prove"], row["note"]) == ("inconclusive", "not proved for every n")


def test_an_unfinished_check_is_no_pass(cli):
    flags = ["hs", "--check-time-limit", 0.3, "--capacity", 99]
    assert grade(cli, *flags, "--verify", 12, verdict="inconclusive")["hs"]["stopped_by"] == "time"
    row = grade(cli, *flags, "-n", 99999, verdict="inconclusive")["hs"]
    assert "n = 99999 did not finish" in row["note"]


@pytest.mark.parametrize(
    "name, flags",
    [
        ("never_ends_from_nine.py", ["-n", 16]),
        ("slow_and_quadratic.py", ["-n", 256, "--max-messages", "20*n*lg(n)+2*n"]),
    ],
)
def test_a_search_that_runs_out_of_time_is_not_excused(cli, name, flags):
    file = Path(__file__).parent / "wrong_results" / name
    result = cli.run("grade", file, *QUICK, *flags, "--check-time-limit", 1)
    [row] = table(cli)
    assert row["verify"] == "holds" and result.returncode in (1, 3)
    assert row["kind"] in ("time", "growth", "too-many-messages")


def test_too_many_coins_for_verify_are_no_error(cli):
    put(cli, {"a.py": lcr("node.coin(10**6)")})
    row = grade(cli, "a.py", verdict="inconclusive")["a.py"]
    assert row["worst"] == "holds" and "coin" in row["message"]
    assert grade(cli, "lcr", "--set", "unread=1", verdict="error")["lcr"]["kind"] == "usage"


def test_a_bad_file_spoils_only_its_own_row(cli):
    files = {
        "syntax.py": (BROKEN, "compile"),
        "empty.py": ("", "compile"),
        "loops.py": (lcr("while True: pass"), "handler-limit"),
        "exits.py": (lcr("import os; os._exit(0)"), "crash"),
        "prints.py": (lcr("while True: print('x' * 9999)"), "handler-limit"),
        "report.pdf": ("%PDF", "file"),
        "hs": ("named like a built-in algorithm", "file"),
    }
    names = put(cli, {name: text for name, (text, _) in files.items()})
    os.mkfifo(cli.folder / "pipe.py")
    rows = grade(cli, *names, "pipe.py", "gone.py", "lcr", "--step-timeout", 0.5, verdict="error")
    kinds = {name: kind for name, (_, kind) in files.items()}
    kinds.update({"pipe.py": "file", "gone.py": "file", "lcr": None})
    assert {name: row["kind"] for name, row in rows.items()} == kinds


def test_a_violation_outweighs_an_error(cli):
    grade(cli, "gone.py", "lcr", "--winner", "smallest", verdict="violated")


def test_a_folder_stands_for_the_algorithms_in_it(cli):
    put(
        cli,
        {
            "class/ada/main.py": "import helper\n" + lcr(BROKEN),
            "class/ada/helper.py": "",
            "class/ada/test_main.py": "import main",
            "class/ada/figures/ring.png": "",
            "class/ada/.ipynb_checkpoints/main.py": "",
            "class/ben/src/main.py": BROKEN,
            "class/cy/work.zip": "",
        },
    )
    wanted = ["class/ada/main.py", "class/ben/src/main.py", "class/cy"]
    for arguments in (["class/ada", "class/ben", "class/cy"], ["class"], ["class/", "class/cy/"]):
        report = cli.report("grade", *QUICK, *arguments, verdict="error")
        assert [row["file"] for row in report["submissions"]] == wanted
        assert {"class/ada/helper.py", "class/cy/work.zip"} < set(report["left_out"])


def rows_and_others(cli, *arguments, verdict):
    grade(cli, *arguments, verdict=verdict)
    return {row["file"]: (row["verdict"], row["other_files"]) for row in table(cli)}


def test_only_what_is_really_read_is_a_module(cli):
    put(
        cli,
        {
            "c/ada.py": '"""It is important that the max id wins."""\nimport tools\n' + lcr(),
            "c/bob.py": "import max\n" + lcr(),
            "c/max.py": lcr("node.elect()"),
            "c/the.py": BROKEN,
            "c/tools.py": "",
            "c/wins.py": "",
        },
    )
    assert rows_and_others(cli, "c", verdict="violated") == {
        "c/ada.py": ("holds", "c/tools.py"),
        "c/bob.py": ("holds", ""),
        "c/max.py": ("violated", ""),
        "c/the.py": ("error", ""),
        "c/wins.py": ("error", ""),
    }
    assert not (cli.folder / "out" / "c-tools.py.html").exists()


def test_all_that_was_handed_in_is_in_the_table(cli):
    others = ["c/ada.pdf", "c/ben.zip", "c/cy/a.pdf", "c/cy/b/c.zip", "c/di/report.pdf"]
    put(cli, {"c/ada.py": lcr(), "c/di/main.py": lcr(), **dict.fromkeys(others, "")})
    (cli.folder / "c" / "eve").mkdir()
    wanted = {
        "c/ada.py": ("holds", "c/ada.pdf"),
        "c/ben.zip": ("error", ""),
        "c/cy": ("error", "c/cy/a.pdf, c/cy/b/c.zip"),
        "c/di/main.py": ("holds", "c/di/report.pdf"),
        "c/eve": ("error", ""),
    }
    assert rows_and_others(cli, "c", verdict="error") == wanted
    assert rows_and_others(cli, "c/di", "c/cy", "c/eve", verdict="error") == wanted
    put(cli, {"c/cy/late.py": lcr()})
    wanted["c/cy/late.py"] = ("holds", wanted.pop("c/cy")[1])
    assert rows_and_others(cli, "c/cy", "c/di", verdict="holds") == wanted


def test_a_broken_file_does_not_hide_behind_a_sound_one(cli):
    put(cli, {"c/ada/base.py": lcr(), "c/ada/main.py": "import base\n1 / 0"})
    assert rows_and_others(cli, "c", verdict="error")["c/ada/main.py"] == ("error", "")


@pytest.mark.parametrize(
    "reading",
    [
        "import sys\nsys.path.append('ib'.join(['l', '']))\nfrom rules import WINS",
        "import runpy\nWINS = runpy.run_path('lib/' + 'rules.py')['WINS']",
        "WINS = 'True' in open('lib/rules.py').read()",
    ],
)
def test_an_edit_of_anything_that_was_read_is_noticed(cli, reading):
    text = f"{reading}\n" + lcr("WINS and node.elect()")
    put(cli, {"a.py": text, "lib/rules.py": "WINS = False"})
    assert [grade(cli, "a.py")["a.py"]["reused"] for _ in range(2)] == [False, True]
    put(cli, {"lib/rules.py": "WINS = True"})
    assert grade(cli, "a.py", verdict="violated")["a.py"]["kind"] == "two-leaders"


def test_a_module_that_appears_is_noticed(cli):
    put(cli, {"a.py": "try: from rules import WINS\nexcept ImportError: WINS = 0\n"})
    put(cli, {"a.py": (cli.folder / "a.py").read_text() + lcr("WINS and node.elect()")})
    grade(cli, "a.py")
    put(cli, {"rules.py": "WINS = 1"})
    grade(cli, "a.py", verdict="violated")


def test_the_files_that_the_compiler_has_read_count(cli):
    (cli.folder / "c").mkdir()
    cli.report("new", "c/a.cpp")
    text = "#define TEXT(x) #x\n#include TEXT(part.cpp)\n" + (cli.folder / "c/a.cpp").read_text()
    put(cli, {"c/a.cpp": text})
    assert grade(cli, "c", verdict="inconclusive")["c/a.cpp"]["kind"] == "machine"
    put(cli, {"c/part.cpp": "int part();"})
    assert rows_and_others(cli, "c", verdict="holds") == {"c/a.cpp": ("holds", "c/part.cpp")}
    assert grade(cli, "c")["c/a.cpp"]["reused"]
    put(cli, {"c/part.cpp": "#include <gone.h>"})
    assert not grade(cli, "c/a.cpp", verdict="inconclusive")["c/a.cpp"]["reused"]


def test_a_missing_package_is_not_the_students_mistake(cli):
    put(cli, {"a.py": "import rings_extra\n" + lcr(), "b.py": "import os.nothing"})
    cli.environment["PYTHONPATH"] = str(cli.folder / "site-packages")
    rows = grade(cli, "a.py", "b.py", verdict="error")
    assert (rows["a.py"]["stopped_by"], rows["b.py"]["kind"]) == ("machine", "exception")
    assert "rings_extra" in rows["a.py"]["message"] and "no mistake of" in page(cli, rows["a.py"])
    put(cli, {"site-packages/rings_extra/__init__.py": ""})
    grade(cli, "a.py")


def with_room_for(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def test_a_full_disk_is_not_the_students_mistake(cli):
    cli.report("new", "a.cpp")
    cli.write("a.cpp", (cli.folder / "a.cpp").read_text() + "// In no cache yet.")
    flags = ["a.cpp", "lcr", "--winner", "smallest", *QUICK]
    # That is room for a trace, but not for compiling, nor for the page of a counterexample.
    full = cli.report("grade", *flags, verdict="inconclusive", **with_room_for(30_000))
    assert [row["kind"] for row in full["submissions"]] == ["machine", "machine"]
    assert "<iframe" in page(cli, grade(cli, *flags[1:], verdict="violated")["lcr"])


def test_a_late_file_joins_the_other_rows(cli):
    put(cli, {"zoë.py": BROKEN, "late.txt": ""})
    grade(cli, "zoë.py", "lcr", verdict="error")
    assert (cli.folder / "out" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbffile,")
    before = table(cli)
    put(cli, {"out/grades.csv": "my marks"})
    assert list(grade(cli, "late.txt", verdict="error")) == ["late.txt"]
    assert table(cli)[:2] == before and len(table(cli)) == 3
    put(cli, {"zoë.py": lcr()})
    grade(cli, "./zoë.py")
    assert [row["verdict"] for row in table(cli)] == ["holds", "holds", "error"]


@pytest.mark.parametrize("separator", [None, ",", ";", "\t"])
def test_a_released_folder_keeps_its_rows_and_pages(cli, separator):
    folder = shutil.copytree(Path(__file__).parent / "released_feedback", cli.folder / "out")
    pages = {file: file.read_bytes() for file in folder.glob("*.html")}
    before = table(cli)
    if separator:
        with open(folder / "grades.csv", "w", newline="", encoding="utf-8-sig") as file:
            marked = csv.DictWriter(file, ["mark", *before[0]], "5", delimiter=separator)
            marked.writeheader()
            marked.writerows(before)
    report = cli.report("grade", *QUICK, "hs")
    assert len(report["kept"]) == (1 if separator else 0) and len(before) == len(pages) == 4
    assert table(cli)[:4] == [{**row, "other_files": ""} for row in before]
    assert all(file.read_bytes() == text for file, text in pages.items())
    assert cli.report("grade", *QUICK, "lcr")["kept"] == [] and len(table(cli)) == 5


def test_a_large_class_is_scanned_in_linear_time(cli):
    put(cli, {f"c/{student}/main.py": lcr() for student in range(4000)})
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    rows = grade(cli, "c", "--time-limit", 0.01, verdict="inconclusive")
    assert len(rows) == len(table(cli)) == 4000
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < 6


def test_odd_and_equal_names_stay_apart_and_stay_text(cli):
    names = ["a/m.txt", "b/m.txt", "a-m.txt", "a_m.txt", "a m.txt", "=1+1.txt", '<b>&",.txt']
    names += ["two\nlines.txt", "é" * 120 + ".txt", "-o.txt"]
    put(cli, dict.fromkeys(names, ""))
    report = json.loads(cli.run("grade", *QUICK, "--json", "--", *names).stdout)
    rows = {row["file"]: row for row in report["submissions"]}
    assert len({row["page"] for row in rows.values()}) == len(names) == len(table(cli))
    assert [row["file"] for row in table(cli)][5:7] == ["'=1+1.txt", '<b>&",.txt']
    assert "<b>&" not in page(cli, rows['<b>&",.txt'])


def test_a_name_that_is_not_utf_8_reaches_the_checks(cli):
    [name] = put(cli, {os.fsdecode(b"caf\xe9.py"): lcr()})
    assert cli.run("grade", *QUICK, name).returncode == 0


def test_a_students_text_stays_text_in_the_page(cli):
    put(cli, {"a.py": lcr("raise ValueError('\"></iframe></pre><script>')")})
    text = page(cli, grade(cli, "a.py", verdict="error")["a.py"])
    assert "<script" not in text and text.count("</iframe>") == 1


def test_only_what_has_changed_is_done_again(cli):
    def redone(*flags):
        rows = grade(cli, "a.py", "b.py", "c.cpp", "--task", "task.py", *flags, verdict="error")
        return [name for name, row in rows.items() if not row["reused"]]

    log = "open('log', 'a').write('x')\n"
    files = {"a.py": log + "import lib.one", "b.py": log, "lib/one.py": "import two", "two.py": ""}
    put(cli, {**files, "c.cpp": '#include "x/c.hpp"', "x/c.hpp": "#error", "task.py": "inputs=[0]"})
    everything = ["a.py", "b.py", "c.cpp"]
    assert redone() == everything
    first = table(cli)
    assert redone() == [] and (cli.folder / "log").read_text() == "xx" and table(cli) == first
    put(cli, {"two.py": "# edited", "x/c.hpp": "#error again"})
    assert redone() == ["a.py", "c.cpp"]
    (cli.folder / "out" / "b.py.html").unlink()
    assert redone() == ["b.py"]
    put(cli, {"task.py": "inputs = [1]"})
    assert redone() == everything
    assert redone("--seed", 2) == everything


def test_an_interrupted_run_keeps_what_it_has_done(cli):
    waits = "import os, time\nopen('begun', 'w')\nwhile os.path.exists('wait'): time.sleep(0.01)"
    put(cli, {"slow.py": waits, "wait": ""})
    with cli.start("grade", *QUICK, "lcr", "slow.py", "--threads", 1) as process:
        while not (cli.folder / "begun").exists() and process.poll() is None:
            time.sleep(0.01)
        assert "another `grade`" in cli.error("grade", *QUICK, "hs")["message"]
        process.send_signal(signal.SIGINT)
        assert process.wait() == -signal.SIGINT
    (cli.folder / "wait").unlink()
    rows = grade(cli, "lcr", "slow.py", verdict="error")
    assert rows["lcr"]["reused"] and rows["slow.py"]["kind"] == "compile"


def test_what_it_did_not_write_is_kept(cli):
    put(cli, {"out/lcr.html": "mine", "out/notes.txt": "notes"})
    grade(cli, "lcr")
    marked = (cli.folder / "out" / "grades.csv").read_text() + "well done\n"
    put(cli, {"out/grades.csv": marked})
    assert list(grade(cli, "lcr", "out/lcr.html")) == ["lcr"]
    texts = {file.name: file.read_text() for file in (cli.folder / "out").glob("[!.]*")}
    assert (texts["lcr.kept-1.html"], texts["grades.kept-1.csv"]) == ("mine", marked)
    assert texts["notes.txt"] == "notes" and len(texts) == 5


def test_a_task_takes_the_place_of_the_election(cli):
    examples = cli.root / "docs" / "examples"
    flags = [examples / "and.py", "--forbid", "id", "--task"]
    grade(cli, *flags, examples / "tasks" / "and.py")
    (row,) = grade(cli, *flags, examples / "tasks" / "xor.py", verdict="violated").values()
    assert row["kind"] == "at-end" and "xor.py" in page(cli, row)


@pytest.mark.parametrize(
    "arguments, kind",
    [
        ("lcr --forbid size --winner smallest", "wrong-winner"),
        ("hs --forbid left", "forbidden"),
        ("lcr --faults lose=1", "no-leader"),
        ("peterson --channels unordered --verify 2..4", "no-leader two-leaders"),
        ("lcr --unoriented", "no-leader two-leaders livelock"),
        ("lcr --max-messages n^2 --learn-min", "too-many-messages"),
        ("lcr --max-messages 9 --only too-many-messages", "too-many-messages"),
        ("lcr --max-messages 9 --only too-many-messages,livelock", "too-many-messages"),
    ],
)
def test_the_rules_reach_the_checks(cli, arguments, kind):
    (row,) = grade(cli, *arguments.split(), verdict="violated").values()
    assert row["kind"] in kind.split() and "error" not in (row["verify"], row["worst"])


@pytest.mark.parametrize(
    "flags, kind",
    [
        (["--task", "gone.py"], "file"),
        (["--only", "invariant"], "usage"),
        (["--max-messages", "n - 3"], "usage"),
        (["-o", "plain"], "file"),
        (["-o", ""], "usage"),
    ],
)
def test_the_graders_slip_is_reported_once(cli, flags, kind):
    cli.write("plain", "")
    report = cli.report("grade", *QUICK, "lcr", *flags, verdict="error")
    assert report["error"]["kind"] == kind and "submissions" not in report
