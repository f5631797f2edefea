; Results of three two-result calls are consumed out of call order, one of them twice and one never.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define {i32, i32} @divmod(i32 %a, i32 %b) noinline {
  %q = udiv i32 %a, %b
  %r = urem i32 %a, %b
  %t = insertvalue {i32, i32} poison, i32 %q, 0
  %both = insertvalue {i32, i32} %t, i32 %r, 1
  ret {i32, i32} %both
}

define i32 @weave(i32 %a, i32 %b) noinline {
  %x = call {i32, i32} @divmod(i32 %a, i32 7)
  %x.q = extractvalue {i32, i32} %x, 0
  %x.r = extractvalue {i32, i32} %x, 1
  %y = call {i32, i32} @divmod(i32 %b, i32 9)
  %y.q = extractvalue {i32, i32} %y, 0
  %y.r = extractvalue {i32, i32} %y, 1
  %z = call {i32, i32} @divmod(i32 %a, i32 %b)
  %z.q = extractvalue {i32, i32} %z, 0
  %z.r = extractvalue {i32, i32} %z, 1
  %m = mul i32 %y.r, %x.q
  %n = sub i32 %z.r, %m
  %o = xor i32 %x.r, %n
  %p = mul i32 %o, %y.q
  %v = sub i32 %p, %x.q
  ret i32 %v
}

@in1.0 = internal global i32 1234
@in1.1 = internal global i32 101
@in2.0 = internal global i32 99999
@in2.1 = internal global i32 58

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @weave(i32 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, -3828
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i32, ptr @in2.1
  %r2 = call i32 @weave(i32 %a2.0, i32 %a2.1)
  %ok2 = icmp eq i32 %r2, -357059
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
