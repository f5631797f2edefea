; FLAGS: -mattr=+tail-call -O2
; Functions that tail calls join return the same results, even if they write
; different fields, so a long chain of calls needs no stack.
;
; RUN: %check %s
; RUN: %llc -mattr=+tail-call %s -o - | FileCheck %s

%Triple = type { i32, i32, i32 }

; CHECK-DAG: .functype ping ({{.*}}) -> (i32, i32)
define internal void @ping(ptr sret(%Triple) %out, i32 %n) {
  store i32 %n, ptr %out
  %last = icmp eq i32 %n, 1
  br i1 %last, label %done, label %step
step:
  tail call void @pong(ptr sret(%Triple) %out, i32 %n)
  br label %done
done:
  ret void
}

; CHECK-DAG: .functype pong ({{.*}}) -> (i32, i32)
define internal void @pong(ptr sret(%Triple) %out, i32 %n) {
  %second = getelementptr inbounds i8, ptr %out, i32 4
  %third = getelementptr inbounds i8, ptr %out, i32 8
  store i32 %n, ptr %second
  store i32 %n, ptr %third
  %m = sub i32 %n, 1
  tail call void @ping(ptr sret(%Triple) %out, i32 %m)
  ret void
}

; CHECK-DAG: .functype down (i32, i32) -> (i32, i32)
define internal %Triple @down(i32 %n, i32 %count) {
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %step
step:
  %m = sub i32 %n, 1
  %r = musttail call %Triple @again(i32 %m, i32 %count)
  ret %Triple %r
done:
  %result = insertvalue %Triple { i32 0, i32 4, i32 5 }, i32 %count, 0
  ret %Triple %result
}

; CHECK-DAG: .functype again (i32, i32) -> (i32, i32)
define internal %Triple @again(i32 %n, i32 %count) {
  %more = add i32 %count, 1
  %r = musttail call %Triple @down(i32 %n, i32 %more)
  ret %Triple %r
}

; An external function holds the whole cycle to the C ABI.
; CHECK-DAG: .functype held (i32, i32) -> ()
define internal i128 @held(i32 %n) {
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %step
step:
  %r = tail call i128 @holder(i32 %n)
  br label %done
done:
  %result = phi i128 [ 9, %0 ], [ %r, %step ]
  ret i128 %result
}

define i128 @holder(i32 %n) {
  %m = sub i32 %n, 1
  %r = musttail call i128 @held(i32 %m)
  ret i128 %r
}

; What follows a musttail call may return anything.
; CHECK-DAG: .functype careless (i32, i32) -> (i32, i32)
define internal %Triple @careless(i32 %n, i32 %count) {
  %r = musttail call %Triple @down(i32 1, i32 %count)
  ret %Triple poison
}

; A guaranteed tail call that hands on other memory leaves no room for stores.
@spare = global %Triple zeroinitializer

define internal tailcc void @fill(ptr noalias writable dead_on_unwind sret(%Triple) %out, i32 %n) {
  store %Triple { i32 1, i32 2, i32 3 }, ptr %out
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %step
step:
  tail call tailcc void @refill(i32 %n)
  ret void
done:
  ret void
}

define internal tailcc void @refill(i32 %n) {
  %m = sub i32 %n, 1
  tail call tailcc void @fill(ptr sret(%Triple) @spare, i32 %m)
  ret void
}

define i32 @check() {
  %filled = alloca %Triple
  call tailcc void @fill(ptr sret(%Triple) %filled, i32 3000000)
  call %Triple @careless(i32 0, i32 0)

  %triple = alloca %Triple
  call void @ping(ptr sret(%Triple) %triple, i32 3000000)
  %both = load i64, ptr %triple
  %wrong.1 = icmp ne i64 %both, u0x200000001

  %r = call %Triple @down(i32 3000000, i32 0)
  %count = extractvalue %Triple %r, 0
  %five = extractvalue %Triple %r, 2
  %sum = add i32 %count, %five
  %wrong.2 = icmp ne i32 %sum, 3000005

  %nine = call i128 @holder(i32 3000000)
  %wrong.3 = icmp ne i128 %nine, 9

  %either = or i1 %wrong.1, %wrong.2
  %any = or i1 %either, %wrong.3
  %status = zext i1 %any to i32
  ret i32 %status
}
