; A frozen undefined value reads the same each time, while locals are reused.
; RUN: %check %s

@seen = global i64 0
@source = global i64 5

define i32 @check() {
entry:
  %member = extractvalue { i32, i128 } poison, 1
  %wide = freeze i128 %member
  %frozen = trunc i128 %wide to i64
  store volatile i64 %frozen, ptr @seen
  %other = load volatile i64, ptr @source
  br label %next
next:
  store volatile i64 %other, ptr @source
  %first = load volatile i64, ptr @seen
  %same = icmp eq i64 %first, %frozen
  %result = select i1 %same, i32 0, i32 1
  ret i32 %result
}
