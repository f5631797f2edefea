"""The table of studies. Each compares two ways to compile the same bitcode."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from bench.programs import Program
from harness.toolchain import STACKVM, STOCK, Backend


@dataclass(frozen=True)
class Side:
    """A backend, with the llc flags that only this side gets."""

    name: str
    backend: Backend
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Study:
    """Ratios are `subject` over `baseline`. `name` goes into the names of files."""

    name: str
    title: str
    # What is measured on each program, in order, and at which levels.
    figures: Mapping[str, Sequence[str]]
    takes: Callable[[Program], bool] = lambda program: not (program.needs_simd or program.throws)
    # For clang and llc, as llc spells them.
    flags: Sequence[str] = ()
    lto: bool = False
    baseline: Side = Side("stock", STOCK)
    subject: Side = Side("StackVM", STACKVM)


MAIN = Study(
    "",
    "StackVM against LLVM's built-in backend",
    {"compile": ("O0", "O2"), "size": ("O2", "Os", "Oz"), "output": ("O0", "O2"), "run": ("O2",)},
)

_MULTIVALUE = Study(
    "multivalue",
    "Multi-value returns on against off",
    {"compile": ("O2",), "size": ("O2",), "run": ("O2",)},
    baseline=Side("off", STACKVM, ("-stackvm-internal-multivalue=false",)),
    subject=Side("on", STACKVM),
)

_EXCEPTIONS = Study(
    "exceptions",
    "With exceptions and setjmp",
    {"compile": ("O0", "O2"), "size": ("O2",), "output": ("O0", "O2")},
    takes=lambda program: program.throws,
    flags=("-wasm-enable-eh", "-wasm-enable-sjlj", "-exception-model=wasm"),
)

# These run only when --figures names them.
EXTRA: Mapping[str, Sequence[Study]] = {
    "multivalue": (
        _MULTIVALUE,
        replace(_MULTIVALUE, name="lto", title=f"{_MULTIVALUE.title}, with LTO", lto=True),
    ),
    "simd": (
        Study(
            "simd",
            "With -msimd128",
            {"compile": ("O2",), "size": ("O2",), "output": ("O0", "O2"), "run": ("O2",)},
            takes=lambda program: not (program.is_rust or program.throws),
            flags=("-mattr=+simd128",),
        ),
    ),
    "exceptions": (
        _EXCEPTIONS,
        replace(
            _EXCEPTIONS,
            name="exnref",
            title="The same as try_table",
            figures={"size": ("O2",), "output": ("O0", "O2")},
            flags=(*_EXCEPTIONS.flags, "-wasm-use-legacy-eh=false"),
        ),
    ),
}

STUDIES = (MAIN, *(study for studies in EXTRA.values() for study in studies))
