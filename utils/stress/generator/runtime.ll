; Shared by the programs of a batch.

@checksum = internal global i64 0
@fuel = internal global i32 0
@scratch = internal global [512 x i8] zeroinitializer, align 16

declare i32 @putchar(i32)

define internal void @mix(i64 %word) noinline {
  %old = load i64, ptr @checksum
  %joined = xor i64 %old, %word
  %spread = mul i64 %joined, 6364136223846793005
  %high = lshr i64 %spread, 29
  %new = xor i64 %spread, %high
  store i64 %new, ptr @checksum
  ret void
}

define internal void @mix.bytes(ptr %bytes, i32 %size) noinline {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i8, ptr %bytes, i32 %index
  %byte = load i8, ptr %address
  %word = zext i8 %byte to i64
  call void @mix(i64 %word)
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal void @mix.wide(i320 %value) noinline {
  store i320 %value, ptr @scratch, align 16
  call void @mix.bytes(ptr @scratch, i32 40)
  ret void
}

; All NaNs count as one value.
define internal void @mix.double(double %value) noinline {
  %nan = fcmp uno double %value, %value
  %bits = bitcast double %value to i64
  %word = select i1 %nan, i64 -1, i64 %bits
  call void @mix(i64 %word)
  ret void
}

define internal void @mix.float(float %value) noinline {
  %wide = fpext float %value to double
  call void @mix.double(double %wide)
  ret void
}

define internal void @mix.half(half %value) noinline {
  %wide = fpext half %value to float
  call void @mix.float(float %wide)
  ret void
}

define internal void @mix.fp128(fp128 %value) noinline {
  %nan = fcmp uno fp128 %value, %value
  %bits = bitcast fp128 %value to i128
  %fixed = select i1 %nan, i128 -1, i128 %bits
  store i128 %fixed, ptr @scratch, align 16
  call void @mix.bytes(ptr @scratch, i32 16)
  ret void
}

; Runs a program, and prints its checksum as a line of 16 letters.
define internal void @run(ptr %program) noinline {
entry:
  store i64 1, ptr @checksum
  store i32 12, ptr @fuel
  call void %program()
  %checksum = load i64, ptr @checksum
  br label %loop
loop:
  %shift = phi i64 [ 0, %entry ], [ %next, %loop ]
  %rest = lshr i64 %checksum, %shift
  %low = trunc i64 %rest to i32
  %digit = and i32 %low, 15
  %letter = add i32 %digit, 97
  call i32 @putchar(i32 %letter)
  %next = add i64 %shift, 4
  %more = icmp ult i64 %next, 64
  br i1 %more, label %loop, label %done
done:
  call i32 @putchar(i32 10)
  ret void
}
