"""Print a program that rotates 1,100 parameters, of two sizes, with musttail calls."""

COUNT, ROUNDS = 1100, 20001
types = ["i64", "i32"] * (COUNT // 2)


def listed(values):
    return ", ".join(f"{type_} {value}" for type_, value in zip(types, values, strict=True))


names = [f"%p{n}" for n in range(COUNT)]
want = (COUNT - 2 + 2 * ROUNDS) % COUNT
print(f"""define i64 @rotate(i32 %n, {listed(names)}) noinline {{
  %end = icmp eq i32 %n, 0
  br i1 %end, label %stop, label %go
go:
  %m = sub i32 %n, 1
  %r = musttail call i64 @rotate(i32 %m, {listed(names[2:] + names[:2])})
  ret i64 %r
stop:
  ret i64 {names[-2]}
}}

define i32 @check() {{
  %r = call i64 @rotate(i32 {ROUNDS}, {listed(range(COUNT))})
  %wrong = icmp ne i64 %r, {want}
  %result = zext i1 %wrong to i32
  ret i32 %result
}}""")
