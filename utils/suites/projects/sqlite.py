"""SQLite. Its tests are scripts for `testfixture`, which needs Tcl and zlib to be built too."""

import os
import random

from harness.process import HarnessError
from suites.projects.project import SKIPPED_ITSELF, Project, Workspace

# The suite "veryquick" has about 1,200 scripts, of which a seeded sample is run.
SAMPLE = 200
LIST_SCRIPTS = """
set listing [open scripts.txt w]
set argv0 ../source/test/list
source ../source/test/permutations.test
puts $listing [join [dict get $::testspec(veryquick) -files] \\n]
close $listing
"""

SKIPPED = {
    **dict.fromkeys(
        ["ext/fts5/test/fts5multiclient.test", "test/symlink.test", "test/unixexcl.test"],
        "needs processes",
    ),
    **dict.fromkeys(
        ["test/delete_db.test", "test/exclusive.test", "test/wal9.test"],
        "needs memory that processes share, for the write-ahead log",
    ),
    **dict.fromkeys(
        ["test/misc4.test", "test/pcache.test", "test/tkt1644.test", "test/zeroblob.test"],
        "fails in the same checks natively, with these options",
    ),
}


def tests(workspace: Workspace) -> dict[str, str]:
    """Choose among the scripts that SQLite itself lists."""
    build = workspace.folder / "build"
    (build / "list.tcl").write_text(LIST_SCRIPTS, encoding="utf-8")
    log = workspace.log("list")
    if workspace.run("cd build && ./testfixture list.tcl", log) != 0:
        raise HarnessError(f"SQLite did not list its tests; see {log}")
    # Those of the extensions have a path, and the others only a name.
    folder = workspace.folder / "source" / "test"
    listed = (build / "scripts.txt").read_text(encoding="utf-8").splitlines()
    scripts = sorted(os.path.relpath(folder / script, folder.parent) for script in listed)
    fuzzed = {
        f"test/{data.name}": f"cd build && ./fuzzcheck ../source/test/{data.name}"
        for data in sorted(folder.glob("fuzzdata*.db"))
    }
    # A script for a feature that is not compiled in counts only the check of leaks.
    return fuzzed | {
        script: f"cd build; ./testfixture ../source/{script} | tee last.log;"
        f" ! grep -q 'errors out of [01] tests' last.log || exit {SKIPPED_ITSELF}"
        for script in sorted(random.Random(1).sample(scripts, SAMPLE))
    }


SQLITE = Project(
    "sqlite",
    {"source": "sqlite3", "tcl": "tcl8.6", "zlib": "zlib"},
    [
        'cd tcl/unix && stackvm-configure ./configure --prefix="$PWD/../../prefix"'
        " --disable-shared --disable-threads --disable-load CFLAGS=-O1",
        "make -C tcl/unix binaries"
        " && make -C tcl/unix install-binaries install-libraries install-headers",
        'cd zlib && stackvm-configure ./configure --static --prefix="$PWD/../prefix"'
        " && make install",
        # Under __wasi__ SQLite lets in one reader at a time, and calls a null pointer in place
        # of fchmod. Its write-ahead log needs memory that processes share.
        "mkdir -p build && cd build && stackvm-configure ../source/configure --enable-all"
        ' --with-tcl="$PWD/../prefix/lib" --disable-threadsafe --disable-load-extension CFLAGS=-O1'
        ' CPPFLAGS="-I$PWD/../prefix/include -U__wasi__ -DSQLITE_OMIT_WAL"'
        ' LDFLAGS="-L$PWD/../prefix/lib"',
        "make -C build testfixture",
        "make -C build fuzzcheck",
    ],
    tests,
    SKIPPED,
)
