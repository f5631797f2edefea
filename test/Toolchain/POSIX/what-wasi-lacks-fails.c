// No call pretends to have done what WASI cannot do.
// RUN: %{build-here} -O2 && stackvm-run test.wasm
// RUN: %{build-here} -O0 -pthread && stackvm-run test.wasm

#include "Inputs/expect.h"
#include <dlfcn.h>
#include <grp.h>
#include <netdb.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static void processes(void) {
  char *Command[] = {"true", NULL};
  pid_t Child;
  int Status = system("true");
  EXPECT(Status == -1 && !WIFEXITED(Status) && !WIFSIGNALED(Status));
  EXPECT(system(NULL) == 0);
  EXPECT(!popen("true", "r") && errno == ENOSYS);
  EXPECT_FAILURE(ENOSYS, fork());
  EXPECT_FAILURE(ENOSYS, execvp("true", Command));
  EXPECT(posix_spawnp(&Child, "true", NULL, NULL, Command, NULL) == ENOSYS);
  EXPECT_FAILURE(ECHILD, waitpid(-1, &Status, WNOHANG));
  EXPECT(!dlopen("libm.so", RTLD_NOW) && dlerror() && !dlerror());
}

static void users(void) {
  struct passwd Entry, *Found = &Entry;
  char Room[256];
  errno = 0;
  EXPECT(!getpwuid(getuid()) && !getgrnam("root") && errno == 0);
  EXPECT(getpwnam_r("root", &Entry, Room, sizeof Room, &Found) == 0 && !Found);
  EXPECT(setuid(getuid()) == 0 && setregid(-1, getgid()) == 0);
  EXPECT_FAILURE(EPERM, setuid(getuid() + 1));
}

static void limits(void) {
  struct rlimit Stack;
  EXPECT(getrlimit(RLIMIT_STACK, &Stack) == 0 && Stack.rlim_cur == 8 << 20);
  EXPECT(setrlimit(RLIMIT_STACK, &Stack) == 0);
  Stack.rlim_cur = Stack.rlim_max = RLIM_INFINITY;
  EXPECT_FAILURE(EPERM, setrlimit(RLIMIT_STACK, &Stack));
  EXPECT_FAILURE(EINVAL, getrlimit(99, &Stack));
  EXPECT_FAILURE(EPERM, mlock(&Stack, sizeof Stack));
}

static void timers(void) {
  const struct itimerval Soon = {.it_value = {1, 0}};
  EXPECT_FAILURE(ENOSYS, setitimer(ITIMER_REAL, &Soon, NULL));
  EXPECT_FAILURE(ENOSYS, (int)alarm(1));
  EXPECT(alarm(0) == 0);
}

static void terminalsAndSockets(void) {
  struct termios Settings;
  struct winsize Size;
  struct addrinfo *Addresses;
  EXPECT_FAILURE(ENOTTY, tcgetattr(STDIN_FILENO, &Settings));
  EXPECT_FAILURE(EBADF, tcgetattr(99, &Settings));
  EXPECT(ioctl(STDOUT_FILENO, TIOCGWINSZ, &Size) == -1);
  EXPECT_FAILURE(EAFNOSUPPORT, socket(AF_INET, SOCK_STREAM, 0));
  EXPECT_FAILURE(EBADF, listen(99, 1));
  EXPECT(getaddrinfo("localhost", NULL, NULL, &Addresses) == EAI_FAIL);
}

int main(void) {
  processes();
  users();
  limits();
  timers();
  terminalsAndSockets();
}
