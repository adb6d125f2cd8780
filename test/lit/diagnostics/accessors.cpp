// `Property`, `Setter` and `Native` must name functions that can serve.
// RUN: %cxx -fsyntax-only -Xclang -verify=names -DNAMES %s
// RUN: %cxx -fsyntax-only -Xclang -verify=types %s
// clang-format off
#include <inlay/mark.h>

// Types are read only once the names are right.
#ifdef NAMES
struct INLAY() Lamp {
  INLAY(Setter = set_wats) int watts;         // names-error {{'Setter' names 'set_wats', which is not a member function of 'Lamp'}}
  INLAY(Setter = watts) int volts;            // names-error {{'Setter' names 'watts', which is not a member function of 'Lamp'}}
  INLAY(Event, Native = missing) void lit();  // names-error {{'Native' names 'missing', which is not a member function of 'Lamp'}}
  INLAY(Native = set_watts) void dimmed(int); // names-error {{'Native' needs 'Event'}}
  INLAY(Setter = set_watts) int power();      // names-error {{'Setter' on a function needs 'Property'}}
  INLAY(Property) void nothing();             // names-error {{the getter 'nothing' must take no arguments and return a value}}
  INLAY(Property) int scaled(int);            // names-error {{the getter 'scaled' must take no arguments and return a value}}
  void set_watts(int);
};
#else
struct INLAY() Lamp {
  INLAY(Setter = none) int a;                 // types-error {{no function named 'none' can set 'a' from one argument}}
  INLAY(Setter = two) int b;                  // types-error {{no function named 'two' can set 'b' from one argument}}
  INLAY(Setter = deleted) int c;              // types-error {{no function named 'deleted' can set 'c' from one argument}}
  INLAY(Setter = overloaded) static int d;    // types-error {{no function named 'overloaded' can set 'd' from one argument}}
  INLAY(Setter = overloaded) int e;           // types-error {{more than one function named 'overloaded' can set 'e' from one argument}}
  INLAY(Setter = overloaded) long exact;
  INLAY(Property = exact) int again() { return 1; } // types-error {{'Lamp' already has a property named 'exact'}}
  void none();
  void two(int, int);
  void deleted(int) = delete;
  void overloaded(long);
  void overloaded(double);
};
#endif
