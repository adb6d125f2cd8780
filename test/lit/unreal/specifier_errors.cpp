// Mistakes that show while a mark is read.
// RUN: %cxx -fsyntax-only -Xclang -verify %s
#include <inlay/unreal.h>

UENUM() // expected-error {{'UENUM' applies only to enums}}
struct FNoEnum {};

UCLASS() // expected-error {{'UCLASS' applies only to classes}}
enum class ENoClass {};

UCLASS(Blueprintable,
       Abstrat) // expected-error {{unknown specifier 'Abstrat'; did you mean 'Abstract'?}} expected-note {{meta}}
class UThing : public UObject {
  UPROPERTY() // expected-error {{'UPROPERTY' applies only to data members}}
  void Function();
  UFUNCTION() // expected-error {{'UFUNCTION' applies only to member functions}}
  int32 Data;
  UPARAM() // expected-error {{'UPARAM' applies only to parameters}}
  int32 NoParameter;

  UPROPERTY(EditAnywhere Category = "A") // expected-error {{expected ',' between specifiers}}
  int32 NoComma;
  UPROPERTY(Category = "A" EditAnywhere) // expected-error {{expected ',' between specifiers}}
  int32 NoCommaEither;
  UPROPERTY(Category =) // expected-error {{expected a string, a name, a number or a list}}
  int32 NoValue;
};
