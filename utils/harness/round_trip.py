"""Stop after each machine pass, resume from the MIR file, and expect the same object."""

import filecmp
from collections import Counter

from harness.case import Case, for_each_level
from harness.process import HarnessError, exit_with, run, shell_line
from harness.toolchain import STACKVM

STAGES = ("irtranslator", "legalizer", "regbankselect", "instruction-select")


def stopping_points(debug_output: str) -> list[str]:
    """Read -debug-pass=Arguments, and return each pass as -stop-after names it."""
    names = [
        word.removeprefix("-")
        for line in debug_output.splitlines()
        if line.startswith("Pass Arguments:")
        for word in line.split()
    ]
    if missing := [stage for stage in STAGES if stage not in names]:
        raise HarnessError(f"the pipeline lacks {', '.join(missing)}:\n{debug_output}")

    points = []
    earlier_runs: Counter[str] = Counter()
    for name in names:
        # The printer ends the pipeline: there is no MIR after it.
        ours = name.startswith("stackvm-") and not name.endswith("asm-printer")
        if name in STAGES or (ours and earlier_runs[STAGES[0]]):
            points.append(f"{name},{earlier_runs[name]}" if earlier_runs[name] else name)
        earlier_runs[name] += 1
    return points


def round_trip(case: Case) -> None:
    """Raise HarnessError if any interrupted compile differs from the direct one."""
    direct = STACKVM.compile(case.ir, case.folder / "direct.o", case.level, case.flags)
    list_passes = [*case.flags, "-debug-pass=Arguments"]
    listing = run(STACKVM.command(case.ir, case.folder / "listed.o", case.level, list_passes))
    for point in stopping_points(listing.stderr):
        mir = case.folder / f"{point}.mir"
        resumed = case.folder / f"{point}.o"
        stop = STACKVM.command(case.ir, mir, case.level, [*case.flags, f"-stop-after={point}"])
        resume = STACKVM.command(mir, resumed, case.level, [*case.flags, f"-start-after={point}"])
        run(stop)
        run(resume)
        if not filecmp.cmp(direct, resumed, shallow=False):
            raise HarnessError(
                f"resuming after {point} gives an object that differs from {direct}\n"
                f"{shell_line(stop)}\n{shell_line(resume)}"
            )


if __name__ == "__main__":
    exit_with(lambda: for_each_level(__doc__, round_trip))
