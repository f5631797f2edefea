"""Prints callers or callees that exchange vectors of many types."""

import sys

BITS = {"half": 16, "float": 32, "double": 64}
TYPES = [
    *[(n, "i1") for n in (1, 2, 3, 16, 32)],
    *[(n, "i8") for n in (1, 2, 3, 12, 32)],
    *[(n, "i32") for n in (1, 3, 4, 6, 8)],
    *[(4, "i4"), (2, "i24"), (5, "i16"), (3, "i64"), (2, "i128")],
    *[(4, "half"), (2, "float"), (4, "double")],
]


def constant(count, lane):
    if lane in BITS:
        values = [f"{i + 1}.0" for i in range(count)]
    else:
        values = [(37 * i + i // 3 + 1) % (1 << int(lane[1:])) for i in range(count)]
    return "<" + ", ".join(f"{lane} {value}" for value in values) + ">"


def callees(index, vector):
    pair = f"{{ i8, {vector} }}"
    print(f"""
define {vector} @second{index}({vector} %a, {vector} %b) {{
  ret {vector} %b
}}
define {pair} @pair{index}({vector} %a) {{
  %r = insertvalue {pair} {{ i8 7, {vector} poison }}, {vector} %a, 1
  ret {pair} %r
}}""")


def callers(index, vector, count, lane):
    pair, value = f"{{ i8, {vector} }}", constant(count, lane)
    test = "fcmp oeq" if lane in BITS else "icmp eq"
    print(f"""
declare {vector} @second{index}({vector}, {vector})
declare {pair} @pair{index}({vector})
define i1 @agrees{index}() {{
  %a = call {vector} @second{index}({vector} zeroinitializer, {vector} {value})
  %p = call {pair} @pair{index}({vector} %a)
  %b = extractvalue {pair} %p, 1
  %same0 = add i1 0, 1""")
    for i in range(count):
        print(f"""\
  %got{i} = extractelement {vector} %b, i32 {i}
  %want{i} = extractelement {vector} {value}, i32 {i}
  %is{i} = {test} {lane} %got{i}, %want{i}
  %same{i + 1} = and i1 %same{i}, %is{i}""")
    print(f"  ret i1 %same{count}\n}}")


for index, (count, lane) in enumerate(TYPES):
    if sys.argv[1] == "callees":
        callees(index, f"<{count} x {lane}>")
    else:
        callers(index, f"<{count} x {lane}>", count, lane)

if sys.argv[1] == "callers":
    print("define i32 @__main_void() {\n  %r0 = add i32 0, 0")
    for i in range(len(TYPES)):
        print(f"  %ok{i} = call i1 @agrees{i}()")
        print(f"  %r{i + 1} = select i1 %ok{i}, i32 %r{i}, i32 {i + 1}")
    print(f"  ret i32 %r{len(TYPES)}\n}}")
