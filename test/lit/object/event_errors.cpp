// RUN: %cxx -fsyntax-only -Xclang -verify %s
#include <inlay/mark.h>

struct NoDefault {
  explicit NoDefault(int);
};

struct INLAY(Interface) Door {
  virtual ~Door();
  INLAY(Event)
  virtual void open(); // expected-error {{an event cannot be virtual}}
  INLAY(Event)
  void shut() {} // expected-error {{an event cannot have a body}}
  INLAY(Event)
  void later(); // expected-error {{an event cannot have a body}}
  INLAY(Event)
  static void all(); // expected-error {{must be an ordinary member function}}
  INLAY(Event)
  int& count(); // expected-error {{must return a value}}
  INLAY(Event)
  NoDefault make(); // expected-error {{cannot supply the body of 'make'}}
  INLAY(Event, Native = other)
  int odd(int); // expected-error {{cannot supply the body of 'odd'}}
  INLAY(Event)
  void fine();
  int other();
};
void Door::later() {}
void use(Door& door) { door.make(), door.odd(1), door.fine(); }

struct INLAY() Flat {
  INLAY(Event)
  void hit(); // expected-error {{must belong to a class with a virtual function}}
};
