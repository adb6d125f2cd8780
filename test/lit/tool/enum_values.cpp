// Enumerators are exact at the ends of both 64-bit ranges.
// RUN: %cxx -shared -fPIC %s -o %t.so
// RUN: %inlay dump %t.so | FileCheck %s
// RUN: %inlay dump --json %t.so | FileCheck %s
#include <inlay/mark.h>

enum INLAY() Narrow : signed char { Minus = -1 };
// CHECK: {{= |"value": }}-1,

enum INLAY() Signed : long { Least = -__LONG_MAX__ - 1,
                             Most = __LONG_MAX__ };
// CHECK: {{= |"value": }}-9223372036854775808,
// CHECK: {{= |"value": }}9223372036854775807,

enum INLAY() Unsigned : unsigned long { All = ~0UL };
// CHECK: {{= |"value": }}18446744073709551615,
