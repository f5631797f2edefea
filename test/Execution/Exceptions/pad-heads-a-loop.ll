; A cleanup heads a loop, so it is copied. Its phi's old value outlives the call that passes the new one.
; RUN: %check %s
; RUN: %if recent-node %{ %check %s -wasm-use-legacy-eh=false %}
; FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -wasm-enable-sjlj
; RUN: %round-trip %s -O2

@log = global i32 0

declare i32 @__gxx_wasm_personality_v0(...)

define void @throw_if(i1 %condition, i32 %tag) noinline {
  br i1 %condition, label %throw, label %return
throw:
  %is.cpp = icmp eq i32 %tag, 0
  br i1 %is.cpp, label %cpp, label %other
cpp:
  call void @llvm.wasm.throw(i32 0, ptr inttoptr (i32 5 to ptr))
  unreachable
other:
  call void @llvm.wasm.throw(i32 1, ptr inttoptr (i32 6 to ptr))
  unreachable
return:
  ret void
}

define i32 @check() personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke void @throw_if(i1 true, i32 0) to label %wrong unwind label %cleanup
cleanup:
  %round = phi i32 [ 1, %entry ], [ %next, %retry ]
  %wide = phi i128 [ 1, %entry ], [ %shifted, %retry ]
  %pad = cleanuppad within none []
  %old = load i32, ptr @log
  %new = add i32 %old, %round
  store i32 %new, ptr @log
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null]
  catchret from %catch to label %retry
retry:
  %next = add i32 %round, 1
  %shifted = shl i128 %wide, 30
  %again = icmp ult i32 %round, 4
  invoke void @throw_if(i1 %again, i32 0) to label %done unwind label %cleanup
done:
  %sum = load i32, ptr @log
  %high = lshr i128 %wide, 90
  %one = trunc i128 %high to i32
  %a = add i32 %sum, %round
  %b = add i32 %a, %one
  %result = sub i32 %b, 15
  ret i32 %result
wrong:
  ret i32 1
}
