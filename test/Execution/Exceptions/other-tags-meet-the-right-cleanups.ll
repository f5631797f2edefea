; Another tag passes a catch on its way to a cleanup, which reads the catch's phi.
; RUN: %check %s
; RUN: %check %s -mcpu=mvp -O2
; RUN: %if recent-node %{ %check %s -wasm-use-legacy-eh=false %}
; FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -wasm-enable-sjlj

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

define void @passes(i1 %early) noinline personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke void @throw_if(i1 %early, i32 1) to label %later unwind label %dispatch
later:
  invoke void @throw_if(i1 true, i32 1) to label %done unwind label %dispatch
dispatch:
  %where = phi i32 [ 10, %entry ], [ 20, %later ]
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null]
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  store i32 %where, ptr @log
  cleanupret from %pad unwind to caller
done:
  ret void
}

; A nounwind call can still be left by longjmp, and is in no cleanup's scope.
define void @between(i1 %jump) noinline personality ptr @__gxx_wasm_personality_v0 {
entry:
  invoke void @throw_if(i1 false, i32 0) to label %outside unwind label %cleanup
outside:
  call void @throw_if(i1 %jump, i32 1) nounwind
  invoke void @throw_if(i1 true, i32 1) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  store i32 30, ptr @log
  cleanupret from %pad unwind to caller
done:
  ret void
}

define i32 @logged(ptr %function, i1 %argument) noinline personality ptr @__gxx_wasm_personality_v0 {
  store i32 0, ptr @log
  invoke void %function(i1 %argument) to label %wrong unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch []
  %payload = call ptr @llvm.wasm.catch(i32 1)
  catchret from %catch to label %done
done:
  %six = ptrtoint ptr %payload to i32
  %log = load i32, ptr @log
  %sum = add i32 %log, %six
  ret i32 %sum
wrong:
  ret i32 -1
}

define i32 @check() {
  %a = call i32 @logged(ptr @passes, i1 true)
  %b = call i32 @logged(ptr @passes, i1 false)
  %c = call i32 @logged(ptr @between, i1 true)
  %d = call i32 @logged(ptr @between, i1 false)
  %wa = xor i32 %a, 16
  %wb = xor i32 %b, 26
  %wc = xor i32 %c, 6
  %wd = xor i32 %d, 36
  %ab = or i32 %wa, %wb
  %cd = or i32 %wc, %wd
  %wrong = or i32 %ab, %cd
  ret i32 %wrong
}
