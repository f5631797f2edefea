// Value types. The machine has no registers: a register class stands for a type
// of value, and a bank for a kind of type.

// TableGen wants every class to have a member, which no code ever names.
multiclass ValueClass<list<ValueType> types, int width> {
  let Namespace = "StackVM" in def NAME#_PLACEHOLDER : Register<NAME>;
  def NAME : RegisterClass<"StackVM", types, width,
                           (add !cast<Register>(NAME#_PLACEHOLDER))> {
    let Size = width;
  }
}

defm I32 : ValueClass<[i32], 32>;
defm I64 : ValueClass<[i64], 64>;
defm F32 : ValueClass<[f32], 32>;
defm F64 : ValueClass<[f64], 64>;
defm V128 : ValueClass<[v16i8, v8i16, v4i32, v2i64, v8f16, v4f32, v2f64], 128>;
defm FUNCREF : ValueClass<[funcref], 8>;
defm EXTERNREF : ValueClass<[externref], 8>;
defm EXNREF : ValueClass<[exnref], 8>;

def IntRegBank : RegisterBank<"int", [I32, I64]>;
def FloatRegBank : RegisterBank<"fp", [F32, F64]>;
def VectorRegBank : RegisterBank<"vector", [V128]>;
def ReferenceRegBank : RegisterBank<"reference", [FUNCREF, EXTERNREF, EXNREF]>;

// The class that holds a scalar type, and the instruction TYPE_NAME.
class ClassOf<ValueType type> {
  RegisterClass Value = !cast<RegisterClass>(!toupper(!cast<string>(type)));
}
class OpOf<ValueType type, string name> {
  Instruction Value = !cast<Instruction>(!toupper(!cast<string>(type))#"_"#name);
}
