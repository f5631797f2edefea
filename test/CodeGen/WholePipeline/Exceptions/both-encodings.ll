; What follows a pad leaves its `try`, and a call that stays inside is delegated.
; RUN: %llc -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -asm-verbose=false %s -o - \
; RUN:   | FileCheck %s --check-prefix=LEGACY
; RUN: %llc -mattr=+exception-handling -exception-model=wasm -wasm-enable-eh -asm-verbose=false %s -o - \
; RUN:   -wasm-use-legacy-eh=false | FileCheck %s --check-prefix=TABLE

declare i32 @__gxx_wasm_personality_v0(...)
declare void @first()
declare void @outside()
declare void @second()
declare void @destroy()
declare void @after()

; LEGACY-LABEL: cleanup:
; LEGACY:       try
; LEGACY-NEXT:  call first
; LEGACY-NEXT:  try
; LEGACY-NEXT:  call outside
; LEGACY-NEXT:  delegate 1
; LEGACY-NEXT:  call second
; LEGACY:       catch_all
; LEGACY-NEXT:  call destroy
; LEGACY-NEXT:  rethrow 0
; LEGACY:       end_try
; LEGACY-NEXT:  call after

; TABLE-LABEL: cleanup:
; TABLE:       block exnref
; TABLE-NEXT:  try_table (catch_all_ref 0)
; TABLE-NEXT:  call first
; TABLE-NEXT:  end_try_table
; TABLE-NEXT:  call outside
; TABLE-NEXT:  try_table (catch_all_ref 0)
; TABLE-NEXT:  call second
; TABLE-NEXT:  end_try_table
; TABLE-NEXT:  call after
; TABLE-NEXT:  return
; TABLE:       end_block
; TABLE:       call destroy
; TABLE:       throw_ref
define void @cleanup() personality ptr @__gxx_wasm_personality_v0 {
  invoke void @first() to label %middle unwind label %pad
middle:
  call void @outside()
  invoke void @second() to label %done unwind label %pad
pad:
  %token = cleanuppad within none []
  call void @destroy() [ "funclet"(token %token) ]
  cleanupret from %token unwind to caller
done:
  call void @after()
  ret void
}
