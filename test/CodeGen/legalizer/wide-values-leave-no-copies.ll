; RUN: %llc -target-abi=experimental-mv -stop-after=legalizer %s -o - | FileCheck %s --implicit-check-not=COPY --implicit-check-not=s128

declare i128 @next(i128)

; CHECK:      [[LOW:%[0-9]+]]:_(s64), [[HIGH:%[0-9]+]]:_(s64) = G_STACKVM_ARGS
; CHECK-NEXT: [[A:%[0-9]+]]:_(s64), [[B:%[0-9]+]]:_(s64) = G_STACKVM_CALL @next, [[LOW]](s64), [[HIGH]](s64)
; CHECK-NEXT: [[X:%[0-9]+]]:_(s64) = G_XOR [[A]], [[LOW]]
; CHECK-NEXT: [[Y:%[0-9]+]]:_(s64) = G_XOR [[B]], [[HIGH]]
; CHECK-NEXT: G_STACKVM_RETURN [[X]](s64), [[Y]](s64)
define i128 @mix(i128 %x) {
  %y = call i128 @next(i128 %x)
  %z = xor i128 %y, %x
  ret i128 %z
}
