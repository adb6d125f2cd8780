// RUN: %cxx -fsyntax-only -Xclang -verify %s
#include <inlay/mark.h>

struct NoDefault {
  explicit NoDefault(int);
};

struct INLAY(Interface) Door {
  virtual ~Door();
  INLAY(Event) // expected-error {{an event cannot be virtual}}
  virtual void open();
  INLAY(Event) // expected-error {{an event cannot have a body}}
  void shut() {}
  INLAY(Event) // expected-error {{an event cannot have a body}}
  void later();
  INLAY(Event) // expected-error {{must be an ordinary member function}}
  static void all();
  INLAY(Event) // expected-error {{must return a value}}
  int& count();
  INLAY(Event) // expected-error {{cannot supply the body of 'make'}}
  NoDefault make();
  INLAY(Event, Native = other) // expected-error {{cannot supply the body of 'odd'}}
  int odd(int);
  INLAY(Event)
  void fine();
  int other();
};
void Door::later() {}
void use(Door& door) { door.make(), door.odd(1), door.fine(); }

struct INLAY() Flat {
  INLAY(Event) // expected-error {{must belong to a class with a virtual function}}
  void hit();
};
