// Copies the file "input" to "output", in parts of the size that it is given.

#include <stdio.h>
#include <stdlib.h>

int main(int Count, char **Arguments) {
  static char Part[65536];
  size_t Size = Count == 2 ? strtoul(Arguments[1], NULL, 10) : 0;
  if (Size == 0 || Size > sizeof Part)
    return 2;
  FILE *Input = fopen("input", "rb"), *Output = fopen("output", "wb");
  if (!Input || !Output)
    return 1;
  for (size_t Length; (Length = fread(Part, 1, Size, Input)) > 0;)
    if (fwrite(Part, 1, Length, Output) != Length)
      return 1;
  return fclose(Output) != 0 || puts("done") < 0;
}
