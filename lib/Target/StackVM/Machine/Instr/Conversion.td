// Conversions between scalar types.

def I32_WRAP_I64 : Unary<0xa7, "wrap_i64", trunc, i32, i64>;
def I64_EXTEND_I32_S : Unary<0xac, "extend_i32_s", sext, i64, i32>;
def I64_EXTEND_I32_U : Unary<0xad, "extend_i32_u", zext, i64, i32>;
def : Pat<(i64 (anyext i32:$a)), (I64_EXTEND_I32_U $a)>;

class SignExtension<int opcode, ValueType type, ValueType from>
    : Unary<opcode, "extend"#from.Size#"_s", null_frag, type> {
  let Pattern = [(set type:$result, (sext_inreg type:$a, from))];
  let Predicates = [HasSignExt];
}

def I32_EXTEND8_S : SignExtension<0xc0, i32, i8>;
def I32_EXTEND16_S : SignExtension<0xc1, i32, i16>;
def I64_EXTEND8_S : SignExtension<0xc2, i64, i8>;
def I64_EXTEND16_S : SignExtension<0xc3, i64, i16>;
def I64_EXTEND32_S : SignExtension<0xc4, i64, i32>;

def F32_DEMOTE_F64 : Unary<0xb6, "demote_f64", fpround, f32, f64>;
def F64_PROMOTE_F32 : Unary<0xbb, "promote_f32", fpextend, f64, f32>;

// A copy between the integer and the float bank is selected as one of these.
def I32_REINTERPRET_F32 : Unary<0xbc, "reinterpret_f32", null_frag, i32, f32>;
def I64_REINTERPRET_F64 : Unary<0xbd, "reinterpret_f64", null_frag, i64, f64>;
def F32_REINTERPRET_I32 : Unary<0xbe, "reinterpret_i32", null_frag, f32, i32>;
def F64_REINTERPRET_I64 : Unary<0xbf, "reinterpret_i64", null_frag, f64, i64>;

// The conversions between one integer and one float type. Each unsigned opcode
// follows its signed one.
multiclass Conversions<ValueType integer, ValueType float, int convert,
                       int truncate, int saturate> {
  defvar I = !toupper(!cast<string>(integer));
  defvar F = !toupper(!cast<string>(float));
  foreach unsigned = [0, 1] in {
    defvar s = !if(unsigned, "_u", "_s");
    defvar S = !toupper(s);
    def NAME#F#_CONVERT_#I#S
        : Unary<!add(convert, unsigned), "convert_"#integer#s,
                !if(unsigned, uint_to_fp, sint_to_fp), float, integer>;

    let hasSideEffects = true in
    def NAME#I#_TRUNC_#F#S
        : Unary<!add(truncate, unsigned), "trunc_"#float#s,
                !if(unsigned, int_wasm_trunc_unsigned, int_wasm_trunc_signed),
                integer, float>;

    let Predicates = [HasNontrappingFPToInt] in {
      def NAME#I#_TRUNC_SAT_#F#S
          : Unary<!add(saturate, unsigned), "trunc_sat_"#float#s,
                  !if(unsigned, fp_to_uint, fp_to_sint), integer, float>;
      foreach node = !if(unsigned,
                         [fp_to_uint_sat_gi, int_wasm_trunc_saturate_unsigned],
                         [fp_to_sint_sat_gi, int_wasm_trunc_saturate_signed]) in
        def : Pat<(integer (node float:$a)),
                  (!cast<Instruction>(NAME#I#"_TRUNC_SAT_"#F#S) $a)>;
    }
  }
}

defm "" : Conversions<i32, f32, 0xb2, 0xa8, 0xfc0000>;
defm "" : Conversions<i32, f64, 0xb7, 0xaa, 0xfc0002>;
defm "" : Conversions<i64, f32, 0xb4, 0xae, 0xfc0004>;
defm "" : Conversions<i64, f64, 0xb9, 0xb0, 0xfc0006>;
