"""usage: each_build.py SOURCE STEM [--case ARGUMENT]... [FLAG]...

Builds a program against the runtime in several ways, as STEM.BUILD.wasm, and runs it once for
each case. All builds must behave alike. Prints each run's output, then its status.
"""

import argparse
import sys
from pathlib import Path

from harness import paths, process, toolchain

RUNTIME = paths.BUILD / "lib" / "stackvm"
NEW_NODE = paths.BUILD / "node" / "bin" / "node"

ARCHIVES = {"legacy": "stackvm-rt", "exnref": "stackvm-rt-exnref"}
BUILDS = {
    "legacy": ("legacy", ["-O0"]),
    "legacy-lto": ("legacy", ["-O2", "-flto"]),
    "exnref": ("exnref", ["-O2"]),
    "exnref-lto": ("exnref", ["-O1", "-flto=thin"]),
}


def build(source, module, encoding, flags):
    """Compile and link. This is the only place that names a compiler."""
    is_c = source.suffix == ".c"
    language = [] if is_c else ["-std=c++20"]
    backend, linker = [], []
    if "-fno-exceptions" not in flags:
        backend = ["-wasm-enable-sjlj", f"-wasm-use-legacy-eh={str(encoding == 'legacy').lower()}"]
        # Under LTO the linker generates the code, and clang tells it none of this.
        linker = [*backend, "-exception-model=wasm"]
        if not is_c:
            language.append("-fwasm-exceptions")
            linker.append("-wasm-enable-eh")
    archives = (["stackvm-rt-atomics"] if "-matomics" in flags else []) + [ARCHIVES[encoding]]
    process.run(
        [
            *(toolchain.CLANG if is_c else toolchain.CLANGXX),
            *("-Wall", "-Wextra", "-Werror", "-Wno-unused-command-line-argument"),
            *language,
            *(word for option in backend for word in ("-mllvm", option)),
            *(f"-Wl,-mllvm,{option}" for option in linker),
            *("--no-wasm-opt", "-Wl,--fatal-warnings,--stack-first,-z,stack-size=1048576"),
            *("-isystem", RUNTIME / "include", "-nostartfiles"),
            *flags,
            source,
            *(RUNTIME / f"lib{archive}.a" for archive in archives),
            *("-o", module),
        ]
    )


def transcript(runner, module, case):
    result = process.attempt([*runner, module, case], timeout=60)
    # The runner's report of a trap has a backtrace, which differs between builds.
    errors, _, report = result.stderr.partition("run-wasi: ")
    if report and "trap: unreachable" not in report:
        errors += report
    return f"{result.stdout}{errors}{case}: {result.outcome}\n"


def main():
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("source", type=Path)
    parser.add_argument("stem")
    parser.add_argument("--case", action="append")
    args, flags = parser.parse_known_args()

    transcripts = {}
    for name, (encoding, level) in BUILDS.items():
        module = f"{args.stem}.{name}.wasm"
        build(args.source, module, encoding, [*level, *flags])
        runner = toolchain.runner_command()
        if encoding == "exnref":
            if not NEW_NODE.exists():
                print(f"{name}: linked but not run, for want of {NEW_NODE}", file=sys.stderr)
                continue
            runner = [NEW_NODE, *runner[1:]]
        cases = args.case or ["main"]
        transcripts[name] = "".join(transcript(runner, module, case) for case in cases)

    if len(set(transcripts.values())) != 1:
        details = "".join(f"--- {name}\n{text}" for name, text in transcripts.items())
        raise process.HarnessError(f"the builds behave differently:\n{details}")
    print(transcripts["legacy"], end="")
    return 0


if __name__ == "__main__":
    process.exit_with(main)
