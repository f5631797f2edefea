/// \file
/// Puts wrappers around the code whose exceptions would go to the wrong place.
///
/// In both encodings, the constructs around a call decide where its exception
/// goes. Wherever that is not the call's target, the call needs a wrapper. One
/// for each call would be right but large, so neighbours should share one.
///
/// The steps are read as spans, which a wrapper cannot cut: a whole construct,
/// or a node with its ending. A span needs nothing if no exception can come
/// from it, a target if all go to that one, and otherwise several. The
/// constructor finds the need of each construct. Then run() goes through the
/// steps once:
///
///  - A span that needs nothing is copied. It ends up in the open wrapper only
///    if a later span continues the run.
///  - A span that needs the open wrapper's target continues the run. One that
///    needs another ends it, and opens a wrapper unless it would get there
///    anyway.
///  - A span that needs several ends the run, and its parts are taken in turn.
///
/// The invariant is that at most one run is open, and that its wrapper holds
/// only whole spans and no pad's construct. So wrappers nest properly, and none
/// hides a pad from its calls. Steps still name constructs by number, so a new
/// one does not disturb the branches that cross it.
///
/// With `try_table`, where a call outside any wrapper unwinds to the caller:
///
///   call f      to the pad             try_table; call f
///   call g      to the pad       =>               call g; end
///   call h      to the caller          call h
///   call i      to the pad             try_table; call i; end

#include "Control/Exceptions/Runs.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::StackVM;

using Step = StructureStep;

void RunWrapper::Span::include(unsigned Other) {
  if (Other != Nothing)
    Need = Need == Nothing || Need == Other ? Other : Several;
}

/// What \p S itself needs, apart from the steps inside it.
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
  // The steps that opened the constructs around the current one.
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

/// The span that starts at \p First: a construct, or a node with all that takes
/// its condition from the stack. A wrapper's `end` would hide that condition. A
/// step that ends or divides a construct needs Several, so that it ends the
/// run.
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
    // Both end the same block of MIR, and nothing can stand between those.
    Skip({Step::Br, Step::Return});
  } else if (Whole.End != Steps.size() && Steps[Whole.End].Action == Step::If) {
    Whole.include(Spans[Whole.End].Need);
    Whole.End = Spans[Whole.End].End;
  }
  return Whole;
}

/// Closes the open wrapper, right after the last span that needed it.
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
      // The arms of the node's `if` unwind elsewhere, so its wrapper has to end
      // before the `if`, and hand the condition out as its result.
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
