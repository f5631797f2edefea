// Floating-point instructions, each given by its distance from the first
// comparison or operation of its width.

multiclass Float<ValueType type, int compare, int operate> {
  let isCommutable = true in {
    def _EQ : Comparison<compare, "eq", SETOEQ, type>;
    def _NE : Comparison<!add(compare, 1), "ne", SETUNE, type>;
  }
  def _LT : Comparison<!add(compare, 2), "lt", SETOLT, type>;
  def _GT : Comparison<!add(compare, 3), "gt", SETOGT, type>;
  def _LE : Comparison<!add(compare, 4), "le", SETOLE, type>;
  def _GE : Comparison<!add(compare, 5), "ge", SETOGE, type>;

  def _ABS : Unary<operate, "abs", fabs, type>;
  def _NEG : Unary<!add(operate, 1), "neg", fneg, type>;
  def _CEIL : Unary<!add(operate, 2), "ceil", fceil, type>;
  def _FLOOR : Unary<!add(operate, 3), "floor", ffloor, type>;
  def _TRUNC : Unary<!add(operate, 4), "trunc", ftrunc, type>;
  def _NEAREST : Unary<!add(operate, 5), "nearest", froundeven, type>;
  def _SQRT : Unary<!add(operate, 6), "sqrt", fsqrt, type>;
  def _SUB : Binary<!add(operate, 8), "sub", fsub, type>;
  def _DIV : Binary<!add(operate, 10), "div", fdiv, type>;
  let isCommutable = true in {
    def _ADD : Binary<!add(operate, 7), "add", fadd, type>;
    def _MUL : Binary<!add(operate, 9), "mul", fmul, type>;
    def _MIN : Binary<!add(operate, 11), "min", fminimum, type>;
    def _MAX : Binary<!add(operate, 12), "max", fmaximum, type>;
  }
  def _COPYSIGN : Binary<!add(operate, 13), "copysign", fcopysign, type>;

  def _SELECT : Select<type>;
}

defm F32 : Float<f32, 0x5b, 0x8b>;
defm F64 : Float<f64, 0x61, 0x99>;

def F32_CONST : Constant<0x43, f32, f32imm, fpimm, F32Constant>;
def F64_CONST : Constant<0x44, f64, f64imm, fpimm, F64Constant>;

foreach type = [f32, f64] in {
  defm : SelectOnZero<type>;

  // The rounding mode is always to nearest, and there are no exceptions.
  def : Pat<(frint type:$a), (OpOf<type, "NEAREST">.Value $a)>;
  def : Pat<(fnearbyint type:$a), (OpOf<type, "NEAREST">.Value $a)>;

  // The comparisons that the machine lacks.
  defvar EQ = OpOf<type, "EQ">.Value;
  defvar NE = OpOf<type, "NE">.Value;
  defvar LT = OpOf<type, "LT">.Value;
  defvar GT = OpOf<type, "GT">.Value;
  defvar LE = OpOf<type, "LE">.Value;
  defvar GE = OpOf<type, "GE">.Value;
  def : Pat<(i32 (setuge type:$a, type:$b)), (I32_EQZ (LT $a, $b))>;
  def : Pat<(i32 (setule type:$a, type:$b)), (I32_EQZ (GT $a, $b))>;
  def : Pat<(i32 (setugt type:$a, type:$b)), (I32_EQZ (LE $a, $b))>;
  def : Pat<(i32 (setult type:$a, type:$b)), (I32_EQZ (GE $a, $b))>;
  def : Pat<(i32 (setone type:$a, type:$b)), (I32_OR (LT $a, $b), (GT $a, $b))>;
  def : Pat<(i32 (setueq type:$a, type:$b)), (I32_EQZ (I32_OR (LT $a, $b), (GT $a, $b)))>;
  def : Pat<(i32 (seto type:$a, type:$b)), (I32_AND (EQ $a, $a), (EQ $b, $b))>;
  def : Pat<(i32 (setuo type:$a, type:$b)), (I32_OR (NE $a, $a), (NE $b, $b))>;
}
