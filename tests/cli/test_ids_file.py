"""`--ids @FILE`, as people and their tools save such a file."""

import pytest


def run(cli, text, **options):
    (cli.folder / "ids").write_bytes(text.encode())
    return cli.report("run", "lcr", "--ids", "@ids", **options)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff3\r\n7\r\n\r\n1200\r\n",
        ' "3"; "7";\t"1200",',
        "[3, 7, 1200]",
        ",3,,\n,7,1200\n",
        "# a ring of 3, from 2024\n3\n7  # the middle one\r\n#9\n1200\n#",
        "3\t7\t1200\t\t\n",
        "3,\t\t7,\t\t1200",
        "3.0,7.00,1200.0",
        "3E+00 7.000000000000000000e+00 1.200e+03",
    ],
)
def test_each_form_gives_the_same_ring(cli, text):
    assert run(cli, text)["ids"] == [3, 7, 1200]


@pytest.mark.parametrize(
    "text, named",
    [
        ("3 1,000", "1,000"),
        ("3 1.000", "1.000"),
        ("3 1.5", "1.5"),
        ("3 1.23457E+15", "1.23457E+15"),
        ("3 10e-01", "10e-01"),
        ("3,,7", "3,,7"),
        ("3\t\t7", "3\t\t7"),
        ("3\n#N/A\n7", "#N/A"),
        ("3,#4,7", "#4,7"),
        ("id\n3\n", "id"),
    ],
)
def test_an_unclear_id_is_named(cli, text, named):
    assert f"'{named}'" in run(cli, text, verdict="error")["error"]["message"]


@pytest.mark.parametrize(
    "text",
    [
        "3\n8 20 5\n",
        "3\r\n8\r\n20\r\n5\r\n",
        "\ufeff\n3;;\n8;20;5",
        "3\n1 2 4",
        "3\n1\n2\n3",
        "1\n9",
        "# 9 nodes, or so\n3\n8 20 5\n",
    ],
)
def test_a_first_line_that_could_be_a_count_is_refused(cli, text):
    message = run(cli, text, verdict="error")["error"]["message"]
    assert "ambiguous" in message and "count" in message


@pytest.mark.parametrize("text", ["3 8 20 5", "3 8\n20 5", "[\n3,\n8,\n20,\n5\n]", "3\n1\n4\n2\n"])
def test_a_first_id_that_only_equals_the_count_is_an_id(cli, text):
    assert len(run(cli, text)["ids"]) == 4


@pytest.mark.parametrize("command", ["run", "verify"])
def test_the_size_settles_that_the_first_line_is_an_id(cli, command):
    ring = ["--ids", "@" + cli.write("ids", "3\n8 20 5\n")]
    assert cli.report(command, "lcr", *ring, "-n", 4)["ids"] == [3, 8, 20, 5]
    assert "ambiguous" in cli.error(command, "lcr", *ring, "-n", 3)["message"]
