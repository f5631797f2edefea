#include "Control/Exceptions/Runs.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

void RunWrapper::Span::include(unsigned Other) {
  if (Other != Nothing)
    Need = Need == Nothing || Need == Other ? Other : Several;
}

unsigned RunWrapper::needOf(Step S) const {
  // A wrapper has to lie inside the construct of its pad.
  if (S.Pad != None)
    return Several;
  bool Unwinds = S.Action == Step::Code && Exceptions.Nodes[S.Operand].Unwinds;
  return Unwinds ? Exceptions.Nodes[S.Operand].Pad : Nothing;
}

RunWrapper::RunWrapper(ArrayRef<Step> Steps, const Handlers &Exceptions)
    : Exceptions(Exceptions), Steps(Steps), Spans(Steps.size()),
      Constructs(Exceptions.Nodes.size()) {
  Table<unsigned> Around;
  for (auto [I, S] : enumerate(Steps)) {
    unsigned Need = needOf(S);
    if (S.opens()) {
      Around.push_back(I);
      if (S.Pad != None)
        Constructs[S.Pad] = S.Operand;
    } else if (S.closes()) {
      Span &Closed = Spans[Around.pop_back_val()];
      Closed.End = I + 1;
      Need = Closed.Need;
    }
    if (!Around.empty())
      Spans[Around.back()].include(Need);
  }
}

/// A construct, or a node with all that takes its condition from the stack.
RunWrapper::Span RunWrapper::spanAt(unsigned First) const {
  if (Steps[First].opens())
    return Spans[First];
  if (Steps[First].closes() || Steps[First].Action == Step::Else ||
      Steps[First].Action == Step::Catch)
    return {Several, First + 1};

  Span Whole{needOf(Steps[First]), First + 1};
  auto Skip = [&](std::initializer_list<Step::Kind> Kinds) {
    unsigned Start = Whole.End;
    while (Whole.End != Steps.size() &&
           is_contained(Kinds, Steps[Whole.End].Action))
      ++Whole.End;
    return Whole.End != Start;
  };
  Skip({Step::Negate, Step::TableTarget, Step::Rethrow});
  if (Skip({Step::BrIf})) {
    // No marker can stand between two terminators.
    Skip({Step::Br, Step::Return});
  } else if (Whole.End != Steps.size() && Steps[Whole.End].Action == Step::If) {
    Whole.include(Spans[Whole.End].Need);
    Whole.End = Spans[Whole.End].End;
  }
  return Whole;
}

void RunWrapper::endRun() {
  if (Open)
    Result.insert(Result.begin() + Open->End, Open->Closer);
  Open.reset();
}

/// Has the exceptions of the steps that come next go to \p Target.
void RunWrapper::require(unsigned Target) {
  if (Open && Open->Target == Target)
    return;
  endRun();
  if (Target == nearestHandler())
    return;
  Step Closer = openWrapper(Target);
  auto End = static_cast<unsigned>(Result.size());
  Open = {Target, End - 1, End, Closer};
}

Table<Step> RunWrapper::run() {
  auto Copy = [&](unsigned Need, unsigned First, unsigned End) {
    if (Need != Nothing)
      require(Need);
    append_range(Result, Steps.slice(First, End - First));
    if (Need != Nothing && Open)
      Open->End = Result.size();
  };
  for (unsigned I = 0; I != Steps.size();) {
    if (auto [Need, End] = spanAt(I); Need != Several) {
      Copy(Need, I, End);
      I = End;
    } else if (Steps[I].Action == Step::Code) {
      // The arms of its `if` go elsewhere, so a wrapper ends before that.
      unsigned Own = needOf(Steps[I]);
      Copy(Own, I, I + 1);
      if (Open && Own != Nothing)
        Result[Open->Begin].YieldsCondition = true;
      endRun();
      while (Steps[I++].Action != Step::If)
        Result.push_back(Steps[I]);
    } else {
      endRun();
      append(Steps[I++]);
    }
  }
  endRun();
  return std::move(Result);
}
