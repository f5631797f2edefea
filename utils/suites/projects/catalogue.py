"""The projects. docs/using/projects.md gives their results."""

from suites.projects.lua import LUA
from suites.projects.project import Project, automake, ctest
from suites.projects.sqlite import SQLITE


def cmake(options: str = "", source: str = "source") -> list[str]:
    """Return the steps of a CMake project."""
    return [
        f'cmake -S {source} -B build -G Ninja --toolchain "$TOOLCHAIN" {options}',
        "cmake --build build",
    ]


RELEASE = "-DCMAKE_BUILD_TYPE=Release"

PROJECTS = (
    Project("tinyxml2", {"source": "tinyxml2"}, cmake(RELEASE), ctest),
    Project("pugixml", {"source": "pugixml"}, cmake(f"{RELEASE} -DPUGIXML_BUILD_TESTS=ON"), ctest),
    Project("expat", {"source": "expat"}, cmake(RELEASE, "source/expat"), ctest),
    Project(
        "pcre2",
        {"source": "pcre2"},
        [
            "cd source && stackvm-configure ./configure --disable-pcre2grep-callout-fork",
            "make -C source",
        ],
        automake("source"),
    ),
    # It makes errors of all the warnings that clang has, also those newer than itself. And under
    # __wasi__ it turns off exceptions and threads, without which its tests do not compile.
    Project(
        "doctest",
        {"source": "doctest"},
        cmake("-DCMAKE_CXX_FLAGS='-w -U__wasi__'"),
        ctest,
        {
            f"executable_dll_and_plugin{form}": "needs dynamic loading"
            for form in ("", "_junit", "_xml")
        },
    ),
    Project(
        "googletest",
        {"source": "googletest"},
        cmake("-Dgtest_build_tests=ON -DBUILD_GMOCK=OFF"),
        ctest,
        {
            "googletest-break-on-failure-unittest": "needs a program to be killed by a signal",
            "googletest-output-test": "needs processes, for the death tests in its expected output",
            "gtest_help_test": "needs sockets, for an option in its expected output",
        },
    ),
    LUA,
    SQLITE,
    Project(
        "zlib",
        {"source": "zlib"},
        ["cd source && stackvm-configure ./configure", "make -C source"],
        lambda _: {"check": "make -C source check"},
    ),
)
