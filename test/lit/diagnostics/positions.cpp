// An error points at the token that the user wrote, and a fix-it replaces just that token.
// RUN: not %cxx -fsyntax-only -fdiagnostics-parseable-fixits %s 2>&1 | grep -v "^ " | FileCheck %s --implicit-check-not=error: --implicit-check-not=fix-it:
// clang-format off
#include <inlay/mark.h>

INLAY(Category = "a, b", Hiden) int through_macro;
// CHECK: positions.cpp:[[@LINE-1]]:26: error: unknown specifier 'Hiden'
// CHECK: fix-it:"{{.*}}positions.cpp":{[[@LINE-2]]:26-[[@LINE-2]]:31}:"Hidden"

[[clang::annotate("inlay", "Category = \"a\", " "Hiden")]] int bare;
// CHECK: positions.cpp:[[@LINE-1]]:50: error: unknown specifier 'Hiden'
// CHECK: fix-it:"{{.*}}positions.cpp":{[[@LINE-2]]:50-[[@LINE-2]]:55}:"Hidden"

INLAY(One, // A comment, and another: /* , */
      /* Two, */ Hiden) int on_two_lines;
// CHECK: positions.cpp:[[@LINE-1]]:18: error: unknown specifier 'Hiden'
// CHECK: fix-it:"{{.*}}positions.cpp":{[[@LINE-2]]:18-[[@LINE-2]]:23}:"Hidden"

INLAY(Hidden = 3) int value;
// CHECK: positions.cpp:[[@LINE-1]]:16: error: 'Hidden' takes

INLAY(One, Two =) int at_the_end;
// CHECK: positions.cpp:[[@LINE-1]]:17: error: expected a string

// The key is not on this line, so there is nothing here to replace.
#define EDITABLE INLAY(Hiden)
EDITABLE int through_two_macros;
// CHECK: positions.cpp:[[@LINE-1]]:1: error: unknown specifier 'Hiden'

#define PROPERTY(...) INLAY(__VA_ARGS__)
PROPERTY(One, Hiden) int forwarded;
// CHECK: positions.cpp:[[@LINE-1]]:15: error: unknown specifier 'Hiden'
// CHECK: fix-it:"{{.*}}positions.cpp":{[[@LINE-2]]:15-[[@LINE-2]]:20}:"Hidden"
