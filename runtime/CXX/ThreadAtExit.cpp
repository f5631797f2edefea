/// Destructors of thread_local objects. The only thread ends with the program.

extern "C" {

int __cxa_atexit(void (*Destructor)(void *), void *Object, void *Module);

int __cxa_thread_atexit(void (*Destructor)(void *), void *Object,
                        void *Module) {
  return __cxa_atexit(Destructor, Object, Module);
}

} // extern "C"
