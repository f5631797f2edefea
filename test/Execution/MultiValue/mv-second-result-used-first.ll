; The second result of a call is an earlier operand than an expression built on the first result.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define {i32, i32} @divmod(i32 %a, i32 %b) noinline {
  %q = udiv i32 %a, %b
  %r = urem i32 %a, %b
  %t = insertvalue {i32, i32} poison, i32 %q, 0
  %both = insertvalue {i32, i32} %t, i32 %r, 1
  ret {i32, i32} %both
}

define i32 @rest_minus_scaled(i32 %a, i32 %b) noinline {
  %d = call {i32, i32} @divmod(i32 %a, i32 %b)
  %d.q = extractvalue {i32, i32} %d, 0
  %d.r = extractvalue {i32, i32} %d, 1
  %m = mul i32 %d.q, 11
  %v = sub i32 %d.r, %m
  ret i32 %v
}

define i32 @rest_shifted(i32 %a, i32 %b) noinline {
  %d = call {i32, i32} @divmod(i32 %a, i32 %b)
  %d.q = extractvalue {i32, i32} %d, 0
  %d.r = extractvalue {i32, i32} %d, 1
  %n = call i32 @llvm.ctpop.i32(i32 %d.q)
  %v = shl i32 %d.r, %n
  ret i32 %v
}

@in1.0 = internal global i32 1000
@in1.1 = internal global i32 37
@in2.0 = internal global i32 1003
@in2.1 = internal global i32 37

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @rest_minus_scaled(i32 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, -296
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i32, ptr @in2.1
  %r2 = call i32 @rest_shifted(i32 %a2.0, i32 %a2.1)
  %ok2 = icmp eq i32 %r2, 64
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
