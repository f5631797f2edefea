; Handlers of a small interpreter return to one shared indirectbr, and one of them falls into another.
; FLAGS:
; RUN: %check %s

@handlers = internal constant [4 x ptr] [ptr blockaddress(@interpret, %halt), ptr blockaddress(@interpret, %inc), ptr blockaddress(@interpret, %dbl), ptr blockaddress(@interpret, %neg)]
define i32 @interpret(i32 %code0, i32 %x) noinline {
entry:
  br label %next
next:
  %code = phi i32 [%code0, %entry], [%e.rest, %inc], [%e.rest, %dbl]
  %acc = phi i32 [%x, %entry], [%inc.v, %inc], [%dbl.v, %dbl]
  %e.op = and i32 %code, 3
  %e.rest = lshr i32 %code, 2
  %e.at = getelementptr ptr, ptr @handlers, i32 %e.op
  %e.to = load ptr, ptr %e.at
  indirectbr ptr %e.to, [label %halt, label %inc, label %dbl, label %neg]
neg:
  %neg.v = xor i32 %acc, -1
  br label %inc
inc:
  %from = phi i32 [%acc, %next], [%neg.v, %neg]
  %inc.v = add i32 %from, 1
  br label %next
dbl:
  %dbl.v = shl i32 %acc, 1
  br label %next
halt:
  ret i32 %acc
}

@in1.0 = internal global i32 0
@in1.1 = internal global i32 5
@in2.0 = internal global i32 460234105
@in2.1 = internal global i32 5
@in3.0 = internal global i32 60069
@in3.1 = internal global i32 5

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @interpret(i32 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, 5
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i32, ptr @in2.1
  %r2 = call i32 @interpret(i32 %a2.0, i32 %a2.1)
  %ok2 = icmp eq i32 %r2, 175
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i32, ptr @in3.0
  %a3.1 = load volatile i32, ptr @in3.1
  %r3 = call i32 @interpret(i32 %a3.0, i32 %a3.1)
  %ok3 = icmp eq i32 %r3, -224
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
