// References and tables. An operand whose type depends on the table names no
// class.

// The type after `ref.null` is one byte, so it serves as a prefixed opcode.
class Null<int type, string name>
    : Inst<!add(0xd00000, type), "ref.null_"#name,
           (outs !cast<RegisterClass>(!toupper(name)#"REF"):$result), (ins)>;

let Predicates = [HasReferenceTypes] in {
  def REF_NULL_FUNC : Null<0x70, "func">;
  def REF_NULL_EXTERN : Null<0x6f, "extern">;
  def REF_NULL_EXN : Null<0x69, "exn">;
  def REF_IS_NULL : Inst<0xd1, "ref.is_null", (outs I32:$result), (ins unknown:$value)>;
  // Only assembly has this.
  def REF_FUNC : Inst<0xd2, "ref.func", (outs FUNCREF:$result), (ins index:$function), Indices>;

  let mayLoad = true in {
    def TABLE_GET : Inst<0x25, "table.get", (outs unknown:$value),
                         (ins index:$table, unknown:$at), Indices>;
    def TABLE_SIZE : Inst<0xfc0010, "table.size", (outs unknown:$size),
                          (ins index:$table), Indices>;
  }
  let mayStore = true in {
    def TABLE_SET : Inst<0x26, "table.set", (outs),
                         (ins index:$table, unknown:$at, unknown:$value), Indices>;
    def TABLE_COPY : Inst<0xfc000e, "table.copy", (outs),
                          (ins index:$to_table, index:$from_table, unknown:$to,
                               unknown:$from, unknown:$count), Indices>;
    def TABLE_GROW : Inst<0xfc000f, "table.grow", (outs unknown:$size),
                          (ins index:$table, unknown:$value, unknown:$more), Indices>;
    def TABLE_FILL : Inst<0xfc0011, "table.fill", (outs),
                          (ins index:$table, unknown:$to, unknown:$value,
                               unknown:$count), Indices>;
  }
}

// In MIR the type is a symbol that spells it, as spellTypes() does.
let Predicates = [HasGC] in
def REF_TEST : Inst<0xfb0014, "ref.test", (outs I32:$result),
                    (ins index:$type, FUNCREF:$value), TypeIndex>;
