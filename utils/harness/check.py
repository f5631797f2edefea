"""Compile a program with StackVM at -O0 and -O2, run it, and expect 0."""

from harness.case import Case, for_each_level
from harness.engine import node_for
from harness.process import exit_with, run
from harness.toolchain import STACKVM, link_program

RUN_SECONDS = 60


def check(case: Case) -> None:
    """Raise HarnessError unless the program's `main` or `check` returns 0."""
    obj = STACKVM.compile(case.ir, case.folder / "program.o", case.level, case.flags)
    program = link_program(obj, case.folder / "program.wasm", case.flags)
    print(run(program.command(node=node_for(case.flags)), RUN_SECONDS).stdout, end="")


if __name__ == "__main__":
    exit_with(lambda: for_each_level(__doc__, check))
