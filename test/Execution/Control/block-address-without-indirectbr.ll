; A table of block addresses is emitted although its function has no indirectbr.
; FLAGS:
; RUN: %check %s

@marks = global [2 x ptr] [ptr blockaddress(@pick, %low), ptr blockaddress(@pick, %high)]
define i32 @pick(i32 %x) noinline {
  %c = icmp ult i32 %x, 10
  br i1 %c, label %low, label %high
low:
  ret i32 1
high:
  %m = load volatile ptr, ptr @marks
  %set = icmp ne ptr %m, null
  %v = select i1 %set, i32 2, i32 3
  ret i32 %v
}

@in1.0 = internal global i32 3
@in2.0 = internal global i32 30

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @pick(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 1
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i32 @pick(i32 %a2.0)
  %ok2 = icmp eq i32 %r2, 2
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
