// Exceptions, in both encodings. Machine/Unwinding.h says how blocks use them.
//
// Both tags carry one address.

let hasSideEffects = true, Predicates = [HasExceptionHandling] in {

let isTerminator = true, isBarrier = true in {
  def THROW : Inst<0x08, "throw", (outs), (ins index:$tag, address:$payload), Indices>;
  def THROW_REF : Inst<0x0a, "throw_ref", (outs), (ins EXNREF:$exception)>;
  def RETHROW : Inst<0x09, "rethrow", (outs), (ins index:$depth), Indices>;
  // A RETHROW until Structure. It names the pad that caught the exception.
  def RETHROW_FROM : Pseudo<(outs), (ins label:$pad)>;
}

// The legacy encoding. A pad opens with one of the two catches.
def TRY : Inst<0x06, "try", (outs), (ins index:$type), BlockType>;
def CATCH : Inst<0x07, "catch", (outs address:$payload), (ins index:$tag), Indices>;
def CATCH_ALL : Inst<0x19, "catch_all", (outs), (ins)>;
def DELEGATE : Inst<0x18, "delegate", (outs), (ins index:$depth), Indices>;
def END_TRY : Inst<0x0b, "end_try", (outs), (ins)>;

// The standard encoding. A clause of a `try_table` branches to the pad, which
// opens with a pseudo that names what the clause has pushed.
def TRY_TABLE : Inst<0x1f, "try_table", (outs), (ins variable_ops), CatchList>;
def END_TRY_TABLE : Inst<0x0b, "end_try_table", (outs), (ins)>;
def CAUGHT : Pseudo<(outs address:$payload), (ins index:$tag)>;
def CAUGHT_ALL : Pseudo<(outs), (ins)>;
def CAUGHT_ALL_REF : Pseudo<(outs EXNREF:$exception), (ins)>;

}
