"""usage: check_headers.py HEADERS WORK [FLAG...]

Compiles each of StackVM's headers alone, and links a program that uses all they declare.
"""

import re
import sys
from pathlib import Path

from harness import process

headers, work, *flags = sys.argv[1:]
files = sorted(Path(headers).rglob("*.h"))
names = [str(file.relative_to(headers)) for file in files]
public = [name for name in names if not name.startswith(("bits/", "__"))]


def source(name, text):
    path = Path(work, name)
    path.write_text(text, encoding="utf-8")
    return path


if not flags:
    alone = [
        source(f"{index}.c", f"#include <{name}>\nint x;\n") for index, name in enumerate(public)
    ]
    for dialect in (["-std=c99"], ["-std=gnu89"], ["-xc++", "-std=c++03", "-D_GNU_SOURCE"]):
        process.run(["stackvm-cc", "-fsyntax-only", "-Werror", "-pedantic", *dialect, *alone])

DECLARATION = re.compile(r"^(?:__attribute__\S+ )?[a-zA-Z][\w ]*[ *]([a-z]\w+)\(", re.MULTILINE)
functions = {name for file in files for name in DECLARATION.findall(file.read_text("utf-8"))}
functions.remove("setjmp")  # The compiler rewrites its calls.
assert {"dup2", "popen", "pthread_exit", "sigaction"} <= functions
program = "".join(f"#include <{name}>\n" for name in public)
program += f"void *volatile All[] = {{{', '.join(f'(void *){name}' for name in functions)}}};\n"
program += "int main(void) { return !All[0]; }\n"
module = Path(work, "all.wasm")
# As C++, a declaration that lacks C's linkage would not link.
link = ["stackvm-c++", *flags, "-D_GNU_SOURCE", "-Wl,--fatal-warnings", "-Wl,--error-limit=0"]
process.run([*link, source("all.cpp", program), "-o", module])
process.run(["stackvm-run", module])
