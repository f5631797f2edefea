; A recursive function returns its callee's second result first, and the sum of both second.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s

define {i32, i32} @fib(i32 %n) noinline {
entry:
  %last = icmp eq i32 %n, 0
  br i1 %last, label %base, label %step
base:
  ret {i32, i32} {i32 0, i32 1}
step:
  %m = sub i32 %n, 1
  %pair = call {i32, i32} @fib(i32 %m)
  %a = extractvalue {i32, i32} %pair, 0
  %b = extractvalue {i32, i32} %pair, 1
  %sum = add i32 %a, %b
  %t = insertvalue {i32, i32} poison, i32 %b, 0
  %next = insertvalue {i32, i32} %t, i32 %sum, 1
  ret {i32, i32} %next
}

@n = internal global i32 20

define i32 @check() {
  %n = load volatile i32, ptr @n
  %pair = call {i32, i32} @fib(i32 %n)
  %a = extractvalue {i32, i32} %pair, 0
  %wrong = icmp ne i32 %a, 6765
  %code = zext i1 %wrong to i32
  ret i32 %code
}
