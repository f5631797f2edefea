"""Lua. Its authors' package has only `make test`, which prints the version.

Their test suite is published apart, and Debian has just that of Lua 5.1, inside the sources of
GopherLua. So Lua 5.1 is built too, and runs it.
"""

from suites.projects.project import Project

# Of the other scripts, api and code need a build with Lua's private test library, and GopherLua
# has changed math and pm so that they fail natively too.
SCRIPTS = [
    "attrib",
    "calls",
    "closure",
    "constructs",
    "db",
    "errors",
    "events",
    "files",
    "gc",
    "literals",
    "locals",
    "nextvar",
    "sort",
    "strings",
    "vararg",
    "verybig",
]

TESTS = {
    "make test": "make -C source test",
    "big.lua": "cd suite/_lua5.1-tests && ../../lua5.1/src/lua -e"
    """ 'f = coroutine.wrap(loadfile "big.lua"); assert(f() == "b" and f() == "a")'""",
    **{
        f"{script}.lua": f"cd suite/_lua5.1-tests && ../../lua5.1/src/lua {script}.lua"
        for script in SCRIPTS
    },
}

LUA = Project(
    "lua",
    {"source": "lua5.4", "lua5.1": "lua5.1", "suite": "golang-github-yuin-gopher-lua"},
    ["make -C source CC=stackvm-cc", "make -C lua5.1 ansi CC=stackvm-cc"],
    lambda _: TESTS,
    {"main.lua": "needs processes"},
)
