/// A tool for Valgrind that counts the instructions of an engine's generated
/// code, which is all the code that does not come from a file.
///
/// Cachegrind gives nearly the same count, as its rows without a symbol. But it
/// also counts the engine's start and its compilers, which makes it slow, and
/// it has only one count for a process.

#include "pub_tool_basics.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_machine.h"
#include "pub_tool_options.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_vkiscnums.h"

/// engine.cjs gives these masks to `umask`, before and after it runs a module.
enum { StartMark = 0776, StopMark = 0777 };

static ULong Executed;

/// Appends `Executed += Count` to \p Block.
static void addToCount(IRSB *Block, ULong Count) {
  IRExpr *Address = mkIRExpr_HWord((HWord)&Executed);
  IRTemp Old = newIRTemp(Block->tyenv, Ity_I64);
  IRTemp New = newIRTemp(Block->tyenv, Ity_I64);
  IRExpr *Sum = IRExpr_Binop(Iop_Add64, IRExpr_RdTmp(Old),
                             IRExpr_Const(IRConst_U64(Count)));
  addStmtToIRSB(Block,
                IRStmt_WrTmp(Old, IRExpr_Load(Iend_LE, Ity_I64, Address)));
  addStmtToIRSB(Block, IRStmt_WrTmp(New, Sum));
  addStmtToIRSB(Block, IRStmt_Store(Iend_LE, Address, IRExpr_RdTmp(New)));
}

static IRSB *instrument(VgCallbackClosure *Closure, IRSB *Block,
                        const VexGuestLayout *Layout,
                        const VexGuestExtents *Extents, const VexArchInfo *Host,
                        IRType GuestWord, IRType HostWord) {
  const NSegment *Segment = VG_(am_find_nsegment)(Extents->base[0]);
  if (!Segment || Segment->kind != SkAnonC)
    return Block;
  IRSB *Counted = deepCopyIRSBExceptStmts(Block);
  ULong Pending = 0;
  for (Int I = 0; I < Block->stmts_used; ++I) {
    IRStmt *Statement = Block->stmts[I];
    Pending += Statement->tag == Ist_IMark;
    if (Statement->tag == Ist_Exit && Pending != 0) {
      addToCount(Counted, Pending);
      Pending = 0;
    }
    addStmtToIRSB(Counted, Statement);
  }
  if (Pending != 0)
    addToCount(Counted, Pending);
  return Counted;
}

static void beforeCall(ThreadId Thread, UInt Call, UWord *Values, UInt Count) {
  if (Call == __NR_umask && Values[0] == StartMark)
    Executed = 0;
  if (Call == __NR_umask && Values[0] == StopMark)
    VG_(printf)("executed %llu\n", Executed);
}

static void afterCall(ThreadId Thread, UInt Call, UWord *Values, UInt Count,
                      SysRes Result) {}
static void afterOptions(void) {}
static void atExit(Int Status) {}

static void beforeOptions(void) {
  VG_(details_name)("counter");
  VG_(details_description)("counts the instructions of generated code");
  VG_(details_copyright_author)("Part of StackVM's benchmark.");
  VG_(details_bug_reports_to)("StackVM");
  VG_(basic_tool_funcs)(afterOptions, instrument, atExit);
  VG_(needs_syscall_wrapper)(beforeCall, afterCall);
  // A block must not follow a jump between generated code and a file's.
  VG_(clo_vex_control).guest_chase = False;
}

// NOLINTNEXTLINE(readability-identifier-naming)
VG_DETERMINE_INTERFACE_VERSION(beforeOptions)
