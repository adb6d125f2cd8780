// A package's checksum follows its declarations, and nothing else.
// RUN: %cxx -c -DMAIN -fplugin-arg-inlay-package=Main %s -o %t.o
// DEFINE: %{sum} = -fplugin-arg-inlay-package=Game %s %t.o %libs -o %t && %t
// RUN: %cxx %{sum} > %t.sums
// RUN: %cxx -DCODE=2 -O1 -fplugin-arg-inlay-metadata=runtime %{sum} | diff - %t.sums
// RUN: %cxx -DTYPE=unsigned %{sum} >> %t.sums
// RUN: %cxx -DKEY=Config %{sum} >> %t.sums
// RUN: %cxx -DPARAMETER=long %{sum} >> %t.sums
// RUN: sort -u %t.sums | count 4

#ifdef MAIN
#include <cstdio>
#include <inlay/inlay.h>
int main() { std::printf("%lu\n", inlay::find_package("Game")->checksum()); }
#else
#include <inlay/mark.h>

#ifndef CODE
#define CODE 1
#endif
#ifndef TYPE
#define TYPE int
#endif
#ifndef KEY
#define KEY Transient
#endif
#ifndef PARAMETER
#define PARAMETER
#endif
#define MARK(...) INLAY(__VA_ARGS__)

/// A door.
struct INLAY(Category = "World") Door {
  MARK(KEY)
  TYPE width = CODE;
  INLAY()
  int open(PARAMETER) { return CODE; }
};
#endif
