// Every mark that would otherwise be silently lost is an error at its own line.
// RUN: %cxx -fsyntax-only -ferror-limit=0 -Xclang -verify %s
// clang-format off
#include <inlay/mark.h>

struct INLAY() Record {
  INLAY() ~Record();                       // expected-error {{cannot reflect a destructor; a public one is used without a mark}}
  INLAY() void deleted() = delete;         // expected-error {{cannot reflect a deleted function}}
  template <class T> INLAY() void generic(T); // expected-error {{cannot reflect a function template; mark a function that calls it}}
  INLAY() void abbreviated(auto);          // expected-error {{cannot reflect a function template}}
  template <class T> void specialized();
  template <> INLAY() void specialized<int>(); // expected-error {{cannot reflect a specialization of a member template}}
  INLAY() int : 3;                         // expected-error {{cannot reflect a member without a name}}
  union INLAY() { int bits; };             // expected-error {{cannot reflect an anonymous struct or union; mark its members}}
  void method();
  static int shared;
  void inline_body() { INLAY() int local; } // expected-error {{cannot reflect a local variable}}
};
INLAY() void Record::method() {}           // expected-error {{cannot reflect a member from outside its class; mark its declaration in the class}}
INLAY() int Record::shared;                // expected-error {{cannot reflect a member from outside its class}}

template <class T> struct INLAY() Box {
  INLAY() friend void befriended(Box) {}   // expected-error {{cannot reflect a friend of a class template}}
};
Box<int> first;
Box<char> second;
INLAY() Box(int) -> Box<int>;              // expected-error {{cannot reflect a deduction guide}}

INLAY() consteval int immediate() { return 1; } // expected-error {{cannot reflect a 'consteval' function}}
INLAY() static void undefined();           // expected-error {{cannot reflect 'undefined', which has internal linkage and no definition}}
template <class T> INLAY() T zero;         // expected-error {{cannot reflect a variable template}}
int pair[2];
INLAY() auto [left, right] = pair;         // expected-error {{cannot reflect a structured binding}}
template <class T> using Boxed INLAY() = Box<T>; // expected-error {{cannot reflect an alias template; mark an alias of each specialization}}
using Number INLAY() = int;                // expected-error {{cannot reflect an alias of anything but a class or an enum}}
enum INLAY() Wide : __int128 {};           // expected-error {{cannot reflect an enum wider than 64 bits}}
namespace [[clang::annotate("inlay")]] space {} // expected-error {{cannot reflect a namespace; use '-fplugin-arg-inlay-reflect'}}

void locals() {
  INLAY() int local;                       // expected-error {{cannot reflect a local variable}}
  { INLAY() static int nested; }           // expected-error {{cannot reflect a local variable}}
  INLAY() label:;                          // expected-error {{cannot reflect this kind of declaration}}
  [] { INLAY() int in_lambda; }();         // expected-error {{cannot reflect a local variable}}
  []() __attribute__((annotate("inlay"))) {}(); // expected-error {{cannot reflect a lambda}}
}
template <class T> void never_instantiated() {
  INLAY() T local;                         // expected-error {{cannot reflect a local variable}}
}

void unmarked(INLAY() int a);              // expected-error {{parameter 'a' is marked, but its function is not}}
auto lambda = [](INLAY() int b) {};        // expected-error {{parameter 'b' is marked, but its function is not}}
void (*pointer)(INLAY() int c);            // expected-error {{parameter 'c' is marked, but its function is not}}
using Handler = void(INLAY() int d);       // expected-error {{parameter 'd' is marked, but its function is not}}
INLAY() void takes(void (*)(INLAY() int e)); // expected-error {{parameter 'e' is marked, but its function is not}}

INLAY() void redeclared(INLAY(Out) int* same, int* added); // expected-note {{the first declaration is here}}
void redeclared(INLAY(Out) int* same,
                INLAY(Out) int* added) {}  // expected-error {{'Out' has no effect here; mark the first declaration of the parameter}}

struct Defined {};                         // expected-note {{previous definition is here}}
struct [[clang::annotate("inlay")]] Defined; // expected-warning {{attribute declaration must precede definition}}
