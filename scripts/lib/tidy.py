"""Run clang-tidy on C and C++ files in parallel, skipping those that passed unchanged.

Expects an up-to-date build. A header is checked through a source file that includes it.
"""

import hashlib
import json
import os
import shlex
import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bench.engine import COUNTER_SOURCE, counter_flags
from bench.programs import PROGRAMS
from harness.flags import flags_for
from harness.paths import BUILD, ROOT, llvm_tool
from harness.process import Command, attempt, exit_with
from harness.toolchain import CLANG

STAMPS = BUILD / "tidy"
# As the drivers and runtime/CMakeLists.txt define them.
EMULATIONS = ("SIGNAL", "PROCESS_CLOCKS", "MMAN", "GETPID", "PTHREAD")


@dataclass(frozen=True)
class Job:
    """A source file, clang-tidy's arguments for it, and the other files that matter."""

    source: Path
    arguments: Command
    inputs: Sequence[Path]

    @property
    def stamp(self) -> Path:
        """The file that holds the fingerprint of the last clean run."""
        return STAMPS / hashlib.sha256(bytes(self.source)).hexdigest()

    def fingerprint(self) -> str:
        """Return text that changes whenever clang-tidy's verdict could."""
        settings = [path for folder in self.source.parents for path in folder.glob(".clang-tidy")]
        files = [self.source, *self.inputs, *settings]
        return repr((self.arguments, [(path, path.stat().st_mtime_ns) for path in files]))


def built_objects() -> dict[Path, Path]:
    """Map each source that CMake compiles to its object."""
    objects = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        objects[Path(entry["file"])] = Path(entry["directory"], words[words.index("-o") + 1])
    return objects


def job_for(source: Path, objects: dict[Path, Path]) -> Job:
    """Work out how a source is compiled: by CMake, by the benchmark, or for WebAssembly."""
    if source in objects:
        # Ninja remakes the object whenever the command or an included header changes.
        return Job(source, ["-p", BUILD], [obj for obj in [objects[source]] if obj.exists()])
    headers = sorted(source.parent.glob("*.h"))
    if source == COUNTER_SOURCE:
        return Job(source, ["--", *counter_flags()], [])
    for program in PROGRAMS:
        if program.driver == source:
            return Job(source, ["--", *program.flags], headers)
    exceptions = [] if source.suffix == ".c" else ["-fwasm-exceptions"]
    flags = [*CLANG[1:], *exceptions, *flags_for(source).clang]
    flags += [f"-D_WASI_EMULATED_{name}" for name in EMULATIONS]
    if ROOT / "runtime" in source.parents:
        flags += ["-D_GNU_SOURCE", "-std=c23" if source.suffix == ".c" else "-std=c++17"]
    return Job(source, ["--", *flags], headers)


def merged(jobs: Sequence[Job]) -> Job:
    """Check the sources of one folder as one translation unit.

    Reading LLVM's headers takes nearly all of clang-tidy's time, so this pays for it once.
    """
    first, *others = jobs
    includes = [f"--extra-arg=-include{job.source}" for job in others]
    if includes:
        includes.append("--checks=-bugprone-suspicious-include")
    inputs = [path for job in jobs for path in (job.source, *job.inputs)]
    return Job(first.source, [*first.arguments, *includes], inputs)


def batch_of(job: Job) -> Path:
    """Name the group that a job is merged into: the backend's folder, or else its own."""
    return job.source.parent if ROOT / "lib" in job.source.parents else job.source


def includer(header: Path, sources: Iterable[Path]) -> Path | None:
    """Return a source that includes the header: its namesake, if it has one."""
    for source in sorted(sources, key=lambda source: source.stem != header.stem):
        if f'{header.name}"' in source.read_text(encoding="utf-8"):
            return source
    return None


def passes(job: Job) -> bool:
    """Check one file, unless it is as it was when it last passed."""
    fingerprint = job.fingerprint()
    if job.stamp.exists() and job.stamp.read_text(encoding="utf-8") == fingerprint:
        return True
    result = attempt([llvm_tool("clang-tidy"), "--quiet", job.source, *job.arguments])
    verdict = "ok  " if result.status == 0 else "FAIL"
    print(f"  {verdict} {os.path.relpath(batch_of(job), ROOT)}", flush=True)
    if result.status != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    job.stamp.write_text(fingerprint, encoding="utf-8")
    return True


def main() -> int:
    """Check the files on the command line, and return the exit status."""
    objects = built_objects()
    candidates = [source for source in objects if BUILD not in source.parents]
    files = [Path(name).resolve() for name in sys.argv[1:]]
    sources = {includer(file, candidates) if file.suffix == ".h" else file for file in files}
    jobs = [job_for(source, objects) for source in sorted(filter(None, sources))]
    batches = [merged(list(group)) for _, group in groupby(sorted(jobs, key=batch_of), batch_of)]
    STAMPS.mkdir(exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(passes, batches))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    exit_with(main)
