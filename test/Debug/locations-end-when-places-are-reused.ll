; RUN: %llc %s -stop-after=stackvm-follow-variables -o - | FileCheck %s

; CHECK-DAG: ![[X:[0-9]+]] = !DILocalVariable(name: "x"
; CHECK-DAG: ![[Y:[0-9]+]] = !DILocalVariable(name: "y"

declare i32 @f(i32)
declare void @g(i32, i32, i32)

; `x` is no longer needed after the first call, and `y` takes its local.
; CHECK-LABEL: name: reused
; CHECK: DBG_VALUE target-index(local), $noreg, ![[X]]
; CHECK: CALL @f
; CHECK-NEXT: LOCAL_{{SET|TEE}} 0
; CHECK-NEXT: DBG_VALUE $noreg, $noreg, ![[X]]
; CHECK-NEXT: DBG_VALUE target-index(local), $noreg, ![[Y]]

; Its next value lies above another on the stack, until the call takes it.
; CHECK: I32_MUL
; CHECK-NEXT: DBG_VALUE target-index(operand-stack) + 1, $noreg, ![[X]]
; CHECK: DBG_VALUE $noreg, $noreg, ![[X]]
; CHECK-NEXT: CALL @g

; Nothing holds the parameter by now.
; CHECK-NEXT: DBG_VALUE $noreg, $noreg, ![[Y]]
define void @reused(i32 %x) !dbg !2 {
    #dbg_value(i32 %x, !4, !DIExpression(), !6)
  %y = call i32 @f(i32 %x), !dbg !6
    #dbg_value(i32 %y, !5, !DIExpression(), !6)
  %square = mul i32 %y, %y, !dbg !6
    #dbg_value(i32 %square, !4, !DIExpression(), !6)
  call void @g(i32 %y, i32 %square, i32 1), !dbg !6
    #dbg_value(i32 %x, !5, !DIExpression(), !6)
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!7}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "reused.c", directory: "/")
!2 = distinct !DISubprogram(name: "reused", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
!3 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!4 = !DILocalVariable(name: "x", arg: 1, scope: !2, type: !3)
!5 = !DILocalVariable(name: "y", scope: !2, type: !3)
!6 = !DILocation(line: 1, scope: !2)
!7 = !{i32 2, !"Debug Info Version", i32 3}
