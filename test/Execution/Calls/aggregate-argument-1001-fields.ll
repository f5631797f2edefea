; An array argument with 1,001 elements, one more than engines accept as parameters, still loads and runs.
; FLAGS:
; RUN: %check %s

define i32 @ends([1001 x i32] %all) noinline {
  %a = extractvalue [1001 x i32] %all, 0
  %b = extractvalue [1001 x i32] %all, 1000
  %v = sub i32 %a, %b
  ret i32 %v
}

define i32 @run(i32 %a, i32 %b) noinline {
  %t = insertvalue [1001 x i32] zeroinitializer, i32 %a, 0
  %all = insertvalue [1001 x i32] %t, i32 %b, 1000
  %v = call i32 @ends([1001 x i32] %all)
  ret i32 %v
}

@in1.0 = internal global i32 50
@in1.1 = internal global i32 8

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @run(i32 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, 42
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
