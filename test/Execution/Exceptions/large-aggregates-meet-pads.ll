; No copy of a large aggregate may come between a call and its unwind edge.
; RUN: %check %s
; RUN: %check %s -mattr=-bulk-memory,-bulk-memory-opt
; FLAGS: -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh

%Large = type [600 x i64]

@source = global %Large zeroinitializer
@target = global %Large zeroinitializer

declare i32 @__gxx_wasm_personality_v0(...)

define void @throw_if(i1 %condition) noinline {
  br i1 %condition, label %throw, label %return
throw:
  call void @llvm.wasm.throw(i32 0, ptr null)
  unreachable
return:
  ret void
}

define i32 @check() personality ptr @__gxx_wasm_personality_v0 {
entry:
  store i64 1, ptr @source
  %first = load %Large, ptr @source
  invoke void @throw_if(i1 false) to label %again unwind label %pad
again:
  store i64 2, ptr @source
  %second = load %Large, ptr @source
  invoke void @throw_if(i1 true) to label %returned unwind label %pad
returned:
  %kept = phi %Large [ %second, %again ]
  store %Large %kept, ptr @target
  ret i32 1
pad:
  %large = phi %Large [ %first, %entry ], [ %second, %again ]
  %small = phi i64 [ 10, %entry ], [ 20, %again ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null]
  catchret from %catch to label %caught
caught:
  %member = extractvalue %Large %large, 0
  %sum = add i64 %member, %small
  %wrong = icmp ne i64 %sum, 22
  %status = zext i1 %wrong to i32
  ret i32 %status
}
