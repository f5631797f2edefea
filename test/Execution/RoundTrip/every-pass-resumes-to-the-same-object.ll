; Stopping after any pass and resuming from its MIR gives the same bytes.
; FLAGS: -target-abi=experimental-mv
; RUN: %round-trip %s
; RUN: %check %s

@input = global i32 3

define {i128, float} @widen(i8 signext %x, ...) noinline {
  %wide = sext i8 %x to i128
  %square = mul i128 %wide, %wide
  %real = sitofp i8 %x to float
  %first = insertvalue {i128, float} poison, i128 %square, 0
  %both = insertvalue {i128, float} %first, float %real, 1
  ret {i128, float} %both
}

define i32 @check() {
entry:
  %slot = alloca [3 x i64]
  call void @llvm.memset.p0.i32(ptr %slot, i8 1, i32 23, i1 false)
  %x = load volatile i32, ptr @input
  switch i32 %x, label %fail [i32 1, label %left
                              i32 2, label %fail
                              i32 3, label %right
                              i32 4, label %left]
left:
  %l = phi i8 [0, %entry], [0, %entry], [%next, %right]
  br label %right
right:
  %n = phi i8 [-5, %entry], [%l, %left]
  %next = add i8 %n, 1
  %again = icmp slt i8 %next, -2
  br i1 %again, label %left, label %done
done:
  %both = call {i128, float} (i8, ...) @widen(i8 signext %next, double 1.0)
  %square = extractvalue {i128, float} %both, 0
  %real = extractvalue {i128, float} %both, 1
  %byte = load volatile i8, ptr %slot
  %square.ok = icmp eq i128 %square, 4
  %real.ok = fcmp oeq float %real, -2.0
  %byte.ok = icmp eq i8 %byte, 1
  %call.ok = and i1 %square.ok, %real.ok
  %ok = and i1 %call.ok, %byte.ok
  br i1 %ok, label %pass, label %fail
pass:
  ret i32 0
fail:
  ret i32 1
}
