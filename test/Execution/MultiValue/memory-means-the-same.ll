; What a caller can observe through a result pointer or a byval copy does not
; change when the struct travels as values.
;
; RUN: %check %s
; RUN: %llc %s -o - | FileCheck %s

%Pair = type { i32, i32 }
%Padded = type { i8, i64 }

@shared = global %Pair { i32 1, i32 2 }
@failures = global i32 0

define internal void @expect(i64 %actual, i64 %wanted, i32 %bit) {
  %wrong = icmp ne i64 %actual, %wanted
  %flag = select i1 %wrong, i32 %bit, i32 0
  %old = load i32, ptr @failures
  %new = or i32 %old, %flag
  store i32 %new, ptr @failures
  ret void
}

; A field that is left unwritten keeps what the caller had there.
; CHECK-DAG: .functype maybe (i32, i32) -> (i32, i32)
define internal void @maybe(ptr dead_on_unwind noalias writable sret(%Pair) %out, i1 %both) {
  store i32 5, ptr %out
  br i1 %both, label %write, label %done
write:
  %second = getelementptr inbounds i8, ptr %out, i32 4
  store i32 6, ptr %second
  br label %done
done:
  ret void
}

; CHECK-DAG: .functype forward () -> (i32, i32)
define internal void @forward(ptr sret(%Pair) %out) {
  store i32 0, ptr %out
  call void @maybe(ptr sret(%Pair) %out, i1 false)
  ret void
}

; A read before the write, and writes that overlap.
; CHECK-DAG: .functype bump ({{.*}}) -> (i
define internal void @bump(ptr sret(%Pair) %out) {
  %old = load i64, ptr %out
  %new = add i64 %old, 4294967297
  store i64 %new, ptr %out
  %middle = getelementptr inbounds i8, ptr %out, i32 3
  store i16 -1, ptr %middle, align 1
  ret void
}

; A move within the result.
; CHECK-DAG: .functype slide (i64) -> (i32, i32
define internal void @slide(ptr sret(%Pair) %out, i64 %x) {
  store i64 %x, ptr %out
  %up = getelementptr inbounds i8, ptr %out, i32 2
  call void @llvm.memmove(ptr %up, ptr %out, i32 6, i1 false)
  ret void
}

; A union has data where its type has padding.
; CHECK-DAG: .functype fill (i64) -> (i
define internal void @fill(ptr dead_on_unwind noalias writable sret(%Padded) %out, i64 %x) {
  call void @llvm.memset(ptr %out, i8 7, i32 16, i1 false)
  store i64 %x, ptr %out
  ret void
}

; The pointer goes on at an offset, around a cycle of two functions.
; CHECK-DAG: .functype even (i32) -> (i32, i32)
define internal void @even(ptr sret(%Pair) %out, i32 %n) {
  %second = getelementptr inbounds i8, ptr %out, i32 4
  store i32 %n, ptr %out
  call void @odd(ptr sret(i32) %second, i32 %n)
  ret void
}

; CHECK-DAG: .functype odd (i32) -> (i32)
define internal void @odd(ptr sret(i32) %out, i32 %n) {
  %inner = alloca %Pair
  store i32 0, ptr %out
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %step
step:
  %m = sub i32 %n, 1
  call void @even(ptr sret(%Pair) %inner, i32 %m)
  %pair = load %Pair, ptr %inner
  %a = extractvalue %Pair %pair, 0
  %b = extractvalue %Pair %pair, 1
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  br label %done
done:
  ret void
}

; The result is also a global that the callee reads.
; CHECK-DAG: .functype aliased (i32) -> ()
define internal void @aliased(ptr dead_on_unwind sret(%Pair) %out) {
  store i32 8, ptr %out
  %seen = load i32, ptr @shared
  %second = getelementptr inbounds i8, ptr %out, i32 4
  store i32 %seen, ptr %second
  ret void
}

; One variable is both the result and the argument, and the copy is changed.
; CHECK-DAG: .functype swap (i32, i32, i32) -> (i32, i32)
define internal void @swap(ptr sret(%Pair) %out, ptr byval(%Pair) %in, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %extra = va_arg ptr %list, i32
  %out.1 = getelementptr inbounds i8, ptr %out, i32 4
  %in.1 = getelementptr inbounds i8, ptr %in, i32 4
  call void @llvm.memcpy(ptr %out, ptr %in.1, i32 4, i1 false)
  %first = load i32, ptr %in
  %sum = add i32 %first, %extra
  store i32 %sum, ptr %in
  call void @llvm.memcpy(ptr %out.1, ptr %in, i32 4, i1 false)
  ret void
}

; A signalling NaN keeps its bits, and poison beside a field does not reach it.
; CHECK-DAG: .functype bits (f32) -> (f32
define internal void @bits(ptr sret({ float, i32 }) %out, float %x) {
  store float %x, ptr %out
  %second = getelementptr inbounds i8, ptr %out, i32 4
  store i32 poison, ptr %second
  ret void
}

define i32 @check() {
  %pair = alloca %Pair
  %bump = alloca %Pair
  %slide = alloca %Pair
  %padded = alloca %Padded
  %copy = alloca %Padded

  store i64 u0x900000009, ptr %pair
  call void @forward(ptr sret(%Pair) %pair)
  %kept = load i64, ptr %pair
  call void @expect(i64 %kept, i64 u0x900000005, i32 1)
  call void @maybe(ptr sret(%Pair) @shared, i1 false)
  %kept.global = load i64, ptr @shared
  call void @expect(i64 %kept.global, i64 u0x200000005, i32 2)

  store i64 %kept, ptr %bump
  call void @bump(ptr sret(%Pair) %bump)
  %bumped = load i64, ptr %bump
  call void @expect(i64 %bumped, i64 u0xFFFF000006, i32 4)

  call void @slide(ptr sret(%Pair) %slide, i64 u0x0807060504030201)
  %slid = load i64, ptr %slide
  call void @expect(i64 %slid, i64 u0x0605040302010201, i32 8)

  call void @fill(ptr sret(%Padded) %padded, i64 u0x1122334455667788)
  call void @llvm.memcpy(ptr %copy, ptr %padded, i32 16, i1 false)
  %across = getelementptr inbounds i8, ptr %copy, i32 4
  %filled = load i64, ptr %across, align 4
  call void @expect(i64 %filled, i64 u0x0707070711223344, i32 16)

  call void @even(ptr sret(%Pair) %pair, i32 5)
  %summed = load i64, ptr %pair
  call void @expect(i64 %summed, i64 u0xA00000005, i32 32)

  call void @aliased(ptr sret(%Pair) @shared)
  %seen = load i64, ptr @shared
  call void @expect(i64 %seen, i64 u0x800000008, i32 64)

  call void (ptr, ptr, ...) @swap(ptr sret(%Pair) %pair, ptr byval(%Pair) %pair, i32 1)
  %swapped = load i64, ptr %pair
  call void @expect(i64 %swapped, i64 u0x60000000A, i32 128)

  %nan = bitcast i32 u0x7FA00001 to float
  call void @bits(ptr sret({ float, i32 }) %pair, float %nan)
  call void @llvm.memcpy(ptr @shared, ptr %pair, i32 8, i1 false)
  %payload = load i32, ptr @shared
  %wide = zext i32 %payload to i64
  call void @expect(i64 %wide, i64 u0x7FA00001, i32 256)

  %failures = load i32, ptr @failures
  ret i32 %failures
}
