/// \file
/// Decides which structs leave memory, for the whole module at once.
///
/// A struct that crosses a call by a pointer can cross as values instead, if
/// nobody can tell and the code gets no worse. That cannot be decided for one
/// function alone, since a pointer is handed on from call to call, perhaps
/// round a recursion.
///
/// So the plan is a graph. Its nodes are objects: the memory behind a result
/// pointer, a `byval` parameter, or a variable that is handed to either. Its
/// edges are handovers, one for each call that passes such a pointer. Every
/// object is taken to leave memory until it meets an obstacle: in its own uses
/// (Uses.h), in its size (Summary.cpp), or in its cost (Cost.h). One that stays
/// has two effects on its neighbours:
///
///  - Whatever is handed to it must stay too, since it needs a real address.
///  - Where it is handed on itself, the caller must load and store around the
///    call. The callee's object stays too, unless that is safe and worth it.
///
/// An object that stays never leaves again, so each spreads its effects once.
/// The invariant, once none is left to do so, is that an object that leaves
/// memory is only handed to others that do, and that every caller whose object
/// stays can stand in for the callee's accesses.
///
///   void @f(ptr sret %out)      stores two fields
///   void @g(ptr sret %out)      call @f(%out)
///   i32 @h()                    %v = alloca; call @g(%v); loads both fields
///
/// Here all three objects leave memory, and @f and @g return two values. If @f
/// let its pointer escape, all three would stay. If @h did, only %v would have
/// to, and the cost of the stores after its call would decide for the others.

#include "IR/Optimize/MultiValue/Plan.h"
#include "IR/Optimize/MultiValue/Cost.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::StackVM;
using namespace llvm::StackVM::MultiValue;

/// Whether nobody can read what the callee wrote before it unwound.
static bool hidesUnwinding(const Object &O) {
  // A function that does not throw may still call longjmp.
  return O.parameter().hasAttribute(Attribute::DeadOnUnwind) ||
         (O.Home->doesNotThrow() && O.Home->willReturn());
}

/// Whether a callee has no way but \p Pointer to the memory that it reaches.
static bool isPrivate(const Value &Pointer) {
  const Value *Base = Pointer.stripInBoundsOffsets();
  const auto *Param = dyn_cast<Argument>(Base);
  bool IsOwn = Param ? Param->hasNoAliasAttr() &&
                           Param->hasAttribute(Attribute::Writable)
                     : isa<AllocaInst>(Base);
  return IsOwn && !PointerMayBeCaptured(Base, /*ReturnCaptures=*/false);
}

/// Returns why a caller whose memory others may reach cannot do the callee's
/// loads before the call and its stores after it, or null.
static const char *obstacleInMemory(const Handover &H) {
  const Object &O = *H.To;
  const Argument &Param = O.parameter();
  if (!Param.hasNoAliasAttr())
    return "another pointer may reach it during a call";
  if (!hidesUnwinding(O))
    return "a caller may read it after unwinding";
  if (!O.input())
    return nullptr;

  // The callee might not have touched these bytes at all.
  const DataLayout &DL = O.Home->getDataLayout();
  const Value *Actual = H.Call->getArgOperand(Param.getArgNo());
  APInt Size(DL.getIndexTypeSizeInBits(Param.getType()), bit_width(O.input()));
  auto Reaches = [&](const Value *Pointer) {
    return isDereferenceableAndAlignedPointer(Pointer, Align(1), Size, DL);
  };
  // The parameter's attributes cover only the bytes that it is known to reach.
  // A store beyond them could undo one that came by another way.
  bool StoresBack = O.output() & ~O.Settled;
  if (Param.hasAttribute(Attribute::Writable) &&
      (Reaches(&Param) ||
       (Reaches(Actual) && (!StoresBack || isPrivate(*Actual)))))
    return nullptr;
  return "a caller may rely on a field that is not always written";
}

namespace {

class Planner {
public:
  Planner(Module &M, const Candidates &Functions);
  Plan run();

private:
  Object &addObject(Object::Kind Is, Value &Pointer, Function &Home);
  void addParameters(Function &F, const Candidate &C);
  void addHandovers(Object &To);
  void connect(Object &From);
  const char *obstacleInShape(const Object &O) const;
  void keepInMemory(Object &O, const char *Obstacle);
  void handOverInMemory(const Handover &H, Savings &Saved);

  const Candidates &Functions;
  const DataLayout &DL;
  /// After a `longjmp`, only memory holds what was last written.
  SmallPtrSet<const Function *, 4> CallsSetjmp;
  Plan P;
  /// By the argument that passes the pointer.
  DenseMap<const Use *, Handover *> HandoverAt;
  /// Objects that stay in memory, whose neighbours have yet to learn it.
  SmallVector<Object *> Work;
};

} // namespace

Planner::Planner(Module &M, const Candidates &Functions)
    : Functions(Functions), DL(M.getDataLayout()) {
  for (const Function &F : M)
    if (F.hasFnAttribute(Attribute::ReturnsTwice))
      for (const User *U : F.users())
        if (const auto *Call = dyn_cast<CallBase>(U))
          CallsSetjmp.insert(Call->getFunction());
}

/// Returns the object behind \p Pointer, whose uses it lists if it is new.
Object &Planner::addObject(Object::Kind Is, Value &Pointer, Function &Home) {
  std::unique_ptr<Object> &O = P.Objects[&Pointer];
  if (!O) {
    O = std::make_unique<Object>(Is, Pointer, Home);
    O->Used = findUses(Pointer, DL);
    if (CallsSetjmp.contains(&Home))
      O->Used.Obstacle = "the function calls setjmp";
  }
  return *O;
}

void Planner::addParameters(Function &F, const Candidate &C) {
  for (Argument &Param : F.args()) {
    bool IsCopy = Param.hasByValAttr();
    if (!IsCopy && !isResultPointer(Param))
      continue;
    Object &O = addObject(IsCopy ? Object::Copy : Object::Result, Param, F);
    if (C.KeepsParameters)
      O.Used.Obstacle =
          "a guaranteed tail call fixes the function's parameters";
    else if (any_of(C.Calls, [&](const CallBase *Call) {
               return Call->getAttributes().getParamByValType(
                          Param.getArgNo()) != Param.getParamByValType();
             }))
      O.Used.Obstacle = "a call has another type than the function";
  }
}

/// Adds a handover to the parameter \p To for each call of its function, and an
/// object for each variable that those calls pass. connect() finds the sources.
void Planner::addHandovers(Object &To) {
  for (CallBase *Call : Functions.find(To.Home)->second.Calls) {
    Use &Actual = Call->getArgOperandUse(To.parameter().getArgNo());
    P.Handovers.push_back(
        std::make_unique<Handover>(Handover{Call, nullptr, 0, &To}));
    To.Received.push_back(HandoverAt[&Actual] = P.Handovers.back().get());
    if (auto *Local = dyn_cast<AllocaInst>(Actual->stripInBoundsOffsets());
        Local && Local->isStaticAlloca())
      addObject(Object::Local, *Local, *Call->getFunction());
  }
}

/// Joins \p From to the parameters that it is handed to.
void Planner::connect(Object &From) {
  for (const Access &A : From.Used.Accesses) {
    if (A.Does != Access::Argument)
      continue;
    Handover *H = HandoverAt.lookup(A.Address);
    // The callee needs an address there: it is unknown, or keeps its type.
    if (!H) {
      From.Used.Obstacle = Escapes;
      continue;
    }
    H->From = &From;
    H->Offset = A.Range.Offset;
    From.Given.push_back(H);
  }
  if (From.Is != Object::Result)
    return;
  // A tail call can only stay one if the callee's results are the caller's.
  for (const TailCall &Tail : Functions.find(From.Home)->second.TailCalls)
    for (const Use &Actual : Tail.Call->args())
      if (Handover *H = HandoverAt.lookup(&Actual))
        H->IsTail =
            H->From == &From && !H->Offset && H->To->Is == Object::Result;
}

/// Returns why \p O cannot be values, now that its fields are known, or null.
const char *Planner::obstacleInShape(const Object &O) const {
  if (O.Is == Object::Local)
    return O.divide(O.Shape.touched()).size() > 2 * MaxValues ? TooLarge
                                                              : nullptr;
  const StackVMSubtarget &ST = *Functions.find(O.Home)->second.ST;
  unsigned Count = 0;
  for (const Field &F : O.divide(O.input() | O.output()))
    Count += countValues(F.Ty, DL, ST);
  if (Count > MaxValues)
    return TooLarge;
  if (O.Is == Object::Copy)
    return static_cast<uint64_t>(bit_width(O.input())) >
                   DL.getTypeAllocSize(O.parameter().getParamByValType())
               ? "it is read past its end"
               : nullptr;

  // A caller's own variable dies with it, unless that caller catches.
  if (!hidesUnwinding(O) && any_of(O.Received, [](const Handover *H) {
        return isa<InvokeInst>(H->Call);
      }))
    return "a caller may read it after unwinding";
  return nullptr;
}

/// Does nothing if \p Obstacle is null, or if \p O has one already.
void Planner::keepInMemory(Object &O, const char *Obstacle) {
  if (!Obstacle || !O.leavesMemory())
    return;
  O.Used.Obstacle = Obstacle;
  Work.push_back(&O);
}

/// Has the callee of \p H learn that this caller passes real memory. A `byval`
/// argument is copied at the call in any case, so only a result can be unsafe.
void Planner::handOverInMemory(const Handover &H, Savings &Saved) {
  Object &O = *H.To;
  if (!O.leavesMemory())
    return;
  if (O.Is == Object::Result)
    keepInMemory(O, obstacleInMemory(H));
  Saved.chargeMemory(H);
  if (!Saved.isWorthIt(O))
    keepInMemory(O, "its callers need it there");
}

Plan Planner::run() {
  // Build the graph. Adding handovers adds objects, hence the copy of the list.
  for (const auto &[F, C] : Functions)
    addParameters(*F, C);
  for (Object *Param : to_vector(make_pointer_range(P.objects())))
    if (Param->leavesMemory())
      addHandovers(*Param);
  for (Object &O : P.objects())
    if (O.leavesMemory())
      connect(O);
  summarize(P);

  // Find the objects that stay for a reason of their own, and the calls that
  // pass memory which is no object. Then spread the effects.
  Savings Saved(P);
  for (Object &O : P.objects())
    if (!O.leavesMemory())
      Work.push_back(&O);
    else
      keepInMemory(O, Saved.isWorthIt(O) ? obstacleInShape(O)
                                         : "it is cheaper to access there");
  for (const std::unique_ptr<Handover> &H : P.Handovers)
    if (!H->From)
      handOverInMemory(*H, Saved);
  while (!Work.empty()) {
    Object &O = *Work.pop_back_val();
    for (const Handover *H : O.Received)
      if (H->From)
        keepInMemory(*H->From, "it is handed to a function that is kept");
    for (const Handover *H : O.Given)
      handOverInMemory(*H, Saved);
  }

  for (const Object &O : P.objects())
    if (O.Is != Object::Local && !O.leavesMemory())
      remarkMissed(*O.Home, &O.parameter(), O.Used.Obstacle);
  return std::move(P);
}

Plan MultiValue::planObjects(Module &M, const Candidates &Functions) {
  return Planner(M, Functions).run();
}
