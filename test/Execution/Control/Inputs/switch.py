"""Prints a test of a switch: switch.py TYPE CASES STRIDE ARMS.

Case i has the value (i - 100) * STRIDE, and gives i modulo ARMS.
"""

import sys

kind = sys.argv[1]
cases, stride, arms = map(int, sys.argv[2:])

print(f"define i32 @pick({kind} %x) noinline {{\nentry:\n  switch {kind} %x, label %done [")
for i in range(cases):
    print(f"    {kind} {(i - 100) * stride}, label %arm{i % arms}")
print("  ]")
for arm in range(arms):
    print(f"arm{arm}:\n  br label %done")
inputs = "".join(f", [{arm}, %arm{arm}]" for arm in range(arms))
print(f"""done:
  %arm = phi i32 [-1, %entry]{inputs}
  ret i32 %arm
}}

define i32 @check() {{
entry:
  br label %loop
loop:
  %i = phi i32 [-1, %entry], [%next, %more]
  %centred = sub i32 %i, 100
  %wide = {"sext" if kind == "i64" else "bitcast"} i32 %centred to {kind}
  %value = mul {kind} %wide, {stride}
  %got = call i32 @pick({kind} %value)
  %inside = icmp ult i32 %i, {cases}
  %arm = urem i32 %i, {arms}
  %wanted = select i1 %inside, i32 %arm, i32 -1
  %right = icmp eq i32 %got, %wanted
  br i1 %right, label %more, label %end
more:
  %next = add i32 %i, 1
  %over = icmp sgt i32 %next, {cases}
  br i1 %over, label %end, label %loop
end:
  %status = phi i32 [1, %loop], [0, %more]
  ret i32 %status
}}""")
