; Over-aligned fixed and variable allocas are aligned, do not overlap, and are released on each of many trips and calls.
; FLAGS:
; RUN: %check %s

define i32 @fill(ptr %p, i32 %n, i32 %mask) noinline {
  call void @llvm.memset.p0.i32(ptr %p, i8 90, i32 %n, i1 true)
  %a = ptrtoint ptr %p to i32
  %v = and i32 %a, %mask
  ret i32 %v
}

define i32 @trips(i32 %n, i32 %count) noinline {
entry:
  %fixed = alloca i32, align 256
  %off = call i32 @fill(ptr %fixed, i32 4, i32 255)
  store volatile i32 1000, ptr %fixed
  %kept = alloca i8, i32 %n, align 32
  %off2 = call i32 @fill(ptr %kept, i32 %n, i32 31)
  %off3 = or i32 %off, %off2
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %bad = phi i32 [%off3, %entry], [%bad1, %loop]
  %mark = call ptr @llvm.stacksave.p0()
  %buf = alloca i8, i32 %n, align 128
  %o = call i32 @fill(ptr %buf, i32 %n, i32 127)
  call void @llvm.stackrestore.p0(ptr %mark)
  %bad1 = or i32 %bad, %o
  %j = add i32 %i, 1
  %go = icmp ult i32 %j, %count
  br i1 %go, label %loop, label %done
done:
  %k = load volatile i32, ptr %fixed
  %v = add i32 %k, %bad1
  ret i32 %v
}

define i32 @calls(i32 %n, i32 %count) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %t = phi i32 [0, %entry], [%t1, %loop]
  %r = call i32 @trips(i32 %n, i32 1)
  %t1 = add i32 %t, %r
  %j = add i32 %i, 1
  %go = icmp ult i32 %j, %count
  br i1 %go, label %loop, label %done
done:
  ret i32 %t1
}

@in1.0 = internal global i32 1001
@in1.1 = internal global i32 5000
@in2.0 = internal global i32 333
@in2.1 = internal global i32 5000

define i32 @check() {
check1:
  %a1.0 = load volatile i32, ptr @in1.0
  %a1.1 = load volatile i32, ptr @in1.1
  %r1 = call i32 @trips(i32 %a1.0, i32 %a1.1)
  %ok1 = icmp eq i32 %r1, 1000
  br i1 %ok1, label %check2, label %fail
check2:
  %a2.0 = load volatile i32, ptr @in2.0
  %a2.1 = load volatile i32, ptr @in2.1
  %r2 = call i32 @calls(i32 %a2.0, i32 %a2.1)
  %ok2 = icmp eq i32 %r2, 5000000
  br i1 %ok2, label %pass, label %fail
pass:
  ret i32 0
fail:
  %which = phi i32 [1, %check1], [2, %check2]
  ret i32 %which
}
