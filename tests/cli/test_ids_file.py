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
        ("id\n3\n", "id"),
    ],
)
def test_an_unclear_id_is_named(cli, text, named):
    assert f"'{named}'" in run(cli, text, verdict="error")["error"]["message"]
