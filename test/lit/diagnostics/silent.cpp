// What must give no diagnostic, with and without the plugin, under the usual warnings.
// RUN: %cxx -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdocumentation -Werror -c %s -o %t.o 2>&1 | count 0
// RUN: %cxx_plain -Wall -Wextra -Wpedantic -Werror -fsyntax-only %s 2>&1 | count 0
// clang-format off
#include <inlay/mark.h>

struct Base {
  void set_inherited(int) {}
};

/// A class with every kind of member.
class INLAY(Blueprintable, markedonly, Version = 2, Was = (Old, "older::Name"),) Lamp : Base {
  // The user's words, near ours.
  INLAY(Getter = get, Skin, Ship, Has, Wait, Tags, Invent, Section, Properties) int near = 0;
  INLAY(meta = (Transiant, Flags, Setter = missing, ClampMin = "not a number", 1 + 2, = , a = b c),
        meta = ()) int under_meta = 0;
  INLAY(A = .5f, B = -0x10, C = 1'000u, D = "a" "\"é\n", E = ((), (a = 1),), F = ::a::b) int values = 0;
  INLAY(Transient = false, Setter = set_inherited) int unused_and_private = 0;
  union {
    INLAY() int in_union;
  };
  INLAY(Property) int defaulted(int scale = 1) const { return scale; }

public:
  // Thunks use these, which is not the user's doing.
  INLAY() [[deprecated]] void old() {}
  INLAY() [[nodiscard]] int result() { return 1; }
  INLAY() [[deprecated]] static inline int old_variable = 0;
  INLAY() void narrows(INLAY(Out) char& out, float = 1.0) { out = 0; }
};

struct INLAY() NoVirtualDestructor {
  virtual void run() {}
};

struct INLAY() DeclaredOnly;
INLAY() void defined_elsewhere();
INLAY() static void defined_later();
static void defined_later() {}
INLAY() static int unused_variable;
enum class INLAY(Flags) Bits { One INLAY(DisplayName = "First") = 1 };
typedef struct INLAY() {
  INLAY() int field;
} NamedByTypedef;
