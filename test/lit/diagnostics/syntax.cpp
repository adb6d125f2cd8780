// Specifiers that do not fit the grammar.
// RUN: %cxx -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off
#include <inlay/mark.h>

INLAY(One Two) int a;          // expected-error {{expected ',' between specifiers}}
INLAY(One,, Two) int b;        // expected-error {{expected the name of a specifier}}
INLAY("One") int c;            // expected-error {{expected the name of a specifier}}
INLAY(One =) int d;            // expected-error {{expected a string, a name, a number or a list}}
INLAY(One = 'c') int e;        // expected-error {{expected a string, a name, a number or a list}}
INLAY(One = 1 + 2) int f;      // expected-error {{expected ',' between specifiers}}
INLAY(One = 1.2.3) int g;      // expected-error {{invalid number}}
INLAY(One = "a\0b") int h;     // expected-error {{invalid string}}
INLAY(One = "a"_suffix) int i; // expected-error {{invalid string}}
INLAY(One = space::) int j;    // expected-error {{expected a name after '::'}}
INLAY(One = (a b)) int k;      // expected-error {{expected ',' or ')'}}
INLAY(meta) int l;             // expected-error {{expected '=' after 'meta'}}
INLAY(meta = One) int m;       // expected-error {{expected '(' after 'meta ='}}
INLAY(One, ONE = 2) int n;     // expected-error {{duplicate specifier 'ONE'}}
// expected-error@+1 {{lists are nested too deeply}}
INLAY(One = ((((((((((((((((((((((((((((((((((1))))))))))))))))))))))))))))))))))) int o;

// Only the bare attribute can leave these open.
[[clang::annotate("inlay", "meta = (One")]] int p; // expected-error {{expected ')'}}
[[clang::annotate("inlay", "One = (1")]] int q;    // expected-error {{expected ',' or ')'}}
[[clang::annotate("inlay", "One = \"a")]] int r;   // expected-error {{expected a string, a name, a number or a list}}

[[clang::annotate("inlay", 1)]] int s;            // expected-error {{the specifiers of a mark must be one string literal}}
[[clang::annotate("inlay", "One", "Two")]] int t; // expected-error {{the specifiers of a mark must be one string literal}}
[[clang::annotate("inlay", L"One")]] int u;       // expected-error {{the specifiers of a mark must be one string literal}}

// Once, not once for each declaration or instantiation.
INLAY(One Two) void twice(); // expected-error {{expected ',' between specifiers}}
void twice() {}
template <class T> struct INLAY(One Two) Box { // expected-error {{expected ',' between specifiers}}
  INLAY(One Two) T value;                      // expected-error {{expected ',' between specifiers}}
};
Box<int> first;
Box<char> second;
