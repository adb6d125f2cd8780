// Mistakes that show at the end of the file.
// RUN: %cxx -fsyntax-only -Xclang -verify %s
#include <inlay/unreal.h>

UCLASS() // expected-error {{'UCLASS' must stand directly before the definition of a type}}
class UDeclared;
class UNext {};

UENUM() // expected-error {{'UENUM' must stand directly before the definition of a type}}
namespace EEmpty {}

namespace game {
USTRUCT() // expected-error {{'USTRUCT' must stand directly before the definition of a type}}
} // namespace game
struct FOutside { // expected-note {{mark 'FOutside' to reflect it}}
  UPROPERTY()     // expected-error {{'Lost' is marked, but 'FOutside' is not}}
  int32 Lost;
};

template <class T>
struct TBox {
  UENUM() // expected-error {{'UENUM' must stand directly before the definition of a type}}
  T Value;
};
TBox<int> Box;

UCLASS()
class UThing : public UObject {
  UPROPERTY(Setter) // expected-error {{'Setter' names 'SetSize', which is not a member function of 'UThing'}}
  int32 Size;

  UFUNCTION(BlueprintNativeEvent) // expected-error {{'BlueprintNativeEvent' needs 'Jump_Implementation' to be declared in 'UThing'}}
  void Jump();
};

// These are no markers, and nothing in a function's body is in their way.
static_assert(sizeof(int32) == 4, "inlay-unreal:UCLASS");
void Local() {
  USTRUCT()
  struct FLocal {
    UPROPERTY()
    int32 Value;
  };
}
