"""The table of studies. Each compares two ways to compile the same bitcode."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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
    # A further side at -O2: the baseline's modules, after wasm-opt.
    peer: Side | None = None


MAIN = Study(
    "",
    "StackVM against LLVM's built-in backend",
    {
        "compile": ("O0", "O2"),
        "size": ("O2", "Os", "Oz"),
        "download": ("O2",),
        "output": ("O0", "O2"),
        "instructions": ("O2",),
        "run": ("O2",),
    },
    peer=Side("wasm-opt", STOCK),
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


def against(plugin: Path) -> Study:
    """Return the main study, with another build of the plugin in the place of stock."""
    other = Side("other", Backend("other", (*STOCK.llc, f"-load={plugin}", "-march=stackvm")))
    return replace(MAIN, title=f"StackVM against {plugin}", baseline=other, peer=None)
