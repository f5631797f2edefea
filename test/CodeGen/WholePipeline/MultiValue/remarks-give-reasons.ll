; A remark names each function that changes, and says why another does not.
;
; RUN: %llc %s -mattr=+tail-call -filetype=obj -o %t.o -pass-remarks=stackvm-multivalue \
; RUN:   -pass-remarks-missed=stackvm-multivalue 2>&1 | FileCheck %s --implicit-check-not=remark
; RUN: %validate %t.o

%Pair = type { i32, i32 }

@llvm.used = appending global [1 x ptr] [ptr @used], section "llvm.metadata"
@alias = alias i128 (), ptr @aliased
@label = global ptr blockaddress(@labelled, %here)
@saved = global ptr null

declare i128 @elsewhere()
declare i32 @twice() returns_twice

; CHECK-DAG: remark: {{.*}} 'changed' exchanges values instead of memory (parameters: 0, results: 2)
define internal i128 @changed() { ret i128 1 }

; CHECK-DAG: remark: {{.*}} the result of 'external' stays in memory: the function is visible outside the module
define i128 @external() { ret i128 1 }

; CHECK-DAG: remark: {{.*}} 'exported' stays in memory: the function is visible outside the module
define internal i128 @exported() "wasm-export-name"="exported" { ret i128 1 }

; CHECK-DAG: remark: {{.*}} 'used' stays in memory: the function's address is taken
define internal i128 @used() { ret i128 1 }

; CHECK-DAG: remark: {{.*}} 'aliased' stays in memory: the function's address is taken
define internal i128 @aliased() { ret i128 1 }

; CHECK-DAG: remark: {{.*}} 'labelled' stays in memory: the address of one of its labels is taken
define internal i128 @labelled() {
  br label %here
here:
  ret i128 1
}

; CHECK-DAG: remark: {{.*}} 'debugged' stays in memory: the function is not to be optimised
define internal i128 @debugged() noinline optnone { ret i128 1 }

; CHECK-DAG: remark: {{.*}} '__multi3' stays in memory: the backend may call the function by its name
define internal i128 @__multi3(i128 %a, i128 %b) { ret i128 %a }

; CHECK-DAG: remark: {{.*}} 'miscalled' stays in memory: a call has another type than the function
define internal i128 @miscalled() { ret i128 1 }

; CHECK-DAG: remark: {{.*}} 'large' stays in memory: it is too large
define internal [20 x i32] @large() { ret [20 x i32] zeroinitializer }

; CHECK-DAG: remark: {{.*}} 'tied' stays in memory: a tail call ties it to a function that is kept
define internal i128 @tied() {
  %r = tail call i128 @elsewhere()
  ret i128 %r
}

; CHECK-DAG: remark: {{.*}} parameter 2 of 'leaks' stays in memory: its address escapes
define internal void @leaks(i32 %x, ptr byval(%Pair) %in) {
  store ptr %in, ptr @saved
  ret void
}

; CHECK-DAG: remark: {{.*}} 'indexes' stays in memory: it is accessed in a way that only memory allows
define internal void @indexes(ptr sret(%Pair) %out, i32 %i) {
  %at = getelementptr i32, ptr %out, i32 %i
  store i32 1, ptr %at
  ret void
}

; CHECK-DAG: remark: {{.*}} 'jumps' stays in memory: the function calls setjmp
define internal void @jumps(ptr sret(%Pair) %out) {
  %x = call i32 @twice()
  store i32 %x, ptr %out
  ret void
}

; CHECK-DAG: remark: {{.*}} 'shared' stays in memory: another pointer may reach it during a call
define internal void @shared(ptr sret(%Pair) %out) {
  store i32 1, ptr %out
  ret void
}

; CHECK-DAG: remark: {{.*}} 'unwinds' stays in memory: a caller may read it after unwinding
define internal void @unwinds(ptr noalias sret(%Pair) %out) nounwind {
  store i32 1, ptr %out
  call i128 @elsewhere()
  ret void
}

; CHECK-DAG: remark: {{.*}} 'sometimes' stays in memory: a caller may rely on a field that is not always written
define internal void @sometimes(ptr dead_on_unwind noalias sret(%Pair) %out, i1 %c) {
  br i1 %c, label %write, label %done
write:
  store i32 1, ptr %out
  br label %done
done:
  ret void
}

; CHECK-DAG: remark: {{.*}} 'stored' stays in memory: its callers need it there
define internal void @stored(ptr dead_on_unwind noalias sret(%Pair) %out, %Pair %v) {
  store %Pair %v, ptr %out
  ret void
}

define void @use(ptr %p, %Pair %v) {
  %r = call i128 @changed()
  store i128 %r, ptr %p
  call i128 @miscalled(i32 1)
  call void @shared(ptr sret(%Pair) %p)
  call void @unwinds(ptr sret(%Pair) %p)
  call void @sometimes(ptr sret(%Pair) %p, i1 true)
  call void @stored(ptr sret(%Pair) %p, %Pair %v)
  call void @stored(ptr sret(%Pair) %p, %Pair %v)
  call void @stored(ptr sret(%Pair) %p, %Pair %v)
  ret void
}
