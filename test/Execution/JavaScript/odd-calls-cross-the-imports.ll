; Calls that C++ does not make arrive too, and so do their exceptions.
; RUN: %check-in-host %s --one-side

@_ZTIi = external global i8

declare i32 @__gxx_personality_v0(...)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

; The name is free for a local function.
define internal i32 @invoke_iii(i32 %a, i32 %b) {
  %difference = sub i32 %a, %b
  ret i32 %difference
}

define swiftcc i32 @swift(i32 %a, ptr swifterror %error) {
  store ptr @_ZTIi, ptr %error
  ret i32 %a
}

define { i8, bfloat, i65 } @several(bfloat %a, i65 %b) {
  %one = insertvalue { i8, bfloat, i65 } { i8 1, bfloat poison, i65 poison }, bfloat %a, 1
  %two = insertvalue { i8, bfloat, i65 } %one, i65 %b, 2
  ret { i8, bfloat, i65 } %two
}

; With the callee, these are more parameters than an import can have.
define i32 @many([1000 x i32] %all) {
  %last = extractvalue [1000 x i32] %all, 999
  %zero = icmp eq i32 %last, 0
  br i1 %zero, label %throw, label %return
throw:
  call void @__cxa_throw(ptr @_ZTIi, ptr @_ZTIi, ptr null)
  unreachable
return:
  ret i32 %last
}

define ptr addrspace(10) @same(ptr addrspace(10) %reference) {
  ret ptr addrspace(10) %reference
}

define i1 @reference_outlives_a_jump() {
entry:
  %first = alloca [8 x i32]
  %second = alloca [8 x i32]
  %ignored = call i32 @setjmp(ptr %first)
  %null = call ptr addrspace(10) @llvm.wasm.ref.null.extern()
  %reference = call ptr addrspace(10) @same(ptr addrspace(10) %null)
  %again = call i32 @setjmp(ptr %second)
  %jumped = icmp ne i32 %again, 0
  br i1 %jumped, label %done, label %jump
jump:
  call void @longjmp(ptr %second, i32 1)
  unreachable
done:
  %flag = call i32 @llvm.wasm.ref.is_null.extern(ptr addrspace(10) %reference)
  %is_null = icmp ne i32 %flag, 0
  ret i1 %is_null
}

define i32 @check() personality ptr @__gxx_personality_v0 {
entry:
  %error = alloca swifterror ptr
  store ptr null, ptr %error
  %five = invoke i32 @invoke_iii(i32 7, i32 2) to label %unprototyped unwind label %wrong
unprototyped:
  %three = invoke i32 (i32, ...) @invoke_iii(i32 %five, i32 2) to label %swift unwind label %wrong
swift:
  %same = invoke swiftcc i32 @swift(i32 %three, ptr swifterror %error) to label %several unwind label %wrong
several:
  %set = load ptr, ptr %error
  %all = invoke { i8, bfloat, i65 } @several(bfloat 1.5, i65 -2) to label %many unwind label %wrong
many:
  %array = insertvalue [1000 x i32] zeroinitializer, i32 %same, 999
  %last = invoke i32 @many([1000 x i32] %array) to label %throws unwind label %wrong
throws:
  %never = invoke i32 @many([1000 x i32] zeroinitializer) to label %fail unwind label %right
right:
  %pad = landingpad { ptr, i32 } catch ptr null
  %float = extractvalue { i8, bfloat, i65 } %all, 1
  %bits = bitcast bfloat %float to i16
  %wide = extractvalue { i8, bfloat, i65 } %all, 2
  %ok0 = call i1 @reference_outlives_a_jump()
  %ok1 = icmp eq i32 %last, 3
  %ok2 = icmp eq ptr %set, @_ZTIi
  %ok3 = icmp eq i16 %bits, u0x3fc0
  %ok4 = icmp eq i65 %wide, -2
  %and1 = and i1 %ok0, %ok1
  %and2 = and i1 %and1, %ok2
  %and3 = and i1 %and2, %ok3
  %ok = and i1 %and3, %ok4
  %status = select i1 %ok, i32 0, i32 1
  ret i32 %status
wrong:
  %other = landingpad { ptr, i32 } catch ptr null
  br label %fail
fail:
  ret i32 2
}
