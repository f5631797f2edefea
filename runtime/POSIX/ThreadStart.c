/// pthread_create, which prepares for `pthread_exit` if that is linked.

#include "ThreadStart.h"

#ifdef _REENTRANT
REPLACEABLE int pthread_create(pthread_t *restrict Thread,
                               const pthread_attr_t *restrict Attributes,
                               void *Function(void *),
                               void *restrict Argument) {
  ThreadCreator *Create = __stackvm_create_leavable_thread
                              ? __stackvm_create_leavable_thread
                              : __real_pthread_create;
  return Create(Thread, Attributes, Function, Argument);
}
#endif
