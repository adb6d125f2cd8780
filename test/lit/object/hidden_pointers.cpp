// RUN: %cxx -fsyntax-only -Xclang -verify %s
#include <inlay/object.h>

#include <functional>
#include <map>
#include <memory>
#include <vector>

class Actor : public inlay::Object {};

template <class T>
class Pool {
  alignas(T) unsigned char bytes_[sizeof(T) * 4];
};
struct Slot {
  union {
    Actor* actor;
    long id;
  };
};

class Hider : public inlay::Object { // expected-note 5 {{override 'report_references' in 'Hider'}}
  Actor** array_;                    // expected-warning {{'array_' holds pointers to objects where the collector cannot follow them}}
  Pool<Actor*> pool_;                // expected-warning {{'pool_' holds pointers}}
  std::vector<Slot> slots_;          // expected-warning {{'slots_' holds pointers}}
  std::unique_ptr<Actor*[]> row_;    // expected-warning {{'row_' holds pointers}}
  union {                            // expected-warning {{this union holds pointers}}
    Actor* actor_;
    float weight_;
  };
};

// These must stay silent.
class Reporter : public inlay::Object {
  void report_references(inlay::References& references) override;
  Actor** array_;
};
class Heir : public Reporter {
  Pool<Actor*> pool_;
};
class Open : public inlay::Object {
  std::map<int, std::vector<Actor*>> traced_;
  std::function<void(Actor*)> code_;
  inlay::Delegate<void(Actor*)> delegate_;
  Pool<inlay::Weak<Actor>> weak_;
  Pool<int> numbers_;
};
