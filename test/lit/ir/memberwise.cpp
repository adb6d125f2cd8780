// Copying, moving and destroying take no code where the runtime can go member by member, with
// strings and vectors too. Only a default constructor needs a thunk, and these have none.
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not='{{^define .*(__inlay_thunk|@_ZN?K?S[tas])}}'
#include <inlay/mark.h>

#include <string>
#include <vector>

struct INLAY() Item {
  explicit Item(int count);
  std::string name;
  int counts[4];
};

struct INLAY() Chest : Item {
  std::vector<Item> items;
  std::vector<std::vector<std::string>> notes;
};
// CHECK-DAG: @__inlay_table{{.*}}notes\00
// CHECK-DAG: c"std::vector<Item>\00"

// Only the user's own function is called, not the copy constructor of the class that holds it.
struct INLAY() Counted {
  Counted(const Counted&);
  Counted& operator=(const Counted&) = delete;
};
struct INLAY() Holder {
  Counted counted;
};
// CHECK:      {{^define .*__inlay_thunk}}
// CHECK-NOT:  {{^[}]}}
// CHECK:      call void @_ZN7CountedC1ERKS_
// CHECK:      {{^define .*__inlay_thunk.*[.]probe}}
