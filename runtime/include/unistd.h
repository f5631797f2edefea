/* Descriptors, processes, users and files. */

#include_next <unistd.h>

#ifndef __STACKVM_UNISTD_H
#define __STACKVM_UNISTD_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

int dup(int);
int dup2(int, int);
int pipe(int[2]);
int fchdir(int);

int chown(const char *, uid_t, gid_t);
int fchown(int, uid_t, gid_t);
int fchownat(int, const char *, uid_t, gid_t, int);
int lchown(const char *, uid_t, gid_t);
int lockf(int, int, off_t);
void sync(void);

pid_t fork(void);
int execl(const char *, const char *, ...);
int execle(const char *, const char *, ...);
int execlp(const char *, const char *, ...);
int execv(const char *, char *const[]);
int execve(const char *, char *const[], char *const[]);
int execvp(const char *, char *const[]);
int fexecve(int, char *const[], char *const[]);
int nice(int);
unsigned alarm(unsigned);
int pause(void);

pid_t getppid(void);
pid_t getpgid(pid_t);
pid_t getpgrp(void);
pid_t getsid(pid_t);
int setpgid(pid_t, pid_t);
pid_t setsid(void);

uid_t getuid(void);
uid_t geteuid(void);
gid_t getgid(void);
gid_t getegid(void);
int getgroups(int, gid_t[]);
int setuid(uid_t);
int seteuid(uid_t);
int setreuid(uid_t, uid_t);
int setgid(gid_t);
int setegid(gid_t);
int setregid(gid_t, gid_t);

char *ttyname(int);
int ttyname_r(int, char *, size_t);
pid_t tcgetpgrp(int);
int tcsetpgrp(int, pid_t);

#ifdef __STACKVM_BSD
int dup3(int, int, int);
int pipe2(int[2], int);
int chroot(const char *);
int daemon(int, int);
int getdomainname(char *, size_t);
int getdtablesize(void);
char *getpass(const char *);
int setgroups(size_t, const gid_t *);
pid_t vfork(void);
#endif

#ifdef _GNU_SOURCE
ssize_t copy_file_range(int, off_t *, int, off_t *, size_t, unsigned);
char *get_current_dir_name(void);
#endif

__STACKVM_END

#endif
