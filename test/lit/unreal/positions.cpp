// A marker finds its type in every kind of scope, and marks no other.
// RUN: %cxx -Wall -Wextra -Werror %s %libs -o %t && %t
#include "../programs/Inputs/expect.h"

#include <inlay/unreal.h>

#define VERSION 3

template <class T>
struct TBox {};

USTRUCT(Version = VERSION)
template <>
struct TBox<int> {};

USTRUCT(Partial)
template <class T>
struct TBox<T*> {};

extern "C++" {
UCLASS();
class UDerived : public TBox<struct FDeclaredHere*> {
public:
  struct FInner;
  struct FUnmarked {};
};
}

USTRUCT()
struct UDerived::FInner {};

namespace {
UENUM()
typedef enum { First } EUnnamed;
struct FAfter {};
} // namespace

int main() {
  using inlay::find_type;
  EXPECT(find_type("TBox<int>")->meta_as<int>("Version") == 3);
  EXPECT(find_type("TBox<FDeclaredHere*>")->meta("Partial"));
  EXPECT(find_type("UDerived") && find_type("UDerived::FInner") && inlay::enum_name(First) == "First");
  EXPECT(!find_type("UDerived::FUnmarked") && !find_type("FAfter"));
}
