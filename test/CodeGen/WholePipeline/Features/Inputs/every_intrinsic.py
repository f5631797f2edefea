"""Prints a module with a function for each llvm.wasm.* intrinsic that LLVM's tables list."""

import json
import sys
from itertools import pairwise

# exnref has no type in IR, and these only have a meaning inside a handler.
LEFT_OUT = ("exn", "rethrow", "get_exception", "get_ehselector", "catch", "landingpad", "lsda")

TYPES = {
    "llvm_ptr_ty": "ptr",
    "llvm_float_ty": "float",
    "llvm_anyfloat_ty": "double",
    "llvm_anyint_ty": "i32",
    "llvm_i32_ty": "i32",
    "llvm_i64_ty": "i64",
    "llvm_externref_ty": "ptr addrspace(10)",
    "llvm_funcref_ty": "ptr addrspace(20)",
    "llvm_table_ty": "table",
    "llvm_vararg_ty": "token",
    "llvm_v16i8_ty": "<16 x i8>",
    "llvm_v8i16_ty": "<8 x i16>",
    "llvm_v4i32_ty": "<4 x i32>",
    "llvm_v8f16_ty": "<8 x half>",
    "llvm_v4f32_ty": "<4 x float>",
    "llvm_v2f64_ty": "<2 x double>",
}
INTEGERS = ["<16 x i8>", "<8 x i16>", "<4 x i32>", "<2 x i64>"]
FLOATS = ["<4 x float>", "<2 x double>"]


def overloads(name):
    """The types that an intrinsic's "any vector" may be, each with its second vector type."""
    neighbours = list(pairwise(INTEGERS[:3]))
    if "narrow" in name:
        return neighbours
    if "extadd" in name:
        return [(wide, narrow) for narrow, wide in neighbours]
    types = INTEGERS
    if "avgr" in name:
        types = INTEGERS[:2]
    elif name.endswith(("pmin", "pmax", "madd")):
        types = [*FLOATS, "<8 x half>"]
    elif name.endswith(("_min", "_max")):
        types = FLOATS
    return [(kind, kind) for kind in types]


def argument(name, index, kind):
    if kind == "table":
        return f"ptr addrspace(1) @{'functions' if 'funcref' in name else 'externs'}"
    if kind == "token":
        return "token poison"
    is_immediate = kind == "i32" and (
        name.endswith(("shuffle", "lane_f16x8"))
        or (index == 0 and ("memory" in name or "throw" in name))
    )
    return "i32 0" if is_immediate else f"{kind} %a{index}"


def function(name, record, number, first, second):
    names = [entry["def"] for entry in record["RetTypes"] + record["ParamTypes"]]
    has_vectors = "llvm_anyvector_ty" in names
    # The types with no name of their own refer to an overloaded one.
    kinds = [TYPES.get(entry, second if has_vectors else "i32") for entry in names]
    if names and names[0] == "llvm_anyvector_ty":
        kinds[0] = first
    result = kinds.pop(0) if record["RetTypes"] else "void"
    params = [f"{kind} %a{i}" for i, kind in enumerate(kinds) if kind not in ("table", "token")]
    arguments = [argument(name, i, kind) for i, kind in enumerate(kinds)]
    callee = record["LLVMName"] or "llvm." + name.removeprefix("int_").replace("_", ".")
    called = f"{result} (ptr, ...)" if "token" in kinds else result
    assign, value = ("", "") if result == "void" else ("%r = ", " %r")
    return (
        f"define {result} @{name}.{number}({', '.join(params)}) {{\n"
        f"  {assign}call {called} @{callee}({', '.join(arguments)})\n"
        f"  ret {result}{value}\n}}"
    )


print("@externs = external addrspace(1) global [0 x ptr addrspace(10)]")
print("@functions = external addrspace(1) global [0 x ptr addrspace(20)]")
records = json.load(sys.stdin)
for name in records["!instanceof"]["Intrinsic"]:
    if name.startswith("int_wasm_") and not any(word in name for word in LEFT_OUT):
        is_overloaded = "llvm_anyvector_ty" in json.dumps(records[name])
        for number, types in enumerate(overloads(name) if is_overloaded else [(None, None)]):
            print(function(name, records[name], number, *types))
