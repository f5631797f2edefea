"""Print one of two modules that call each other with every kind of argument and result.

Usage: both_sides.py caller|callee

For each type the callee has a function that returns its argument's second copy, after
comparing the first, and one that does so for a variadic argument.
"""

import sys

# The type, its attribute, and two values.
KINDS = [
    ("i1", "zeroext", "true", "false"),
    ("i1", "signext", "false", "true"),
    ("i8", "signext", "-3", "-4"),
    ("i8", "zeroext", "-3", "-4"),
    ("i8", "", "-3", "-4"),
    ("i16", "signext", "-300", "-400"),
    ("i24", "zeroext", "-5", "-6"),
    ("i32", "", "7", "-8"),
    ("i40", "signext", "-9", "-10"),
    ("i64", "", "u0x1100000012", "-13"),
    ("i72", "", "u0x140000000000000015", "-16"),
    ("i128", "", "u0x170000000000000018", "-19"),
    ("i192", "", "u0x2000000000000000210000000000000022", "-23"),
    ("i256", "", "u0x2400000000000000250000000000000026", "-27"),
    ("ptr", "", "inttoptr (i32 28 to ptr)", "inttoptr (i32 29 to ptr)"),
    ("half", "", "1.5", "-2.5"),
    ("bfloat", "", "1.5", "-2.5"),
    ("float", "", "1.5", "-2.5"),
    ("double", "", "1.5", "-2.5"),
    ("fp128", "", "0xL00000000000000014000000000000002", "0xL0000000000000003C000000000000004"),
    ("{float}", "", "{float 1.0}", "{float 2.0}"),
    ("{i8, i8}", "", "{i8 1, i8 2}", "{i8 3, i8 4}"),
    ("{i16, double}", "", "{i16 1, double 2.0}", "{i16 3, double 4.0}"),
    ("<{i8, i64}>", "", "<{i8 1, i64 2}>", "<{i8 3, i64 4}>"),
    ("[3 x half]", "", "[half 1.0, half 2.0, half 3.0]", "[half 4.0, half 5.0, half 6.0]"),
    (
        "{{}, [1 x {i128, i32}]}",
        "",
        "{{} {}, [1 x {i128, i32}] [{i128, i32} {i128 -1, i32 2}]}",
        "{{} {}, [1 x {i128, i32}] [{i128, i32} {i128 3, i32 4}]}",
    ),
]
VARIADIC = ("i32", "i64", "i128", "ptr", "double", "fp128")
CONVENTIONS = ("fastcc", "coldcc", "preserve_mostcc", "preserve_allcc", "cxx_fast_tlscc", "swiftcc")
BOX = "{i8, i64, [9 x i32]}"

EXPECT = """
@got = internal global [64 x i8] zeroinitializer, align 16
@want = internal global [64 x i8] zeroinitializer, align 16
declare i32 @memcmp(ptr, ptr, i32)
define internal void @compare() noinline {
  %order = call i32 @memcmp(ptr @got, ptr @want, i32 64)
  call void @llvm.memset(ptr @got, i8 0, i32 64, i1 false)
  call void @llvm.memset(ptr @want, i8 0, i32 64, i1 false)
  %same = icmp eq i32 %order, 0
  br i1 %same, label %right, label %wrong
right:
  ret void
wrong:
  call void @llvm.trap()
  unreachable
}"""


def expect(type_, attribute, name, value):
    """An extended value is compared with its high bits, which the other side has set."""
    lines = []
    if attribute or type_ == "bfloat":  # The built-in backend cannot store a bfloat.
        cast, wide = (attribute[0] + "ext", "i64") if attribute else ("fpext", "float")
        lines = [f"{name}.a = {cast} {type_} {name} to {wide}"]
        lines += [f"{name}.b = {cast} {type_} {value} to {wide}"]
        type_, name, value = wide, f"{name}.a", f"{name}.b"
    stores = [f"store {type_} {name}, ptr @got", f"store {type_} {value}, ptr @want"]
    return [*lines, *stores, "call void @compare()"]


def define(header, lines):
    print(f"define {header} {{", *(f"  {line}" for line in lines), "}", sep="\n")


def callee():
    for n, (t, attribute, first, _) in enumerate(KINDS):
        header = f"{attribute} {t} @second{n}({t} {attribute} %a, i32 %gap, {t} {attribute} %b)"
        define(header, [*expect(t, attribute, "%a", first), f"ret {t} %b"])
        if t in VARIADIC:
            lines = ["%list = alloca ptr", "call void @llvm.va_start(ptr %list)"]
            lines += [f"%{x} = va_arg ptr %list, {u}" for x, u in (("gap", "i32"), ("b", t))]
            define(f"{t} @variadic{n}(i32 %a, ...)", [*lines, f"ret {t} %b"])
    for convention in CONVENTIONS:
        define(f"{convention} i64 @with_{convention}(i32 %a, i64 %b)", ["ret i64 %b"])
    lines = [f"%v = load {BOX}, ptr %in", f"store {BOX} %v, ptr %out", "store i8 0, ptr %in"]
    define(f"void @copy(ptr sret({BOX}) %out, ptr byval({BOX}) %in)", [*lines, "ret void"])


def caller():
    lines = []
    for n, (t, attribute, first, second) in enumerate(KINDS):
        param = f"{t} {attribute}"
        print(f"declare {attribute} {t} @second{n}({param}, i32, {param})")
        arguments = f"{param} {first}, i32 0, {param} {second}"
        lines.append(f"%r{n} = call {attribute} {t} @second{n}({arguments})")
        lines += expect(t, attribute, f"%r{n}", second)
        if t in VARIADIC:
            print(f"declare {t} @variadic{n}(i32, ...)")
            lines.append(f"%v{n} = call {t} (i32, ...) @variadic{n}(i32 0, i32 0, {t} {second})")
            lines += expect(t, "", f"%v{n}", second)
    for convention in CONVENTIONS:
        print(f"declare {convention} i64 @with_{convention}(i32, i64)")
        lines.append(f"%{convention} = call {convention} i64 @with_{convention}(i32 1, i64 2)")
        lines += expect("i64", "", f"%{convention}", "2")
    print(f"@box = global {BOX} {{i8 1, i64 2, [9 x i32] zeroinitializer}}")
    print(f"declare void @copy(ptr sret({BOX}), ptr byval({BOX}))")
    lines.append(f"call void @copy(ptr sret({BOX}) @got, ptr byval({BOX}) @box)")
    lines += [f"%box = load {BOX}, ptr @box", f"store {BOX} %box, ptr @want"]
    define(
        "i32 @__main_argc_argv(i32 %argc, ptr %argv)", [*lines, "call void @compare()", "ret i32 0"]
    )


print(EXPECT)
{"caller": caller, "callee": callee}[sys.argv[1]]()
