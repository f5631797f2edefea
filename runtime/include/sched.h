/* Scheduling. There is one policy, with one priority. */

#include_next <sched.h>

#ifndef __STACKVM_SCHED_H
#define __STACKVM_SCHED_H

#include <bits/stackvm.h>

__STACKVM_BEGIN

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

int sched_get_priority_max(int);
int sched_get_priority_min(int);
int sched_getparam(pid_t, struct sched_param *);
int sched_getscheduler(pid_t);
int sched_setparam(pid_t, const struct sched_param *);
int sched_setscheduler(pid_t, int, const struct sched_param *);

__STACKVM_END

#endif
