// A marked member of a type that is not marked, and the fix-it that marks the type.
// RUN: %cxx -fsyntax-only '-fplugin-arg-inlay-reflect=Globbed' -Xclang -verify %s
// RUN: not %cxx -fsyntax-only -fdiagnostics-parseable-fixits %s 2>&1 | FileCheck %s
// clang-format off
#include <inlay/mark.h>

struct Plain {               // expected-note 3 {{mark 'Plain' to reflect it}}
  INLAY() int field;         // expected-error {{'field' is marked, but 'Plain' is not}}
  INLAY() static int shared; // expected-error {{'shared' is marked, but 'Plain' is not}}
  INLAY() void method();     // expected-error {{'method' is marked, but 'Plain' is not}}
  struct INLAY() Nested {};
};
// CHECK: unmarked_owner.cpp:[[@LINE-5]]:3: error: 'field' is marked
// CHECK: fix-it:"{{.*}}":{[[@LINE-7]]:8-[[@LINE-7]]:8}:"INLAY() "

enum Colour { Red INLAY() }; // expected-error {{'Red' is marked, but 'Colour' is not}} expected-note {{mark 'Colour'}}

struct Anonymous {           // expected-note {{mark 'Anonymous'}}
  union { INLAY() int bits; }; // expected-error {{'bits' is marked, but 'Anonymous' is not}}
};

template <class T> struct Box { // expected-note {{mark 'Box'}}
  INLAY() T value;           // expected-error {{'value' is marked, but 'Box' is not}}
};
Box<int> box;

// It depends on the base, so only an instantiation can be wrong.
struct INLAY(Subclasses) Root {};
struct INLAY() NotPassedOn {};
template <class Base> struct Mixin : Base { // expected-note {{mark 'Mixin<NotPassedOn>'}}
  INLAY() int value;         // expected-error {{'value' is marked, but 'Mixin<NotPassedOn>' is not}}
};
Mixin<Root> inherits_the_mark;
Mixin<NotPassedOn> does_not;

// A glob gives the layout, and no code.
struct Globbed {             // expected-note {{mark 'Globbed'}}
  INLAY() int field;
  INLAY() void method();     // expected-error {{'method' is marked, but 'Globbed' is not}}
};
