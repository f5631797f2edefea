; A flag of the compiler marks every function, so only the first with each cause is named.
; RUN: not %llc -start-before=stackvm-admit -stop-after=stackvm-admit %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=error

; CHECK: error: in function 'split': there is only one stack in memory; remove -fsplit-stack
define void @split() "split-stack" {
  ret void
}

define void @also_split() "split-stack" {
  ret void
}

; CHECK: error: {{.*}}'llvm.stackvm.unwinds': the name is reserved for StackVM; choose another
declare i1 @llvm.stackvm.unwinds()
