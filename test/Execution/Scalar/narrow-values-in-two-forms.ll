; A narrow value that is kept sign-extended for one user is right for the others.
; RUN: llvm-link -S %s %S/Inputs/expect.ll -o %t.ll
; RUN: %check %t.ll

declare void @expect(i64, i64)

@odd = global i31 4

define void @frozen(i32 %a) noinline {
  %less = icmp slt i32 %a, 5
  %mask = sext i1 %less to i64
  call void @expect(i64 %mask, i64 -1)
  %frozen = freeze i1 %less
  %one = zext i1 %frozen to i64
  call void @expect(i64 %one, i64 1)
  ret void
}

define i32 @check() {
  call void @frozen(i32 0)

  %bits = bitcast half -1.0 to i16
  %signed = sext i16 %bits to i64
  call void @expect(i64 %signed, i64 -17408)

  %ranged = load i31, ptr @odd, !range !{i31 0, i31 5}
  %four = zext i31 %ranged to i64
  call void @expect(i64 %four, i64 4)
  ret i32 0
}
