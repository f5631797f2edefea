; A function returning 1,001 values, one more than engines accept, still loads and runs.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

@data = internal global [1001 x i32] zeroinitializer
define [1001 x i32] @snapshot() noinline {
  %all = load [1001 x i32], ptr @data
  ret [1001 x i32] %all
}

define i32 @last(i32 %x) noinline {
  store volatile i32 %x, ptr getelementptr ([1001 x i32], ptr @data, i32 0, i32 1000)
  %all = call [1001 x i32] @snapshot()
  %v = extractvalue [1001 x i32] %all, 1000
  ret i32 %v
}

@in1.0 = internal global i32 77

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i32 @last(i32 %a1.0)
  %ok1 = icmp eq i32 %r1, 77
  br i1 %ok1, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1]
  ret i32 %which
}
