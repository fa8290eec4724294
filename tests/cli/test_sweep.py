"""`sweep` from the outside: its rows, its files, and faulty algorithms among sound ones."""

import csv
import math
from xml.etree import ElementTree

import pytest
import worst_cases as known

SVG = "{http://www.w3.org/2000/svg}"

LCR = """
from ringbound import RIGHT, Algorithm

class Lcr(Algorithm):
    def start(self, node):
        node.send(RIGHT, id=node.id)

    def receive(self, node, port, message):
        if message.id == node.id:
            {win}
        elif message.id > node.id:
            node.send(RIGHT, id=message.id)
"""


def rows_of(report, name):
    return [row for row in report["rows"] if row["algorithm"] == name]


def read_csv(cli, name):
    with open(cli.folder / name, newline="") as file:
        return list(csv.DictReader(file))


def test_rows_against_the_known_worst_cases(cli):
    report = cli.report("sweep", "lcr", "peterson", "-n", "4..16,100", "--csv", "rows.csv")
    lcr, peterson = rows_of(report, "lcr"), rows_of(report, "peterson")
    assert [row["n"] for row in lcr] == [4, 8, 16, 100]
    assert [row["proof_bound"] for row in lcr] == [3, 8, 20, 199]
    assert [row["sent"] for row in lcr] == [10, 36, 136, 5050]
    assert [row["sent"] for row in peterson[:3]] == [20, 56, 144]
    for row, line in zip(report["rows"], read_csv(cli, "rows.csv"), strict=True):
        assert row["sent"] > row["forced"] >= row["bound"]
        assert row["ratio"] == pytest.approx(row["sent"] / (row["n"] * math.log2(row["n"])))
        assert all(line[key] == str(row[key]) for key in row if key != "ratio")


def test_settings_reach_every_row(cli):
    report = cli.report("sweep", "lcr", "-n", "5,6", "--learn-min", "--winner", "smallest")
    assert [row["sent"] for row in report["rows"]] == [15 + 10, 21 + 12]


def test_in_rounds(cli):
    report = cli.report("sweep", "hs", "time-slice", "--sync", "-n", "4,12,128")
    assert [row["bound"] for row in rows_of(report, "hs")] == [4, 16, 288]
    assert [(row["proof_bound"], row["bound"], row["sent"]) for row in report["rows"][3:]] == [
        (4, None, 4),
        (16, None, 12),
        (288, None, 128),
    ]


def test_within_allows_exactly_so_many(cli):
    # LCR sends 36 = 1.5 * 8 * 3 on a ring of 8.
    report = cli.report("sweep", "lcr", "-n", "1,8,9", "--within", 1.5, verdict="violated")
    assert [row["verdict"] for row in report["rows"]] == ["holds", "holds", "violated"]
    assert report["rows"][2]["sent"] == 45
    assert report["violation"]["kind"] == "too-many-messages"


def test_within_never_passes_what_a_plain_run_fails(cli):
    downhill = known.FILES / "downhill.py"
    report = cli.report("sweep", downhill, "-n", 40, "--within", 2, verdict="violated")
    pairs = ",".join(f"{high - 1},{high}" for high in range(40, 0, -2))
    assert report["rows"][0]["sent"] >= cli.report("run", downhill, "--ids", pairs)["sent"]
    # The synchronous adversary's symmetric ring is cheap for LCR, and the decreasing one is not.
    in_rounds = cli.report("sweep", "lcr", "--sync", "-n", 64, "--within", 3, verdict="violated")
    assert in_rounds["rows"][0]["sent"] == known.lcr(64)


def test_the_growth_that_fits(cli):
    names = ["lcr", "peterson", "franklin"]
    lcr, peterson, franklin = (
        entry["worst"] for entry in cli.report("sweep", *names, "-n", "4..512")["growth"]
    )
    assert (lcr["law"], lcr["constant"]) == ("n^2", pytest.approx(0.5))
    for growth in peterson, franklin:
        assert (growth["law"], growth["constant"]) == ("n lg n", pytest.approx(2))
    # About n^2 messages, each of about n ids.
    bits = cli.report("sweep", "full-information", "--sync", "--cost", "bits", "-n", "4..16")
    assert bits["growth"][0]["worst"]["law"] == "n^e"
    assert 2.5 < bits["growth"][0]["worst"]["exponent"] < 3.7
    assert "grows like 1.00 n\n" in cli.run("sweep", "time-slice", "--sync", "-n", "4..16").stdout
    assert cli.report("sweep", "lcr", "-n", "4,8")["growth"][0]["worst"] is None


def test_time_is_linear(cli):
    arguments = ["lcr", "hs", "peterson", "-n", "8..256", "--cost", "time", "--csv", "rows.csv"]
    report = cli.report("sweep", *arguments)
    assert [entry["worst"]["law"] for entry in report["growth"]] == ["n", "n", "n"]
    assert all(row["cost"] == row["n"] for row in rows_of(report, "lcr"))
    assert read_csv(cli, "rows.csv")[0]["cost"] == "8"


def test_the_average_beside_the_worst(cli):
    report = cli.report("sweep", "lcr", "-n", "16..256", "--trials", 200, "--plot", "plot.svg")
    for row in report["rows"]:
        harmonic = sum(1 / k for k in range(1, row["n"] + 1))
        assert abs(row["mean"] - row["n"] * harmonic) < 2 * row["mean_error"]
    assert report["growth"][0]["average"]["law"] == "n lg n"
    assert "lcr, average" in (cli.folder / "plot.svg").read_text()


def law_at(growth, n):
    laws = {"n": n, "n lg n": n * math.log2(n), "n^2": n * n, "n^e": n ** growth["exponent"]}
    return growth["constant"] * laws[growth["law"]]


def test_the_laws_agree_with_their_rows_and_keep_the_worst_above_the_average(cli):
    names = ["hs", "randomized-lcr", "itai-rodeh"]
    report = cli.report("sweep", *names, "-n", "4..64", "--trials", 20)
    for name, growth in zip(names, report["growth"], strict=True):
        last = rows_of(report, name)[-1]
        assert law_at(growth["worst"], 64) == pytest.approx(last["sent"])
        assert law_at(growth["average"], 64) == pytest.approx(last["mean"])
        for n in 64, 2**20, 2**100:
            assert law_at(growth["worst"], n) >= law_at(growth["average"], n)


def test_a_trial_that_costs_more_than_the_search_found_counts(cli):
    rare = "[node.send(RIGHT, id=node.id) for _ in range(50 * (node.coin(3000) == 0))]"
    text = LCR.format(win="node.elect()")
    cli.write("rare.py", text.replace("id=node.id)\n", f"id=node.id)\n        {rare}\n", 1))
    [row] = cli.report("sweep", "rare.py", "-n", 2, "--trials", 6000)["rows"]
    assert row["sent"] >= 53


def test_the_average_is_over_the_ids_of_the_worst_case(cli):
    # Each ring costs the same, and that is more for larger ids.
    both = "node.elect(); [node.send(RIGHT, id=node.id) for _ in range(node.id.value)]"
    text = LCR.format(win=f"if not self.done: self.done = True; {both}")
    cli.write("a.py", text.replace("    def start", "    done = False\n    def start"))
    [row] = cli.report("sweep", "a.py", "-n", 2, "--trials", 5)["rows"]
    assert row["mean"] == row["sent"] > 3 + 2 * 2


def test_the_bound_is_drawn_only_where_it_applies(cli):
    for names, is_drawn in (["itai-rodeh"], False), (["itai-rodeh", "lcr"], True):
        cli.report("sweep", *names, "-n", "4,8", "--plot", "plot.svg")
        assert ("T(n)" in (cli.folder / "plot.svg").read_text()) == is_drawn


def test_the_plot_tells_many_algorithms_apart(cli):
    cli.report("sweep", *["lelann"] * 20, "-n", "2..32,3", "--plot", "plot.svg")
    lines = ElementTree.parse(cli.folder / "plot.svg").iter(SVG + "polyline")
    curves = [line for line in lines if len(line.get("points").split()) == 6]
    assert len({line.get("stroke") for line in curves}) == 21  # With the bound.


def test_a_faulty_algorithm_spoils_only_its_own_rows(cli):
    faults = {
        cli.write("syntax.py", LCR.format(win="node.elect(")): "compile",
        cli.write("raises.py", LCR.format(win="1 / 0")): "exception",
        cli.write("dies.py", LCR.format(win="import os; os.abort()")): "crash",
        cli.write("hangs.py", LCR.format(win="while True: pass")): "handler-limit",
        cli.write("mute.py", LCR.format(win="print('{')")): "no-leader",
        "missing.py": "file",
        "lrc": "usage",
    }
    names = [*faults, cli.write("sound.py", LCR.format(win="node.elect()")), "lcr"]
    report = cli.report("sweep", *names, "-n", "4,8", "--step-timeout", 0.5, verdict="violated")
    for name, kind in faults.items():
        causes = [row.get("error") or row["violation"] for row in rows_of(report, name)]
        assert [cause["kind"] for cause in causes] == [kind, kind]
    assert [row["sent"] for row in report["rows"][-4:]] == [10, 36, 10, 36]


def test_an_error_leaves_the_table_on_standard_output(cli):
    result = cli.run("sweep", "lrc", "lcr", "-n", 100)
    assert result.returncode == 2
    assert "5,050" in result.stdout
    assert cli.error("sweep", "lrc", "lcr", "-n", 4)["kind"] == "usage"


def test_a_slow_algorithm_gives_up_only_its_own_rows(cli):
    names = [cli.write("slow.py", LCR.format(win="import time; time.sleep(4)")), "hs"]
    report = cli.report("sweep", *names, "-n", "4,8", "--row-time-limit", 1, verdict="inconclusive")
    assert [row.get("stopped_by") for row in report["rows"]] == ["time", "time", None, None]


def test_names_stay_text(cli):
    names = ['=HYPERLINK("x","y").py', "</text><script>&\x1b[2J.py", "@a\nb.py", "-dash.py"]
    options = ["-n", 4, "--csv", "rows.csv", "--plot", "plot.svg"]
    result = cli.run("sweep", *options, "--", *names)
    assert "\x1b" not in result.stdout + result.stderr
    lines = read_csv(cli, "rows.csv")
    assert [line["algorithm"] for line in lines] == [
        "'" + names[0],
        "</text><script>&\\x1b[2J.py",
        "'@a\\x0ab.py",
        "'-dash.py",
    ]
    texts = [text.text for text in ElementTree.parse(cli.folder / "plot.svg").iter(SVG + "text")]
    assert "</text><script>&\\x1b[2J.py (error at n = 4)" in texts


def test_the_plot_shows_n_squared_apart_from_n_lg_n(cli):
    cli.report("sweep", "lcr", "franklin", "-n", "16..512", "--plot", "plot.svg")
    rises = []
    for line in ElementTree.parse(cli.folder / "plot.svg").iter(SVG + "polyline"):
        heights = [float(point.split(",")[1]) for point in line.get("points").split()]
        if len(heights) == 6:
            rises.append(heights[0] - heights[-1])
    lcr, franklin, bound = rises
    assert lcr > 100 and abs(franklin) < 20 and abs(bound) < 20


@pytest.mark.parametrize(
    "options, cause",
    [
        ([], "-n"),
        (["-n", "8..4"], "-n"),
        (["-n", 4, "--within", 0], "--within"),
        (["-n", 4, "--within", 3, "--cost", "time"], "--within"),
        (["-n", 4, "--set", "values"], "--set"),
        (["-n", 2**24, "--csv", "nowhere/rows.csv"], "nowhere/rows.csv"),
        (["-n", 4, "--csv", "same", "--plot", "same"], "same file"),
        (["-n", 4, "--csv", "mine.py"], "overwrite"),
    ],
)
def test_bad_input(cli, options, cause):
    report = cli.report("sweep", "lcr", *options, verdict="error")
    assert cause in report["error"]["message"] and "rows" not in report
