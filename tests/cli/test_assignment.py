"""`grade --assignment`: points, mistakes in the file, downloads and Gradescope."""

import html
import io
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from test_grade import BROKEN, QUICK, lcr, put, table

EXAMPLE = Path(__file__).resolve().parents[2] / "docs" / "examples" / "assignment"
ANSWER = (EXAMPLE / "answer.py").read_text()
CHECK = '[[check]]\nname = "Correct"\npoints = 2.5\ncommand = "verify"\n'
SMALL = CHECK + "n = 2\n"


def graded(cli, *arguments, assignment=SMALL, verdict="holds"):
    put(cli, {"a.toml": assignment})
    return cli.report("grade", *arguments, "--assignment", "a.toml", verdict=verdict)["submissions"]


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_the_example_gives_each_answer_its_points(cli):
    silent = ANSWER.replace('node.send(RIGHT, kind="elected", id=node.id)', "pass")
    answers = {
        "model.py": (ANSWER, [4, 1, 2, 3]),
        "starter.py": ((EXAMPLE / "starter.py").read_text(), [4, 1, 0, 0]),
        "silent.py": (silent, [4, 1, 0, 3]),
        "smallest.py": (ANSWER.replace("> node.id", "< node.id"), [4, 0, 2, 3]),
        "reads_size.py": (ANSWER.replace("node.elect()", "node.size; node.elect()"), [0, 1, 2, 3]),
        "early.py": (ANSWER.replace("left.id == node.id", "left.id <= node.id"), [0, 0, 0, 0]),
        "broken.py": (BROKEN, [0, 0, 0, 0]),
    }
    put(cli, {f"class/{name}": text for name, (text, _) in answers.items()})
    flags = ["--assignment", EXAMPLE / "election.toml", "-o", "out"]
    report = cli.report("grade", "class", *flags, verdict="violated", timeout=600)
    rows = {Path(row["file"]).name: row for row in report["submissions"]}
    for name, (_, points) in answers.items():
        assert [check["points"] for check in rows[name]["checks"]] == points, name
        assert rows[name]["points"] == sum(points) and not rows[name]["needs_review"]
    line = next(line for line in table(cli) if line["file"] == "class/silent.py")
    assert (line["points"], line["3_everyone_learns_the_leader"]) == ("8", "0")
    page = html.unescape((cli.folder / rows["silent.py"]["page"]).read_text())
    assert "8 of 10 points" in page and "<iframe" in page
    assert page.index("Everyone learns the leader") < page.index("One leader on small rings")
    # A second leader needs a step in which it is elected.
    example = rows["early.py"]["checks"][0]["counterexample"]
    assert len(example["steps"]) == example["events"] and len(example["ids"]) <= 5
    assert rows["starter.py"]["checks"][3]["counterexample"]["truncated"]
    again = cli.report("grade", "class", *flags, verdict="violated")["submissions"]
    assert again == [{**row, "reused": True} for row in report["submissions"]]


def test_a_student_sees_the_counterexample_and_nothing_is_written(cli):
    put(cli, {"a.toml": SMALL, "mine.py": lcr("node.elect()")})
    result = cli.run("grade", "mine.py", "--assignment", "a.toml")
    assert "is elected" in result.stdout and ".trace" not in result.stdout
    assert result.stdout.endswith("violated: 0 of 2.5 points\n")
    assert sorted(path.name for path in cli.folder.iterdir()) == ["a.toml", "mine.py"]


@pytest.mark.parametrize(
    "text, line, words",
    [
        ('title = "open\n', 1, "not TOML"),
        ('titel = "a"\n' + SMALL, 1, "`titel`"),
        ('title = "a"\n', 1, "[[check]]"),
        ('\nstarter = "gone.py"\n' + SMALL, 2, "gone.py"),
        (SMALL + SMALL, 7, "'Correct'"),
        (SMALL.replace("2.5", "-1"), 3, "`points`"),
        (SMALL.replace("2.5", "nan"), 3, "`points`"),
        (SMALL.replace("points", "marks"), 1, "`points`"),
        (SMALL.replace("verify", "play"), 4, "`command`"),
        (CHECK, 1, "-n"),
        (CHECK + 'n = "6..2"', 5, "-n"),
        (CHECK + "n = 200", 5, "up to n = 32"),
        (SMALL + "chanels = 1\nunoriented = true", 6, "`chanels`"),
        (SMALL + 'unoriented = true\nforbid = ["sise"]', 7, "sise"),
        (SMALL + 'max_messages = "n - 3"', 6, "n - 3"),
        (SMALL + 'only = "invariant"', 6, "--task"),
        (SMALL + 'trace = "t.json"', 6, "`trace`"),
        (SMALL + 'shard = "1/2"', 6, "`shard`"),
        (SMALL + "depth = 2027-01-01", 6, "date"),
        (SMALL + 'task = "gone.py"', 6, "gone.py"),
        (SMALL + 'task = "broken.py"', 6, "broken.py:1"),
        (SMALL.replace("verify", "sweep") + "within = 0", 6, "--within"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_mistake_is_found_first_and_has_its_line(cli, text, line, words):
    put(cli, {"a.toml": text, "broken.py": BROKEN, "mine.py": "open('ran', 'w')"})
    message = cli.error("grade", "mine.py", "--assignment", "a.toml", "-o", "out")["message"]
    assert message.startswith(f"a.toml:{line}: ") and words in message
    assert not (cli.folder / "ran").exists() and not (cli.folder / "out").exists()


def test_paths_are_relative_to_the_assignment_and_an_edit_counts(cli):
    text = "\ufeff" + (CHECK + 'task = "t.py"\nids = "@ids"').replace("\n", "\r\n")
    put(cli, {"x/a.toml": text, "x/ids": "1 2", "x/t.py": "def at_end(r): return len(r) == 2"})
    assert cli.report("assignment", "x/a.toml")["files"] == ["x/ids", "x/t.py"]
    arguments = ["grade", "lcr", "--assignment", "x/a.toml", "-o", "out"]
    assert cli.report(*arguments)["submissions"][0]["points"] == 2.5
    put(cli, {"x/ids": "1 2 3"})
    assert cli.report(*arguments, verdict="violated")["submissions"][0]["points"] == 0


@pytest.mark.parametrize("flags", ["--forbid size", "-n 8", "--seed 2"])
def test_a_rule_beside_an_assignment_is_refused(cli, flags):
    put(cli, {"a.toml": SMALL})
    assert cli.error("grade", "lcr", "--assignment", "a.toml", *flags.split())["kind"] == "usage"


def test_an_unfinished_check_earns_nothing_and_is_marked(cli):
    slow = '[[check]]\nname = "Few"\npoints = 1\ncommand = "worst"\nn = 99999\ntime_limit = 0.2'
    flags = ["--gradescope", "results.json"]
    [row] = graded(cli, "hs", *flags, assignment=SMALL + slow, verdict="inconclusive")
    assert row["points"] == 2.5 and row["needs_review"]
    assert [check["needs_review"] for check in row["checks"]] == [False, True]
    assert "instructor" in cli.read_json("results.json")["tests"][1]["output"]


WITH_HELPER = {"main.py": "import helper\n" + lcr(), "helper.py": "", "report.pdf": ""}
MOODLE = {
    **{f"Zoë Ng_11_assignsubmission_file/{name}": text for name, text in WITH_HELPER.items()},
    "Zoë Ng_11_assignsubmission_onlinetext/onlinetext.html": "",
    "Zoë Ng_12_assignsubmission_file_/work.zip": zipped({"w/mine.py": lcr("node.elect()")}),
    "Bo_13_assignsubmission_onlinetext/onlinetext.html": "",
    "Cy_14_assignsubmission_file/work.zip": "damaged",
}
FLAT_MOODLE = {
    **{f"Zoë Ng_11_assignsubmission_file_{name}": text for name, text in WITH_HELPER.items()},
    "Zoë Ng_12_assignsubmission_file_mine.py": lcr("node.elect()"),
    "Bo_13_assignsubmission_onlinetext_onlinetext.html": "",
    "Cy_14_assignsubmission_file_work.zip": "damaged",
}
CANVAS = {
    "ngzoë_11_901_main-1.py": WITH_HELPER["main.py"],
    "ngzoë_11_902_helper-1.py": "",
    "ngzoë_LATE_12_903_work.zip": zipped(
        {"mine.py": lcr("node.elect()"), "__MACOSX/._mine.py": ""}
    ),
    "bo_13_text.html": "",
    "cy_14_904_work.zip": "damaged",
}


@pytest.mark.parametrize("files", [MOODLE, FLAT_MOODLE, CANVAS], ids=["moodle", "flat", "canvas"])
@pytest.mark.parametrize("argument", ["class.zip", "class"])
def test_a_download_has_one_row_for_each_student(cli, files, argument):
    (cli.folder / "class.zip").write_bytes(zipped(files))
    shutil.unpack_archive(cli.folder / "class.zip", cli.folder / "class")
    rows = graded(cli, argument, "-o", "out", verdict="violated")
    by_id = {row["student_id"]: row for row in rows}
    assert len(rows) == len(table(cli)) == 4
    assert {key: (row["verdict"], row["points"]) for key, row in by_id.items()} == {
        "11": ("holds", 2.5),
        "12": ("violated", 0),
        "13": ("error", 0),
        "14": ("error", 0),
    }
    assert "zoë" in by_id["11"]["student"].lower() and by_id["12"]["late"] == (files is CANVAS)
    assert "not a zip" in by_id["14"]["message"] and not by_id["11"]["needs_review"]
    named = [name for row in rows for name in [row["file"], *row["other_files"]]]
    assert all(any(name.startswith(f"{argument}/{file}") for name in named) for file in files)


def test_of_several_algorithms_the_best_counts_and_is_marked(cli):
    put(cli, {"c/ada_1_5_a.py": lcr("node.elect()"), "c/ada_1_6_b.py": lcr()})
    [row] = graded(cli, "c", "-o", "out")
    assert (row["file"], row["points"], row["needs_review"]) == ("c/ada_1_6_b.py", 2.5, True)
    put(cli, {"late/ada_LATE_1_7_c.py": lcr()})
    graded(cli, "late", "-o", "out")
    assert [line["late"] for line in table(cli)] == ["true"]


def test_names_that_only_look_like_those_of_canvas_stay_apart(cli):
    put(cli, {"c/hw_2027_1_ada.py": BROKEN, "c/hw_2027_1_ben.py": BROKEN})
    assert len(graded(cli, "c", verdict="error")) == 2


def test_a_zip_is_graded_without_an_assignment_too(cli):
    inner = zipped({"main.py": lcr("1 / 0")})
    (cli.folder / "c.zip").write_bytes(zipped({"c/ada.zip": inner, "c/ben/notes.txt": ""}))
    cli.report("grade", "c.zip", *QUICK, verdict="error")
    ada, ben = table(cli)
    assert " c.zip/c/ada.zip/main.py:5: ZeroDivisionError" in ada["message"]
    assert (ben["file"], ben["kind"]) == ("c.zip/c/ben", "file")


@pytest.mark.parametrize(
    "files, cause",
    [
        ({"../../../../escaped.py": ""}, "leads out"),
        ({"..\\escaped.py": ""}, "leads out"),
        ({"FOLDER/escaped.py": ""}, "leads out"),
        ({"a.py": "", "./a.py": ""}, "two files"),
        ({"1.zip": zipped({"2.zip": zipped({"3.zip": zipped({"a.py": ""})})})}, "too deep"),
    ],
)
def test_an_unsafe_archive_is_refused(cli, files, cause):
    files = {name.replace("FOLDER", str(cli.folder)): data for name, data in files.items()}
    (cli.folder / "a.zip").write_bytes(zipped(files))
    [row] = graded(cli, "a.zip", "-o", "out", verdict="error")
    assert cause in row["message"] and not list(cli.folder.rglob("escaped.py"))


def test_an_archive_that_is_too_large_spoils_only_its_row(cli):
    data = bytearray(zipped({"big.py": "x"}))
    size_at = data.index(b"PK\x01\x02") + 24
    data[size_at : size_at + 4] = (1 << 30).to_bytes(4, "little")
    (cli.folder / "c.zip").write_bytes(zipped({"ada_1_5_a.zip": bytes(data), "bo_2_6_a.py": lcr()}))
    ada, bo = graded(cli, "c.zip", verdict="error")
    assert "too large" in ada["message"] and bo["points"] == 2.5


@pytest.mark.parametrize(
    "files, score",
    [({"mine.py": lcr("node.elect()"), "a.pdf": ""}, 0), ({}, 0), (WITH_HELPER, 2.5)],
)
def test_the_example_autograder_writes_its_results(cli, files, score):
    put(cli, {"source/election.toml": SMALL, **{f"submission/{x}": y for x, y in files.items()}})
    for folder in ("submission", "results", "venv/bin"):
        (cli.folder / folder).mkdir(parents=True, exist_ok=True)
    (cli.folder / "venv/bin/ringbound").symlink_to(cli.program)
    subprocess.run(EXAMPLE / "run_autograder", cwd=cli.folder, env=cli.environment, check=True)
    results = json.loads((cli.folder / "results/results.json").read_text())
    [test] = results["tests"]
    assert (results["score"], test["score"], test["max_score"]) == (score, score, 2.5)
    assert (test["name"], test["status"]) == ("Correct", "passed" if score else "failed")
    assert ("two-leaders" in test["output"]) == ("mine.py" in files)


def test_gradescope_is_for_one_student(cli):
    put(cli, {"a.toml": SMALL})
    error = cli.error("grade", "lcr", "hs", "--assignment", "a.toml", "--gradescope", "r.json")
    assert "one student" in error["message"] and not (cli.folder / "r.json").exists()
