"""Keeps the latest run's results as JSON, with the machine that they were measured on."""

import json
import os
import platform
import re
from dataclasses import asdict
from pathlib import Path

from bench.engine import NODE
from bench.inputs import FOLDER
from bench.results import Comparison, Figure, Quantity, Results, Scaling
from bench.sizes import WASM_OPT
from harness.paths import llvm_tool
from harness.process import HarnessError, run

RECORD = FOLDER / "results.json"


def _machine() -> dict[str, object]:
    cpus = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    model = re.search(r"^model name\s*: (.*)", cpus, re.MULTILINE)
    return {
        "cpu": model[1] if model else platform.machine(),
        "cores": len(os.sched_getaffinity(0)),
        "llvm": run([llvm_tool("llvm-config"), "--version"]).stdout.strip(),
        "node": run([NODE, "--version"]).stdout.strip(),
        "wasm_opt": run([WASM_OPT, "--version"]).stdout.split()[2] if WASM_OPT.exists() else None,
    }


def save(results: Results, runs: int) -> None:
    """Write the record. Its amounts are in seconds, bytes or instructions."""
    figures = [
        {**asdict(figure), "geometric_mean": figure.geometric_mean, "worst": figure.worst}
        for figure in results.figures
    ]
    document = {"machine": _machine(), "runs": runs, **asdict(results), "figures": figures}
    RECORD.write_text(json.dumps(document, indent=2) + "\n", encoding="utf-8")


def load() -> tuple[Results, str]:
    """Return the record's results, and a sentence that says how they were measured."""
    if not RECORD.exists():
        raise HarnessError(f"there is no {RECORD}; run scripts/bench first")
    document = json.loads(RECORD.read_bytes())
    figures = [
        Figure(
            entry["study"],
            entry["baseline"],
            entry["subject"],
            Quantity(entry["quantity"]),
            entry["level"],
            {name: Comparison(**amounts) for name, amounts in entry["programs"].items()},
        )
        for entry in document["figures"]
    ]
    scaling = [Scaling(**entry) for entry in document["scaling"]]
    origin = (
        "From `scripts/bench --runs {runs}` with LLVM {llvm}, Node {node} and `wasm-opt` "
        "{wasm_opt}, on {cores} cores of an otherwise idle\n{cpu}."
    ).format(runs=document["runs"], **document["machine"])
    return Results(figures, scaling, failures=document["failures"]), origin
