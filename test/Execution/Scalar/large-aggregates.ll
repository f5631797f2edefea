; Aggregates with more members than an engine has locals pass through loads,
; stores, phis, selects and insertions.
; RUN: %check %s

%big = type { i16, [60000 x i8] }
%medium = type [600 x i64]

@a = global %big zeroinitializer
@b = global %big zeroinitializer
@m = global %medium zeroinitializer

; Swaps the two n times, and then marks each.
define void @swap(i32 %n, i1 %first) noinline {
entry:
  %a = load %big, ptr @a
  %b = load %big, ptr @b
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %x = phi %big [%a, %entry], [%y, %loop]
  %y = phi %big [%b, %entry], [%x, %loop]
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  %x1 = insertvalue %big %x, i16 7, 0
  %x2 = insertvalue %big %x1, i8 8, 1, 1
  %old = extractvalue %big %x, 0
  %y1 = insertvalue %big %y, i16 %old, 0
  %chosen = select i1 %first, %big %x2, %big zeroinitializer
  %frozen = freeze %big %chosen
  store %big %frozen, ptr @a
  store %big %y1, ptr @b
  ret void
}

define %medium @bump(%medium %in) noinline {
  %last = extractvalue %medium %in, 599
  %out = insertvalue %medium %in, i64 %last, 0
  ret %medium %out
}

define i32 @check() {
  store i8 1, ptr getelementptr (%big, ptr @a, i32 0, i32 1, i32 59999)
  store i8 2, ptr getelementptr (%big, ptr @b, i32 0, i32 1, i32 59999)
  store i16 3, ptr @b
  call void @swap(i32 3, i1 true)
  %a = load %big, ptr @a
  %b = load %big, ptr @b
  store %big zeroinitializer, ptr @b
  %bytes = extractvalue %big %a, 1
  %a.last = extractvalue [60000 x i8] %bytes, 59999
  %a.mark = extractvalue %big %a, 1, 1
  %b.last = extractvalue %big %b, 1, 59999
  %b.head = extractvalue %big %b, 0

  ; A copy may overlap.
  %shifted = load %big, ptr @a
  store %big %shifted, ptr @b
  %tail = load [59999 x i8], ptr getelementptr (i8, ptr @b, i32 2)
  store [59999 x i8] %tail, ptr getelementptr (i8, ptr @b, i32 3)
  %moved = load i16, ptr getelementptr (i8, ptr @b, i32 4)

  %m = load %medium, ptr @m
  %m1 = insertvalue %medium %m, i64 9, 599
  %m2 = call %medium @bump(%medium %m1)
  store %medium %m2, ptr @m
  %m.first = load i64, ptr @m

  %ok1 = icmp eq i8 %a.last, 2
  %ok2 = icmp eq i8 %a.mark, 8
  %ok3 = icmp eq i8 %b.last, 1
  %ok4 = icmp eq i16 %b.head, 3
  %ok5 = icmp eq i16 %moved, 8
  %ok6 = icmp eq i64 %m.first, 9
  %all2 = and i1 %ok1, %ok2
  %all3 = and i1 %all2, %ok3
  %all4 = and i1 %all3, %ok4
  %all5 = and i1 %all4, %ok5
  %all = and i1 %all5, %ok6
  %result = select i1 %all, i32 0, i32 1
  ret i32 %result
}
