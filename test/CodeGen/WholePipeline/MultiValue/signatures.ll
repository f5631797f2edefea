; What becomes a parameter or a result. No function here needs a frame.
;
; RUN: %llc %s -o - | FileCheck %s --implicit-check-not=global.get

%Pair = type { i32, i32 }
%Mixed = type { i8, float, i64 }

; CHECK-DAG: .functype wide (i64) -> (i64, i64)
define internal i128 @wide(i64 %x) {
  %z = zext i64 %x to i128
  %r = shl i128 %z, 9
  ret i128 %r
}

; CHECK-DAG: .functype quad (i64, i64) -> (i64, i64)
define internal fp128 @quad(fp128 %x) {
  ret fp128 %x
}

; The float only feeds itself, and the byte is not read at all.
; CHECK-DAG: .functype unread (i32) -> (i64)
define internal %Mixed @unread(i32 %n) {
  %last = icmp eq i32 %n, 0
  br i1 %last, label %base, label %step
base:
  ret %Mixed { i8 1, float 2.0, i64 3 }
step:
  %m = sub i32 %n, 1
  %r = call %Mixed @unread(i32 %m)
  %f = extractvalue %Mixed %r, 1
  %g = fadd float %f, %f
  %s = insertvalue %Mixed %r, float %g, 1
  ret %Mixed %s
}

; The caller has nothing in the field that is sometimes left unwritten.
; CHECK-DAG: .functype optional (i32) -> (i32, i32)
define internal void @optional(ptr sret(%Pair) %out, i32 %x) {
  store i32 %x, ptr %out
  %none = icmp eq i32 %x, 0
  br i1 %none, label %done, label %some
some:
  %second = getelementptr inbounds i8, ptr %out, i32 4
  %y = udiv i32 100, %x
  store i32 %y, ptr %second
  br label %done
done:
  ret void
}

; Only what the callee reads of a byval struct is passed.
; CHECK-DAG: .functype part (f32, i64) -> (i64)
define internal i64 @part(ptr byval(%Mixed) %in) {
  %f.at = getelementptr inbounds %Mixed, ptr %in, i32 0, i32 1
  %l.at = getelementptr inbounds %Mixed, ptr %in, i32 0, i32 2
  %f = load float, ptr %f.at
  %l = load i64, ptr %l.at
  %i = fptosi float %f to i64
  %r = add i64 %i, %l
  ret i64 %r
}

define void @use(i32 %n, i64 %x, ptr %to) {
  %pair = alloca %Pair
  %w = call i128 @wide(i64 %x)
  %f = bitcast i128 %w to fp128
  %q = call fp128 @quad(fp128 %f)
  store volatile fp128 %q, ptr %to
  %u = call %Mixed @unread(i32 %n)
  %l = extractvalue %Mixed %u, 2
  store volatile i64 %l, ptr %to
  call void @optional(ptr sret(%Pair) %pair, i32 %n)
  %both = load i64, ptr %pair
  store volatile i64 %both, ptr %to
  %p = call i64 @part(ptr byval(%Mixed) %to)
  store volatile i64 %p, ptr %to
  ret void
}
