#include <setjmp.h>

static jmp_buf Place;

int jump(int Value) {
  if (setjmp(Place))
    return Value + 1;
  longjmp(Place, 1);
}
