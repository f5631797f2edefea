; Under the multi-value ABI the libraries keep the standard one, unless a flag
; says that they were built for it. The address of a library function is a thunk.
; FLAGS: -mattr=+multivalue -target-abi=experimental-mv
; RUN: %check %s
; RUN: %llc %s -mattr=+multivalue -target-abi=experimental-mv -o - | FileCheck %s --check-prefix=STANDARD
; RUN: %llc %s -mattr=+multivalue -target-abi=experimental-mv -stackvm-multivalue-runtime -o - \
; RUN:   | FileCheck %s --check-prefix=REBUILT

; STANDARD-DAG: .functype __fixtfti (i32, i64, i64) -> ()
; STANDARD-DAG: .functype floorl (i32, i64, i64) -> ()
; STANDARD-DAG: .functype floorl.multivalue (i64, i64) -> (i64, i64)
; REBUILT-DAG: .functype __fixtfti (i64, i64) -> (i64, i64)
; REBUILT-DAG: .functype floorl (i64, i64) -> (i64, i64)

declare fp128 @floorl(fp128)

@function = global ptr @floorl

define i32 @check() {
  %floor = load volatile ptr, ptr @function
  %two = call fp128 %floor(fp128 0xL00000000000000004000400000000000)
  %whole = fptosi fp128 %two to i128
  %wrong = icmp ne i128 %whole, 2
  %result = zext i1 %wrong to i32
  ret i32 %result
}
