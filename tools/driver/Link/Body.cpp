#include "Link/Body.h"
#include "Link/Binary.h"
#include <array>

using namespace llvm;
using namespace llvm::StackVM;

namespace {

enum Immediate : uint8_t {
  None,
  Unsigned,
  Signed,
  /// The type of a value, or of a block.
  Type,
  /// An alignment, perhaps a memory, and an offset.
  Address,
  Callee,
  FunctionValue,
  Raw1,
  Raw4,
  Raw8,
  Raw16,
  /// These three are vectors.
  Labels,
  Types,
  Catches,
};

/// A run of opcodes with the same immediates. An opcode that has a prefix is
/// written with the prefix in front of its last four digits.
struct Format {
  uint32_t First, Last;
  std::array<Immediate, 2> Immediates = {};
};

constexpr uint32_t If = 0x04, BrIf = 0x0d, TableGet = 0x25,
                   TableCopy = 0xfc'000e, FirstPrefix = 0xfb;

constexpr Format Formats[] = {
    {0x00, 0x01},
    {0x02, 0x04, {Type}}, // block, loop, if
    {0x05, 0x05},
    {0x06, 0x06, {Type}},     // try
    {0x07, 0x09, {Unsigned}}, // catch, throw, rethrow
    {0x0a, 0x0b},
    {0x0c, 0x0d, {Unsigned}},         // br, br_if
    {0x0e, 0x0e, {Labels, Unsigned}}, // br_table
    {0x0f, 0x0f},
    {0x10, 0x10, {Callee}},             // call
    {0x11, 0x11, {Unsigned, Unsigned}}, // call_indirect
    {0x12, 0x12, {Callee}},             // return_call
    {0x13, 0x13, {Unsigned, Unsigned}}, // return_call_indirect
    {0x14, 0x15, {Unsigned}},           // call_ref, return_call_ref
    {0x18, 0x18, {Unsigned}},           // delegate
    {0x19, 0x1b},
    {0x1c, 0x1c, {Types}},         // select
    {0x1f, 0x1f, {Type, Catches}}, // try_table
    {0x20, 0x26, {Unsigned}},      // Locals, globals and tables.
    {0x28, 0x3e, {Address}},       // Loads and stores.
    {0x3f, 0x40, {Unsigned}},      // memory.size, memory.grow
    {0x41, 0x42, {Signed}},        // i32.const, i64.const
    {0x43, 0x43, {Raw4}},          // f32.const
    {0x44, 0x44, {Raw8}},          // f64.const
    {0x45, 0xc4},
    {0xd0, 0xd0, {Signed}}, // ref.null
    {0xd1, 0xd1},
    {0xd2, 0xd2, {FunctionValue}}, // ref.func

    {0xfb'0014, 0xfb'0017, {Signed}}, // ref.test, ref.cast

    {0xfc'0000, 0xfc'0007},
    {0xfc'0008, 0xfc'0008, {Unsigned, Unsigned}}, // memory.init
    {0xfc'0009, 0xfc'0009, {Unsigned}},           // data.drop
    {0xfc'000a, 0xfc'000a, {Unsigned, Unsigned}}, // memory.copy
    {0xfc'000b, 0xfc'000b, {Unsigned}},           // memory.fill
    {0xfc'000c, 0xfc'000c, {Unsigned, Unsigned}}, // table.init
    {0xfc'000d, 0xfc'000d, {Unsigned}},           // elem.drop
    {0xfc'000e, 0xfc'000e, {Unsigned, Unsigned}}, // table.copy
    {0xfc'000f, 0xfc'0011, {Unsigned}},           // table.grow, size, fill
    {0xfc'0013, 0xfc'0016},
    {0xfc'0030, 0xfc'0031, {Address}}, // f32.load_f16, f32.store_f16

    {0xfd'0000, 0xfd'000b, {Address}}, // Loads and stores of vectors.
    {0xfd'000c, 0xfd'000d, {Raw16}},   // v128.const, i8x16.shuffle
    {0xfd'000e, 0xfd'0014},
    {0xfd'0015, 0xfd'0022, {Raw1}}, // extract_lane, replace_lane
    {0xfd'0023, 0xfd'0053},
    {0xfd'0054, 0xfd'005b, {Address, Raw1}}, // Loads and stores of lanes.
    {0xfd'005c, 0xfd'005d, {Address}},       // v128.load32_zero, load64_zero
    {0xfd'005e, 0xfd'0120},
    {0xfd'0121, 0xfd'0122, {Raw1}}, // f16x8.extract_lane, replace_lane
    {0xfd'0130, 0xfd'014f},

    {0xfe'0000, 0xfe'0002, {Address}}, // memory.atomic.notify, wait
    {0xfe'0003, 0xfe'0003, {Raw1}},    // atomic.fence
    {0xfe'0010, 0xfe'004e, {Address}}, // Atomic accesses.
};

class BodyDecoder {
  Reader In;
  Bytes Out;
  Body Result;

  uint64_t copyNumber(uint64_t Value) {
    Out.number(Value);
    return Value;
  }
  void copy(Immediate Kind);
  void copyVector(Immediate Kind);
  bool copyInstruction(uint32_t Offset);

public:
  explicit BodyDecoder(StringRef Encoded) : In{Encoded} {}
  std::optional<Body> run();
};

} // namespace

void BodyDecoder::copy(Immediate Kind) {
  switch (Kind) {
  case None:
    return;
  case Unsigned:
    Out.number(In.number());
    return;
  case Signed:
    Out.signedNumber(In.signedNumber());
    return;
  case Type: {
    // Read as signed numbers, these two bytes are followed by a heap type.
    constexpr int64_t Nullable = wasm::WASM_TYPE_NULLABLE - 0x80,
                      NonNullable = wasm::WASM_TYPE_NONNULLABLE - 0x80;
    int64_t Code = In.signedNumber();
    Out.signedNumber(Code);
    return copy(Code == Nullable || Code == NonNullable ? Signed : None);
  }
  case Address: {
    constexpr uint64_t NamesMemory = 1 << 6;
    copy(copyNumber(In.number()) & NamesMemory ? Unsigned : None);
    return copy(Unsigned);
  }
  case Callee:
  case FunctionValue:
    Result.References.push_back({static_cast<uint32_t>(Out.Data.size()),
                                 static_cast<uint32_t>(In.number()),
                                 Kind == Callee});
    return;
  case Raw1:
  case Raw4:
  case Raw8:
  case Raw16:
    Out.raw(In.raw(Kind == Raw1 ? 1 : 4 << (Kind - Raw4)));
    return;
  case Labels:
  case Types:
  case Catches:
    return copyVector(Kind);
  }
}

void BodyDecoder::copyVector(Immediate Kind) {
  for (uint64_t Count = copyNumber(In.count()); Count != 0; --Count) {
    // Of the kinds of clause, the first two name a tag before their label.
    if (Kind == Catches &&
        copyNumber(In.number()) <= wasm::WASM_OPCODE_CATCH_REF)
      copy(Unsigned);
    copy(Kind == Types ? Type : Unsigned);
  }
}

bool BodyDecoder::copyInstruction(uint32_t Offset) {
  uint64_t Opcode = In.byte();
  Out.byte(Opcode);
  if (Opcode >= FirstPrefix)
    Opcode = Opcode << 16 | std::min<uint64_t>(copyNumber(In.number()), 0xffff);
  const Format *Found = partition_point(
      Formats, [&](const Format &Run) { return Run.Last < Opcode; });
  if (Found == std::end(Formats) || Opcode < Found->First)
    return false;
  for (Immediate Kind : Found->Immediates)
    copy(Kind);
  if (Opcode == If || Opcode == BrIf)
    Result.Branches.push_back(Offset);
  Result.ReadsTable |= Opcode == TableGet || Opcode == TableCopy;
  return true;
}

std::optional<Body> BodyDecoder::run() {
  size_t Size = In.Rest.size();
  for (uint64_t Runs = copyNumber(In.count()); Runs != 0; --Runs) {
    copy(Unsigned); // How many locals have the type.
    copy(Type);
  }
  while (!In.atEnd())
    if (!copyInstruction(Size - In.Rest.size()))
      return std::nullopt;
  if (In.HasFailed)
    return std::nullopt;
  Result.Code = std::move(Out.Data);
  return std::move(Result);
}

std::optional<Body> Body::decode(StringRef Encoded) {
  return BodyDecoder(Encoded).run();
}

std::string Body::encode(ArrayRef<uint32_t> NewIndex) const {
  Bytes Out;
  uint32_t Done = 0;
  for (const Reference &Use : References) {
    Out.raw(StringRef(Code).slice(Done, Use.Offset));
    Out.number(NewIndex[Use.Function]);
    Done = Use.Offset;
  }
  return std::move(Out.raw(StringRef(Code).substr(Done)).Data);
}
