/// What a program asks of stackvm-run that WASI has no call for.
///
/// A request travels through `fd_prestat_dir_name`, on a descriptor that no
/// engine hands out. So a module has only standard imports, and any other
/// engine answers EBADF. tools/runner/requests.cjs is the other half.

#ifndef STACKVM_RUNTIME_HOST_H
#define STACKVM_RUNTIME_HOST_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
  /// To stackvm-run this descriptor is the working directory. A path that is
  /// looked up from it may be absolute.
  HostWorkingDirectory = 0x7ffffff0,
  HostRequestChannel = 0x7ffffff1,
};

/// Linked modules hold these numbers, so they never change. The comments give
/// the arguments and the result. A file is named by a descriptor and a path
/// from it, or by the descriptor alone if the path is null.
enum HostRequest {
  HostGreet = 0,           ///< () -> 0
  HostDuplicate = 1,       ///< (descriptor, lowest) -> the new descriptor
  HostDuplicateTo = 2,     ///< (descriptor, target) -> target
  HostPipe = 3,            ///< (int ends[2]) -> 0
  HostUmask = 4,           ///< (mask, or -1 to keep it) -> the earlier mask
  HostUserID = 5,          ///< () -> the number
  HostGroupID = 6,         ///< () -> the number
  HostProcessID = 7,       ///< () -> the number
  HostCreationMode = 8,    ///< (mode for the next open or mkdir, or -1) -> 0
  HostChangeMode = 9,      ///< (descriptor, path, follow, mode) -> 0
  HostLastOwnership = 10,  ///< (struct HostOwnership *) -> 0
  HostAccess = 11,         ///< (descriptor, path, R_OK and so on) -> 0
  HostChangeFolder = 12,   ///< (descriptor, path) -> 0
  HostRealPath = 13,       ///< (descriptor, path, buffer, size) -> its length
  HostFileSystem = 14,     ///< (descriptor, path, struct HostSpace *) -> 0
  HostProcessorCount = 15, ///< () -> the number that the process may use
  HostTimeZone = 16,  ///< (name or null, buffer, size) -> its TZif file's size
  HostLockFile = 17,  ///< (descriptor, the operation of flock) -> 0
  HostLockRange = 18, ///< (descriptor, sets, waits, struct HostLock *) -> 0
};

/// What WASI left out of the status that this thread last asked for.
struct HostOwnership {
  uint32_t Permissions, User, Group;
  uint32_t IsPipe;
  uint64_t Blocks;
};

/// The fields of `struct flock`, with Linux's numbers. A test fills them in.
struct HostLock {
  int64_t Type, Whence, Start, Length, Process;
};

struct HostSpace {
  uint64_t BlockSize, Blocks, FreeBlocks, AvailableBlocks, Files, FreeFiles;
};

/// Returns the result, or -1 with `errno` set: to ENOSYS on another engine.
long __stackvm_ask_host(enum HostRequest Request, intptr_t A, intptr_t B,
                        intptr_t C, intptr_t D);

/// Tells whether the engine is stackvm-run. Leaves `errno` alone.
int __stackvm_has_host(void);

#ifdef __cplusplus
}
#endif

#endif
