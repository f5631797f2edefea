// Locals and globals. These work on values of any type, so their operands name
// no class.

let hasSideEffects = true in {
  // From Stackify to Locals, a local is a virtual register that is set once.
  def GET : Pseudo<(outs unknown:$value), (ins unknown:$local)>;
  def SET : Pseudo<(outs unknown:$local), (ins unknown:$value)>;
  def TEE : Pseudo<(outs unknown:$result, unknown:$local), (ins unknown:$value)>;

  // From Locals on, it is a number.
  def LOCAL_GET : Inst<0x20, "local.get", (outs unknown:$value), (ins index:$local), Indices>;
  def LOCAL_SET : Inst<0x21, "local.set", (outs), (ins index:$local, unknown:$value), Indices>;
  def LOCAL_TEE : Inst<0x22, "local.tee", (outs unknown:$result),
                       (ins index:$local, unknown:$value), Indices>;

  def DROP : Inst<0x1a, "drop", (outs), (ins unknown:$value)>;
}

let mayLoad = true in
def GLOBAL_GET : Inst<0x23, "global.get", (outs unknown:$value), (ins index:$global), Indices>;
// The same for a global that stays as the loader set it: a constant, which is
// made again at each use.
let isMoveImm = true, isCodeGenOnly = true in
def GLOBAL_CONSTANT : Inst<0x23, "global.get", (outs address:$value), (ins index:$global), Indices>;
let mayStore = true in
def GLOBAL_SET : Inst<0x24, "global.set", (outs), (ins index:$global, unknown:$value), Indices>;

// The address of a stack object plus an offset, until the frame is laid out.
def FRAME_ADDRESS : Pseudo<(outs unknown:$result), (ins index:$object, index:$offset)>;
