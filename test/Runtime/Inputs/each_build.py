"""usage: each_build.py SOURCE STEM [--case ARGUMENT]... [FLAG]...

Builds a program with StackVM and its libraries in two ways, as STEM.BUILD.wasm, and runs it once
for each case. Both builds must behave alike. Prints each run's output, then its status.
"""

import argparse
import re
import sys
from pathlib import Path

from harness import engine, objects, paths, process, toolchain

EXCEPTIONS = ["-exception-model=wasm", "-wasm-enable-eh", "-wasm-enable-sjlj"]
LEGACY, EXNREF = EXCEPTIONS, [*EXCEPTIONS, "-wasm-use-legacy-eh=false"]
QUIET = "-Wno-unused-command-line-argument"


def to_bitcode(source, stem, flags):
    """Run the front end, which takes most of the time, once. It does not optimise."""
    if source.suffix == ".c":
        language = ["-mexception-handling"]
    else:
        language = ["-std=c++20"] + ([] if "-fno-exceptions" in flags else ["-fwasm-exceptions"])
    flags = [
        *("-Wall", "-Wextra", "-Werror", QUIET, "-Xclang", "-disable-llvm-passes"),
        *(*language, *flags),
    ]
    return toolchain.to_ir(source, Path(f"{stem}.bc"), "O2", flags)


def link(code, module, flags):
    process.run([*toolchain.LINK, QUIET, "-Wl,-z,stack-size=1048576", *flags, code, "-o", module])


def build_with_llc(bitcode, module, backend, flags):
    obj = module.with_suffix(".o")
    toolchain.STACKVM.compile(bitcode, obj, "O0", [toolchain.VERIFY, *backend])
    link(obj, module, flags)


def build_with_lto(bitcode, module, backend, flags):
    # Under this name clang passes bitcode to the linker, and does not compile it.
    obj = module.with_suffix(".o")
    obj.write_bytes(bitcode.read_bytes())
    link(obj, module, [*flags, "-flto", "-mllvm", toolchain.VERIFY])
    objects.require_stackvm(module)


BUILDS = {"legacy": (build_with_lto, LEGACY), "exnref": (build_with_llc, EXNREF)}


def transcript(runner, module, case):
    result = process.attempt([*runner, module, case], timeout=60)
    # The runner's report of a trap has a backtrace, which differs between builds.
    errors, _, report = result.stderr.partition("run-wasi: ")
    if not re.search("trap: (abort|unreachable|uncaught exception)", report):
        errors += report
    return f"{result.stdout}{errors}{case}: {result.outcome}\n"


def main():
    parser = argparse.ArgumentParser(usage=__doc__, allow_abbrev=False)
    parser.add_argument("source", type=Path)
    parser.add_argument("stem")
    parser.add_argument("--case", action="append")
    args, flags = parser.parse_known_args()

    transcripts = {}
    bitcode = to_bitcode(args.source, args.stem, flags)
    for name, (build, backend) in BUILDS.items():
        module = Path(f"{args.stem}.{name}.wasm")
        build(bitcode, module, backend, flags)
        if backend is EXNREF and not paths.RECENT_NODE.exists():
            print(f"{name}: linked but not run, for want of {paths.RECENT_NODE}", file=sys.stderr)
            continue
        runner = toolchain.runner_command(node=engine.node_for(backend))
        cases = args.case or ["main"]
        transcripts[name] = "".join(transcript(runner, module, case) for case in cases)

    if len(set(transcripts.values())) != 1:
        details = "".join(f"--- {name}\n{text}" for name, text in transcripts.items())
        raise process.HarnessError(f"the builds behave differently:\n{details}")
    print(transcripts["legacy"], end="")
    return 0


if __name__ == "__main__":
    process.exit_with(main)
