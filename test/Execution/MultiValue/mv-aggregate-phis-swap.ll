; Struct phis that swap on each trip are returned as multiple results.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

%S = type {i1, i128, [2 x i8], double}
define %S @turn(%S %a0, %S %b0, i32 %n) noinline {
entry:
  br label %loop
loop:
  %a = phi %S [%a0, %entry], [%b, %loop]
  %b = phi %S [%b0, %entry], [%a1, %loop]
  %i = phi i32 [1, %entry], [%j, %loop]
  %w = extractvalue %S %a, 1
  %w1 = add i128 %w, 18446744073709551615
  %a1 = insertvalue %S %a, i128 %w1, 1
  %j = add i32 %i, 1
  %go = icmp ult i32 %i, %n
  br i1 %go, label %loop, label %done
done:
  %flag = extractvalue %S %a, 0
  %r = select i1 %flag, %S %a1, %S %b
  %frozen = freeze %S %r
  ret %S %frozen
}

define i128 @run(i128 %x, i32 %n) noinline {
  %a = insertvalue %S {i1 true, i128 0, [2 x i8] [i8 1, i8 2], double 1.0}, i128 %x, 1
  %r = call %S @turn(%S %a, %S {i1 false, i128 9, [2 x i8] [i8 3, i8 4], double 2.0}, i32 %n)
  %w = extractvalue %S %r, 1
  %k = extractvalue %S %r, 2, 1
  %kw = zext i8 %k to i128
  %v = xor i128 %w, %kw
  ret i128 %v
}

@in1.0 = internal global i128 100
@in1.1 = internal global i32 1
@in2.0 = internal global i128 100
@in2.1 = internal global i32 4
@in3.0 = internal global i128 100
@in3.1 = internal global i32 7

define i32 @check() {
check1:
  %a1.0 = load volatile i128, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i128 @run(i128 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i128 %r1, 18446744073709551713
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i128, ptr @in2.0
  %a2.1 = load volatile i32, ptr @in2.1
  %r2 = call i128 @run(i128 %a2.0, i32 %a2.1)
  %ok2 = icmp eq i128 %r2, 36893488147419103328
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile i128, ptr @in3.0
  %a3.1 = load volatile i32, ptr @in3.1
  %r3 = call i128 @run(i128 %a3.0, i32 %a3.1)
  %ok3 = icmp eq i128 %r3, 73786976294838206562
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
