"""Proofs for every ring size, and how soon `prove` gives up."""

from harness import ROOT, ringbound, show


def show_proof(name: str) -> None:
    algorithm = ROOT / name if "/" in name else name
    ringbound("run", algorithm, "-n", 1, repeats=1)  # Compiles it.
    proof = ringbound("prove", algorithm)
    seconds = 3 if name.endswith(".py") else 1
    bound = proof.report["bound"]
    figure = f"{proof}, at most {bound['formula']} messages" if bound else proof
    show(f"`prove {name}`", figure, f"{seconds} s", proof.seconds <= seconds)


def bench_whole_elections() -> None:
    for name in "lcr", "lelann", "peterson", "dolev-klawe-rodeh", "franklin", "hs":
        show_proof(name)
    for stem in "src/plugin/starters/starter", "tests/algorithms/franklin", "tests/algorithms/hs":
        show_proof(f"{stem}.cpp")
        show_proof(f"{stem}.py")


def bench_giving_up() -> None:
    for name in "peterson-fibonacci", "itai-rodeh":
        attempt = ringbound("prove", name, exit_code=3)
        figure = f"{attempt}, checked up to n = {attempt.report['checked_up_to']}"
        show(f"`prove {name}` gives up", figure, "10 s", attempt.seconds <= 10)
