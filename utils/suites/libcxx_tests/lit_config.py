"""Describes StackVM to libc++'s test format. lit imports this, with libc++'s tools on its path."""

# Neither lit nor libc++'s tools declare types.
# mypy: disable-error-code="import, misc"
# ruff: noqa: ANN401

import copy
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

from libcxx.test import config as libcxx_config
from libcxx.test import features, params
from libcxx.test.format import CxxStandardLibraryTest

from suites.record import without_privilege

# The C library accepts the name of any locale, but has the data of none, so those are not probed.
PROBED = ("compiler", "libcxx_macros", "platform", "misc", "availability")


class ThreadsWhereNeeded(CxxStandardLibraryTest):
    """Builds the tests of threads with -pthread, and the rest with the default libraries."""

    def execute(self, test: Any, lit_config: Any) -> Any:
        """Run one test."""
        source = Path(test.getSourcePath()).read_text(encoding="utf-8", errors="replace")
        if "no-threads" in source or "TEST_HAS_NO_THREADS" in source:
            test.config = copy.copy(test.config)
            test.config.substitutions = [
                (name, f"{text} -pthread" if name == "%{flags}" else text)
                for name, text in test.config.substitutions
            ]
        return super().execute(test, lit_config)


def configure(config: Any, lit_config: Any, libcxx: str, work: str, flags: str) -> None:
    """Fill in lit's `config`, for the sources in `libcxx` and with `flags` for each compile."""
    config.name = "libc++"
    config.test_format = ThreadsWhereNeeded()
    config.test_source_root = f"{libcxx}/test"
    config.test_exec_root = work
    config.recursiveExpansionLimit = 10
    config.substitutions += [
        ("%{libcxx-dir}", shlex.quote(libcxx)),
        ("%{python}", shlex.quote(sys.executable)),
        ("%{flags}", flags),
        ("%{compile_flags}", "-I %{libcxx-dir}/test/support"),
        ("%{link_flags}", shlex.quote(f"{work}/shell.o")),
        ("%{benchmark_flags}", ""),
        ("%{exec}", "%{executor} --execdir %{temp} -- "),
    ]
    # libc++'s executor clears the environment, so it is given the way to Node.
    node = shlex.quote(str(Path(shutil.which("node") or "").parent))
    mortal = shlex.join(without_privilege())
    lit_config.params.update(
        compiler=shutil.which("stackvm-c++"),
        target_triple="wasm32-wasip1",
        enable_benchmarks="no",
        executor=f"{mortal} %{{python}} %{{libcxx-dir}}/utils/run.py --prepend_env PATH={node}",
    )
    probed = [feature for group in PROBED for feature in getattr(features, group).features]
    libcxx_config.configure(params.DEFAULT_PARAMETERS, probed, config, lit_config)
    # This stands for the headers of `fork` and `waitpid`, with which a test expects to use them.
    config.available_features.discard("has-unix-headers")
