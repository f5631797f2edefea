; Traps unless the two are equal.
define void @expect(i64 %got, i64 %want) noinline {
  %same = icmp eq i64 %got, %want
  br i1 %same, label %right, label %wrong
right:
  ret void
wrong:
  call void @llvm.trap()
  unreachable
}
