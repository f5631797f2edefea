; Every handler of a small interpreter ends in its own indirectbr through a table of block addresses.
; FLAGS:
; RUN: %check %s

@handlers = internal constant [4 x ptr] [ptr blockaddress(@interpret, %halt), ptr blockaddress(@interpret, %inc), ptr blockaddress(@interpret, %dbl), ptr blockaddress(@interpret, %neg)]
define i32 @interpret(i32 %code, i32 %x) noinline {
entry:
  %e.op = and i32 %code, 3
  %e.rest = lshr i32 %code, 2
  %e.at = getelementptr ptr, ptr @handlers, i32 %e.op
  %e.to = load ptr, ptr %e.at
  indirectbr ptr %e.to, [label %halt, label %inc, label %dbl, label %neg]
inc:
  %inc.acc = phi i32 [%x, %entry], [%inc.v, %inc], [%dbl.v, %dbl], [%neg.v, %neg]
  %inc.code = phi i32 [%e.rest, %entry], [%inc.rest, %inc], [%dbl.rest, %dbl], [%neg.rest, %neg]
  %inc.v = add i32 %inc.acc, 1
  %inc.op = and i32 %inc.code, 3
  %inc.rest = lshr i32 %inc.code, 2
  %inc.at = getelementptr ptr, ptr @handlers, i32 %inc.op
  %inc.to = load ptr, ptr %inc.at
  indirectbr ptr %inc.to, [label %halt, label %inc, label %dbl, label %neg]
dbl:
  %dbl.acc = phi i32 [%x, %entry], [%inc.v, %inc], [%dbl.v, %dbl], [%neg.v, %neg]
  %dbl.code = phi i32 [%e.rest, %entry], [%inc.rest, %inc], [%dbl.rest, %dbl], [%neg.rest, %neg]
  %dbl.v = shl i32 %dbl.acc, 1
  %dbl.op = and i32 %dbl.code, 3
  %dbl.rest = lshr i32 %dbl.code, 2
  %dbl.at = getelementptr ptr, ptr @handlers, i32 %dbl.op
  %dbl.to = load ptr, ptr %dbl.at
  indirectbr ptr %dbl.to, [label %halt, label %inc, label %dbl, label %neg]
neg:
  %neg.acc = phi i32 [%x, %entry], [%inc.v, %inc], [%dbl.v, %dbl], [%neg.v, %neg]
  %neg.code = phi i32 [%e.rest, %entry], [%inc.rest, %inc], [%dbl.rest, %dbl], [%neg.rest, %neg]
  %neg.v = sub i32 0, %neg.acc
  %neg.op = and i32 %neg.code, 3
  %neg.rest = lshr i32 %neg.code, 2
  %neg.at = getelementptr ptr, ptr @handlers, i32 %neg.op
  %neg.to = load ptr, ptr %neg.at
  indirectbr ptr %neg.to, [label %halt, label %inc, label %dbl, label %neg]
halt:
  %halt.acc = phi i32 [%x, %entry], [%inc.v, %inc], [%dbl.v, %dbl], [%neg.v, %neg]
  %halt.code = phi i32 [%e.rest, %entry], [%inc.rest, %inc], [%dbl.rest, %dbl], [%neg.rest, %neg]
  ret i32 %halt.acc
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
