; RUN: %llc -mattr=+atomics -relocation-model=pic %s -o - | FileCheck %s -DT=i32 --check-prefixes=CHECK,ONE
; RUN: %llc -mattr=+atomics -relocation-model=pic -mtriple=wasm64-emscripten %s -o - \
; RUN:   | FileCheck %s -DT=i64 --check-prefixes=CHECK,MANY
; RUN: %round-trip %s -O2 -mattr=+atomics -relocation-model=pic -mtriple=wasm32-emscripten

@near = hidden global [8 x i32] zeroinitializer
@far = external global [8 x i32]
@own = internal thread_local global i32 0
@general = external thread_local global i32
@initial = external thread_local(initialexec) global i32
@dynamic = external thread_local(localdynamic) global i32
@local = external thread_local(localexec) global i32
declare void @use(ptr)

; The linker does not know the address, so it cannot be the access's offset.
; CHECK-LABEL: element:
; CHECK:       global.get __memory_base
; CHECK-NEXT:  [[T]].const near@MBREL
; CHECK:       i32.load 0
define hidden i32 @element(i32 %i) {
  %p = getelementptr inbounds nuw i32, ptr @near, i32 %i
  %v = load i32, ptr %p
  ret i32 %v
}

; CHECK-LABEL: field:
; CHECK:       global.get far@GOT
; CHECK-NEXT:  i32.load 8
define i32 @field() {
  %v = load i32, ptr getelementptr inbounds (i8, ptr @far, i32 8)
  ret i32 %v
}

; An address is computed only on the path that needs it.
; CHECK-LABEL: rarely:
; CHECK-NOT:   global.get
; CHECK:       {{if}}
; CHECK:       global.get __memory_base
; CHECK-NEXT:  [[T]].const near@MBREL+4
; CHECK-NEXT:  [[T]].add
; CHECK:       global.get __table_base
; CHECK-NEXT:  [[T]].const element@TBREL
; CHECK:       global.get use@GOT
define void @rarely(i1 zeroext %c) {
  br i1 %c, label %then, label %end
then:
  call void @use(ptr getelementptr (i8, ptr @near, i32 4))
  call void @use(ptr @element)
  call void @use(ptr @use)
  br label %end
end:
  ret void
}

; CHECK-LABEL: models:
; CHECK:       global.get __tls_base
; CHECK-NEXT:  [[T]].const own@TLSREL
; ONE:         i32.const general@TLSREL
; ONE:         i32.const initial@TLSREL
; MANY:        global.get general@GOT@TLS
; MANY:        global.get initial@GOT@TLS
; CHECK:       [[T]].const dynamic@TLSREL
; CHECK:       [[T]].const local@TLSREL
define void @models() {
  call void @use(ptr @own)
  %general = call ptr @llvm.threadlocal.address(ptr @general)
  call void @use(ptr %general)
  call void @use(ptr @initial)
  call void @use(ptr @dynamic)
  call void @use(ptr @local)
  ret void
}
