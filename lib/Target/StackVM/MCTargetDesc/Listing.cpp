/// \file
/// Verbose assembly, for people to read:
///
///   loop                  # L1
///     local.get 0         # [i32]
///     br_if 0             # repeat L1 []
///   end_loop              # L1

#include "MCTargetDesc/Encoding.h"
#include "MCTargetDesc/InstPrinter.h"
#include "MCTargetDesc/TypeNames.h"
#include "MCTargetDesc/Validator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::StackVM;

static cl::opt<bool>
    ShowStack("stackvm-show-stack",
              cl::desc("In verbose assembly, show the types on the operand "
                       "stack after each instruction"));

/// These keep the text linear in the size of the code.
constexpr size_t MaxIndentedLevels = 24, MaxShownValues = 16;

using Constructs = ArrayRef<Validator::Construct>;

/// The depths that \p MI names.
static SmallVector<int64_t, 4> depthsIn(const MCInst &MI) {
  SmallVector<int64_t, 4> Depths;
  if (MI.getOpcode() == TRY_TABLE)
    for (const CatchClause &Clause : catchClauses(MI))
      Depths.push_back(Clause.Depth);
  else if (is_contained({BR, BR_IF, BR_TABLE, RETHROW, DELEGATE},
                        MI.getOpcode()))
    for (const MCOperand &Depth : MI)
      Depths.push_back(Depth.getImm());
  return Depths;
}

static std::string describeTarget(const MCInst &MI, Constructs Around,
                                  uint64_t Depth) {
  if (Depth + 1 >= Around.size())
    return "to the caller";
  const Validator::Construct &Target = Around[Around.size() - 1 - Depth];
  StringRef Verb = MI.getOpcode() == RETHROW    ? "caught by"
                   : MI.getOpcode() == DELEGATE ? "to"
                   : Target.Opcode == LOOP      ? "repeat"
                                                : "exit";
  return (Verb + " L" + Twine(Target.Number)).str();
}

static std::string describeStack(Validator::Types Stack) {
  std::string Text = Stack.size() > MaxShownValues ? "[..., " : "[";
  raw_string_ostream OS(Text);
  printTypes(OS, Stack.take_back(MaxShownValues));
  return Text + "]";
}

void StackVM::printListed(const MCInst &MI, Validator &Body,
                          StackVMInstPrinter &Printer,
                          const MCSubtargetInfo &STI, raw_ostream &OS,
                          raw_ostream &Comment) {
  size_t NumBefore = Body.constructs().size();
  unsigned Closed = NumBefore ? Body.constructs().back().Number : 0;
  Body.step(MI);
  Constructs Around = Body.constructs();

  // What opens, divides or closes a construct stands outside it.
  SmallVector<std::string, 2> Notes;
  if (Around.size() > NumBefore ||
      (Around.size() > 1 &&
       is_contained({ELSE, CATCH, CATCH_ALL}, MI.getOpcode()))) {
    Notes.push_back("L" + utostr(Around.back().Number));
    Around = Around.drop_back();
  } else if (Around.size() < NumBefore && Closed) {
    Notes.push_back("L" + utostr(Closed));
  }
  for (int64_t Depth : depthsIn(MI))
    Notes.push_back(describeTarget(MI, Around, Depth));
  std::string Remark = join(Notes, ", ");
  if (ShowStack && !Around.empty())
    Remark += (Remark.empty() ? "" : " ") + describeStack(Body.stack());
  if (!Remark.empty())
    Comment << Remark << '\n';

  SmallString<64> Text;
  raw_svector_ostream Plain(Text);
  Printer.printInst(&MI, 0, "", STI, Plain);
  auto [Mnemonic, Immediates] = Text.str().ltrim().split('\t');
  size_t Level = Around.empty() ? 0 : Around.size() - 1;
  (OS << '\t').indent(2 * std::min(Level, MaxIndentedLevels)) << Mnemonic;
  if (!Immediates.empty())
    OS << ' ' << Immediates;
}
