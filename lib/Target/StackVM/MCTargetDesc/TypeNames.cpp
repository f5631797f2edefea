#include "MCTargetDesc/TypeNames.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using wasm::ValType;

StringRef StackVM::typeName(ValType Type) {
  switch (Type) {
  case ValType::I32:
    return "i32";
  case ValType::I64:
    return "i64";
  case ValType::F32:
    return "f32";
  case ValType::F64:
    return "f64";
  case ValType::V128:
    return "v128";
  case ValType::FUNCREF:
    return "funcref";
  case ValType::EXTERNREF:
    return "externref";
  case ValType::EXNREF:
    return "exnref";
  case ValType::OTHERREF:
    break;
  }
  reportFatalInternalError("StackVM: a value of an unknown type");
}

void StackVM::printTypes(raw_ostream &OS, ArrayRef<ValType> Types) {
  interleaveComma(map_range(Types, typeName), OS);
}

void StackVM::printSignature(raw_ostream &OS,
                             const wasm::WasmSignature &Signature) {
  OS << '(';
  printTypes(OS, Signature.Params);
  OS << ") -> (";
  printTypes(OS, Signature.Returns);
  OS << ')';
}
