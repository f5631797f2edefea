; An i128 and an fp128 that each follow a four-byte variadic argument are read back from where the caller put them.
; FLAGS:
; RUN: %check %s

define i128 @fetch(i32 %which, ...) noinline {
  %ap = alloca [32 x i8], align 16
  call void @llvm.va_start.p0(ptr %ap)
  %a = va_arg ptr %ap, i32
  %b = va_arg ptr %ap, i128
  %c = va_arg ptr %ap, i32
  %d = va_arg ptr %ap, fp128
  call void @llvm.va_end.p0(ptr %ap)
  %bits = bitcast fp128 %d to i128
  %first = icmp eq i32 %which, 0
  %v = select i1 %first, i128 %b, i128 %bits
  ret i128 %v
}

define i128 @run(i32 %which, i128 %x, i128 %y) noinline {
  %f = bitcast i128 %y to fp128
  %v = call i128 (i32, ...) @fetch(i32 %which, i32 1, i128 %x, i32 2, fp128 %f)
  ret i128 %v
}

@in1.0 = internal global i32 0
@in1.1 = internal global i128 608266787713357709119683992618861307
@in1.2 = internal global i128 88817841970012523233890533447265625
@in2.0 = internal global i32 1
@in2.1 = internal global i128 608266787713357709119683992618861307
@in2.2 = internal global i128 88817841970012523233890533447265625

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i128, ptr @in1.1
  %a1.2 = load volatile i128, ptr @in1.2
  %r1 = call i128 @run(i32 %a1.0, i128 %a1.1, i128 %a1.2)
  %ok1 = icmp eq i128 %r1, 608266787713357709119683992618861307
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i128, ptr @in2.1
  %a2.2 = load volatile i128, ptr @in2.2
  %r2 = call i128 @run(i32 %a2.0, i128 %a2.1, i128 %a2.2)
  %ok2 = icmp eq i128 %r2, 88817841970012523233890533447265625
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
