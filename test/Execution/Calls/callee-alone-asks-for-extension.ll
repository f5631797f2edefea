; RUN: %check %s

@word = global i32 511

define i32 @unsigned(i8 zeroext %x) noinline {
  %wide = zext i8 %x to i32
  ret i32 %wide
}

define i32 @signed(i8 signext %x) noinline {
  %wide = sext i8 %x to i32
  ret i32 %wide
}

define i32 @check() {
  %word = load volatile i32, ptr @word
  %byte = trunc i32 %word to i8
  %u = call i32 @unsigned(i8 %byte)
  %s = call i32 @signed(i8 %byte)
  %sum = add i32 %u, %s
  %status = sub i32 %sum, 254
  ret i32 %status
}
