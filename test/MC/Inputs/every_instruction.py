"""Writes assembly with a function for each instruction that instructions.td lists.

Usage: every_instruction.py LISTING OUTPUT.s OUTPUT.ll, the last as module-level asm.
"""

import re
import sys
from pathlib import Path

# By format, as Machine/Instr/Formats.td numbers them.
IMMEDIATES = {
    0: [""],
    2: ["-2147483648", "4294967295", "data+4", "callee", "data@MBREL", "callee@TBREL"],
    3: ["-9223372036854775808", "300"],
    4: ["0x1.8p-3", "-infinity", "nan", "-0x0p0"],
    5: ["0x1.fffffffffffffp1023", "-nan", "1.5"],
    6: ["300", "data+8"],
    7: ["(i32, f64) -> (i64)", "table, () -> (i64)"],
    8: ["", "f32", "(i32) -> (i32, i64)"],
    9: ["{0}", "{0, 0, 0}"],
    10: ["1"],
    11: ["1, -2", "1, 2, 3, -4", "1, 2, 3, 4, 5, 6, 7, -8"],
    12: ["(f64) -> (i32)"],
    13: ["", "f32 (catch empty 0) (catch_all 0)", "(catch_ref empty 1) (catch_all_ref 1)"],
    14: [""],
}
# By mnemonic, where the format does not say enough. The first match counts.
SPECIAL = {
    r"(return_)?call|ref\.func": ["callee"],
    r"global\.get": ["global", "data@GOT"],
    r"global\.set": ["global"],
    r"local\..*|memory\.(size|grow|fill)|br|br_if|rethrow|delegate": ["0"],
    r"memory\.copy": ["0, 0"],
    r"memory\.init": ["3, 0"],
    r"data\.drop": ["3"],
    r"table\.copy": ["table, table"],
    r"table\..*": ["table"],
    r"throw|catch": ["tag"],
    r"i8x16\.shuffle": [", ".join(map(str, range(16, 32)))],
    r"v128\.(load|store)\d+_lane": ["300, 1", "0:p2align=0, 0"],
    r"i64\.(load|store)": ["4294967295:p2align=1"],
}
# What must come before and after.
CONTEXT = {
    **{name: ([], [f"end_{name}"]) for name in ("block", "loop", "try")},
    **{f"end_{name}": ([name], []) for name in ("block", "loop", "if", "try", "try_table")},
    "if": ([], ["else", "end_if"]),
    "try_table": (["block exnref", "block"], ["end_try_table", "end_block", "end_block"]),
    "else": (["if"], ["end_if"]),
    "catch": (["try"], ["end_try"]),
    "catch_all": (["try"], ["end_try"]),
    "delegate": (["try"], []),
    "rethrow": (["try", "catch_all"], ["end_try"]),
}
DECLARATIONS = [
    ".functype callee (i32) -> (i64)",
    ".globaltype global, i32",
    ".tabletype table, funcref",
    ".tagtype tag i32",
    ".tagtype empty",
]


def function(name, mnemonic, immediates):
    before, after = CONTEXT.get(mnemonic, ([], []))
    yield from [f"{name}:", f".functype {name} (f32) -> (i64)", ".local i64, i64, v128"]
    # After `unreachable`, the stack holds whatever an instruction needs.
    own = [] if mnemonic == "end_function" else [f"{mnemonic} {immediates}"]
    for line in [*before, *own, *after, "end_function"]:
        yield from ["unreachable", line]


listing, assembly, module = map(Path, sys.argv[1:])
instructions = sorted(set(re.findall(r"INSTRUCTION (\S+) (\d+)$", listing.read_text(), re.M)))
assert len(instructions) > 200, "the listing is incomplete"
lines = list(DECLARATIONS)
for mnemonic, number in instructions:
    special = [texts for pattern, texts in SPECIAL.items() if re.fullmatch(pattern, mnemonic)]
    for index, immediates in enumerate(special[0] if special else IMMEDIATES[int(number)]):
        lines += function(f"{mnemonic}.{index}", mnemonic, immediates)
assembly.write_text("".join(f"{line}\n" for line in lines))
module.write_text("".join(f'module asm "{line}"\n' for line in lines))
