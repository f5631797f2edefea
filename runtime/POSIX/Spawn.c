/// posix_spawn. What prepares for it fails too, as nothing is recorded.

#include "POSIX.h"
#include <spawn.h>

typedef posix_spawn_file_actions_t Actions;
typedef posix_spawnattr_t Attributes;

REPLACEABLE int posix_spawn(pid_t *, const char *, const Actions *,
                            const Attributes *, char *const[], char *const[]) {
  return ENOSYS;
}
REPLACEABLE int posix_spawnp(pid_t *, const char *, const Actions *,
                             const Attributes *, char *const[], char *const[]) {
  return ENOSYS;
}

REPLACEABLE int posix_spawn_file_actions_init(Actions *) { return ENOSYS; }
REPLACEABLE int posix_spawn_file_actions_destroy(Actions *) { return EINVAL; }
REPLACEABLE int posix_spawn_file_actions_addclose(Actions *, int) {
  return EINVAL;
}
REPLACEABLE int posix_spawn_file_actions_adddup2(Actions *, int, int) {
  return EINVAL;
}
REPLACEABLE int posix_spawn_file_actions_addopen(Actions *, int, const char *,
                                                 int, mode_t) {
  return EINVAL;
}

REPLACEABLE int posix_spawnattr_init(Attributes *) { return ENOSYS; }
REPLACEABLE int posix_spawnattr_destroy(Attributes *) { return EINVAL; }
REPLACEABLE int posix_spawnattr_setflags(Attributes *, short) { return EINVAL; }
REPLACEABLE int posix_spawnattr_setpgroup(Attributes *, pid_t) {
  return EINVAL;
}
REPLACEABLE int posix_spawnattr_setsigdefault(Attributes *, const sigset_t *) {
  return EINVAL;
}
REPLACEABLE int posix_spawnattr_setsigmask(Attributes *, const sigset_t *) {
  return EINVAL;
}
