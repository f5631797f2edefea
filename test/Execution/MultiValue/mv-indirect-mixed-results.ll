; An indirect call returns a nested aggregate of every scalar type, with narrow fields and an unused one.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

%R = type {i8, {double, i1}, [2 x i16], i64, float}
@maker = internal global ptr @make
define %R @make(i32 %x) noinline {
  %b = trunc i32 %x to i8
  %d = sitofp i32 %x to double
  %o = trunc i32 %x to i1
  %h = trunc i32 %x to i16
  %w = sext i32 %x to i64
  %r0 = insertvalue %R zeroinitializer, i8 %b, 0
  %r1 = insertvalue %R %r0, double %d, 1, 0
  %r2 = insertvalue %R %r1, i1 %o, 1, 1
  %r3 = insertvalue %R %r2, i16 %h, 2, 1
  %r4 = insertvalue %R %r3, i64 %w, 3
  ret %R %r4
}

define i64 @digest(i32 %x) noinline {
  %f = load volatile ptr, ptr @maker
  %r = call %R %f(i32 %x)
  %b = extractvalue %R %r, 0
  %d = extractvalue %R %r, 1, 0
  %o = extractvalue %R %r, 1, 1
  %h = extractvalue %R %r, 2, 1
  %w = extractvalue %R %r, 3
  %b1 = sext i8 %b to i64
  %d1 = fptosi double %d to i64
  %h1 = zext i16 %h to i64
  %p = select i1 %o, i64 %h1, i64 %d1
  %q = mul i64 %w, %p
  %v = add i64 %q, %b1
  ret i64 %v
}

@in1.0 = internal global i32 -70001
@in2.0 = internal global i32 131270

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %r1 = call i64 @digest(i32 %a1.0)
  %ok1 = icmp eq i64 %r1, -4275031184
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %r2 = call i64 @digest(i32 %a2.0)
  %ok2 = icmp eq i64 %r2, 17231812842
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
