"""Turn operations and their known answers into a program that checks them all."""

from dataclasses import dataclass

LOOP = """
@name{n} = private constant [{name_size} x i8] c"{name}\\00"
@rows{n} = private constant [{count} x {row}] [{rows}]

define internal i32 @test{n}() {{
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %right]
{loads}
  {code}
  %same = icmp eq i{result} %r, %want
  br i1 %same, label %right, label %wrong
right:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, {count}
  br i1 %more, label %loop, label %done
wrong:
  call i32 (ptr, ...) @printf(ptr @message, ptr @name{n}, i32 %i)
  ret i32 1
done:
  ret i32 0
}}"""

HEADER = """@message = private constant [24 x i8] c"%s is wrong in row %d\\0A\\00\\00"
declare i32 @printf(ptr, ...)
declare i32 @fflush(ptr)"""


@dataclass
class Table:
    """`code` computes %r from %a, %b and %c. `widths` and each row end with the result's."""

    name: str
    code: list[str]
    widths: list[int]
    rows: list[tuple[int, ...]]

    def function(self, n):
        row = "{" + ", ".join(f"i{width}" for width in self.widths) + "}"
        names = [*"abc"[: len(self.widths) - 1], "want"]
        loads = (
            f"  %{name}.at = getelementptr {row}, ptr @rows{n}, i32 %i, i32 {field}\n"
            f"  %{name} = load i{width}, ptr %{name}.at"
            for field, (name, width) in enumerate(zip(names, self.widths, strict=True))
        )
        rows = (
            ", ".join(f"i{w} u0x{v % 2**w:x}" for w, v in zip(self.widths, values, strict=True))
            for values in self.rows
        )
        return LOOP.format(
            n=n,
            name=self.name,
            name_size=len(self.name) + 1,
            count=len(self.rows),
            row=row,
            rows=",\n  ".join(f"{row} {{{values}}}" for values in rows),
            loads="\n".join(loads),
            code="\n  ".join(self.code),
            result=self.widths[-1],
        )


def print_program(tables):
    """Print IR whose `check` names each wrong operation, and counts them."""
    tables = [table for table in tables if table.rows]
    print(HEADER, *(table.function(n) for n, table in enumerate(tables)), sep="\n")
    print("define i32 @check() {\n  %sum0 = add i32 0, 0")
    for n in range(len(tables)):
        print(f"  %wrong{n} = call i32 @test{n}()\n  %sum{n + 1} = add i32 %sum{n}, %wrong{n}")
    print(f"  call i32 @fflush(ptr null)\n  ret i32 %sum{len(tables)}\n}}")
