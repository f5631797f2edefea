; The minimumnum and maximumnum intrinsics work on fp128.
; FLAGS:
; RUN: %check %s

define fp128 @clamp(fp128 %x, fp128 %lo, fp128 %hi) noinline {
  %t = call fp128 @llvm.minimumnum.f128(fp128 %x, fp128 %hi)
  %v = call fp128 @llvm.maximumnum.f128(fp128 %t, fp128 %lo)
  ret fp128 %v
}

@in1.0 = internal global fp128 0xL00000000000000004002200000000000
@in1.1 = internal global fp128 0xL0000000000000000BFFF000000000000
@in1.2 = internal global fp128 0xL00000000000000004001000000000000
@got1 = internal global fp128 zeroinitializer
@want1 = internal constant fp128 0xL00000000000000004001000000000000
@in2.0 = internal global fp128 0xL0000000000000000C002200000000000
@in2.1 = internal global fp128 0xL0000000000000000BFFF000000000000
@in2.2 = internal global fp128 0xL00000000000000004001000000000000
@got2 = internal global fp128 zeroinitializer
@want2 = internal constant fp128 0xL0000000000000000BFFF000000000000
@in3.0 = internal global fp128 0xL00000000000000007FFF800000000000
@in3.1 = internal global fp128 0xL0000000000000000BFFF000000000000
@in3.2 = internal global fp128 0xL00000000000000004001000000000000
@got3 = internal global fp128 zeroinitializer
@want3 = internal constant fp128 0xL00000000000000004001000000000000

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
  %a1.2 = load volatile fp128, ptr @in1.2
  %r1 = call fp128 @clamp(fp128 %a1.0, fp128 %a1.1, fp128 %a1.2)
  store fp128 %r1, ptr @got1
  %ok1 = call i1 @same_bytes(ptr @got1, ptr @want1, i32 16)
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile fp128, ptr @in2.0
  %a2.1 = load volatile fp128, ptr @in2.1
  %a2.2 = load volatile fp128, ptr @in2.2
  %r2 = call fp128 @clamp(fp128 %a2.0, fp128 %a2.1, fp128 %a2.2)
  store fp128 %r2, ptr @got2
  %ok2 = call i1 @same_bytes(ptr @got2, ptr @want2, i32 16)
  br i1 %ok2, label %check3, label %fail
check3:
  %a3.0 = load volatile fp128, ptr @in3.0
  %a3.1 = load volatile fp128, ptr @in3.1
  %a3.2 = load volatile fp128, ptr @in3.2
  %r3 = call fp128 @clamp(fp128 %a3.0, fp128 %a3.1, fp128 %a3.2)
  store fp128 %r3, ptr @got3
  %ok3 = call i1 @same_bytes(ptr @got3, ptr @want3, i32 16)
  br i1 %ok3, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2], [3, %check3]
  ret i32 %which
}
