; fp128 arithmetic works under the multi-value ABI against a compiler-rt built with the default ABI.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define fp128 @blend(fp128 %a, fp128 %b) noinline {
  %p = fmul fp128 %a, %b
  %q = fsub fp128 %p, %a
  %v = fdiv fp128 %q, %b
  ret fp128 %v
}

define i64 @keeps_low_bit(i64 %n, double %d) noinline {
  %x = sitofp i64 %n to fp128
  %y = fpext double %d to fp128
  %z = fadd fp128 %x, %y
  %v = fptosi fp128 %z to i64
  ret i64 %v
}

@in1.0 = internal global fp128 0xL00000000000000004000C00000000000
@in1.1 = internal global fp128 0xL00000000000000004002000000000000
@got1 = internal global fp128 zeroinitializer
@want1 = internal constant fp128 0xL00000000000000004000880000000000
@in2.0 = internal global i64 4611686018427387905
@in2.1 = internal global double 0x4004000000000000

define internal i1 @same_bytes(ptr %a, ptr %b, i32 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %more]
  %pa = getelementptr i8, ptr %a, i32 %i
  %pb = getelementptr i8, ptr %b, i32 %i
  %x = load volatile i8, ptr %pa
  %y = load volatile i8, ptr %pb
  %eq = icmp eq i8 %x, %y
  br i1 %eq, label %more, label %done
more:
  %next = add i32 %i, 1
  %go = icmp ult i32 %next, %n
  br i1 %go, label %loop, label %done
done:
  ret i1 %eq
}

define i32 @check() {
check1:
  %a1.0 = load volatile fp128, ptr @in1.0
  %a1.1 = load volatile fp128, ptr @in1.1
  %r1 = call fp128 @blend(fp128 %a1.0, fp128 %a1.1)
  store fp128 %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i64, ptr @in2.0
  %a2.1 = load volatile double, ptr @in2.1
  %r2 = call i64 @keeps_low_bit(i64 %a2.0, double %a2.1)
  %ok2 = icmp eq i64 %r2, 4611686018427387907
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
