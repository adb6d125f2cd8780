// `type_of` on a type without tables stops the program, and names the type and the cause.
// RUN: %cxx %s %libs -o %t
// RUN: not --crash %t unmarked 2>&1 | FileCheck %s --check-prefix=UNMARKED
// RUN: not --crash %t absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// RUN: %cxx_plain %s %libs -o %t
// RUN: not --crash %t absent 2>&1 | FileCheck %s --check-prefix=NO-PLUGIN
#include <inlay/mark.h>
#include <inlay/reflect/type_of.h>

struct Unmarked {
  int value;
};
struct INLAY() Absent {
  INLAY()
  void defined_elsewhere();
};

int main(int /*argc*/, char** argv) {
  if (*argv[1] == 'u')
    inlay::type_of<Unmarked>();
  else
    inlay::type_of<Absent>();
}
// UNMARKED: inlay: 'Unmarked' is not reflected: mark it, or an alias of it, with INLAY()
// ABSENT: inlay: 'Absent' is marked and '{{.*}}' includes it, but it has no tables
// NO-PLUGIN: inlay: a file that uses reflection was compiled without the Inlay plugin, in {{.*}}Absent
