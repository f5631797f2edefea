; RUN: %llc %s -o - | FileCheck %s

; CHECK: .import_module clock, host
; CHECK: .import_name clock, now
define available_externally i32 @clock() "wasm-import-module"="host" "wasm-import-name"="now" {
  ret i32 0
}

define i32 @caller() {
  %now = call i32 @clock()
  ret i32 %now
}
