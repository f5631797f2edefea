#include "MCTargetDesc/TypeNames.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using wasm::ValType;

constexpr std::pair<ValType, StringLiteral> Names[] = {
    {ValType::I32, "i32"},
    {ValType::I64, "i64"},
    {ValType::F32, "f32"},
    {ValType::F64, "f64"},
    {ValType::V128, "v128"},
    {ValType::FUNCREF, "funcref"},
    {ValType::EXTERNREF, "externref"},
    {ValType::EXNREF, "exnref"},
};

StringRef StackVM::typeName(ValType Type) {
  for (auto [Known, Name] : Names)
    if (Known == Type)
      return Name;
  return "?";
}

std::optional<ValType> StackVM::typeNamed(StringRef Name) {
  for (auto [Type, Known] : Names)
    if (Known == Name)
      return Type;
  return std::nullopt;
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
