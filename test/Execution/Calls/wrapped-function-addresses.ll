; `no_cfi` and `dso_local_equivalent` name the function itself.
; RUN: %check %s

define i32 @same(ptr %a, ptr %b) noinline {
  %differ = icmp ne ptr %a, %b
  %result = zext i1 %differ to i32
  ret i32 %result
}

define i32 @check() {
  %result = call i32 dso_local_equivalent @same(ptr no_cfi @same, ptr @same)
  ret i32 %result
}
