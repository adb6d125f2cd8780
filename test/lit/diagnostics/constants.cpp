// A numeric key whose value is no constant, and an alias of a type that is never defined.
// RUN: %cxx -fsyntax-only -Xclang -verify %s
// clang-format off
#include <inlay/mark.h>

int changing = 1;
extern const int elsewhere;
constexpr const char* text = "a";
int function();
#define EMPTY
#define CALL function()
#define OVERFLOWS (__INT_MAX__ + 1)
#define BY_ZERO (1 / 0)
#define CIRCULAR (CIRCULAR + 1)
#define UNBALANCED (1
#define FUNCTION_LIKE(x) x
#define OPEN_CALL FUNCTION_LIKE(1
#define TWO_NUMBERS 1 2

struct INLAY() Limits {
  int member;
  INLAY(ClampMax = missing) int a;       // expected-error {{'ClampMax' takes a number or a constant, and 'missing' is neither}}
  INLAY(ClampMax = changing) int b;      // expected-error {{'changing' is neither}}
  INLAY(ClampMax = elsewhere) int c;     // expected-error {{'elsewhere' is neither}}
  INLAY(ClampMax = text) int d;          // expected-error {{'text' is neither}}
  INLAY(ClampMax = function) int e;      // expected-error {{'function' is neither}}
  INLAY(ClampMax = member) int f;        // expected-error {{'member' is neither}}
  INLAY(ClampMax = text::size) int g;    // expected-error {{'text::size' is neither}}
  INLAY(ClampMax = "") int h;            // expected-error {{'' is neither}}
  INLAY(ClampMax = EMPTY) int i;         // expected-error {{'EMPTY' is neither}}
  INLAY(ClampMax = CALL) int j;          // expected-error {{'CALL' is neither}}
  INLAY(ClampMax = OVERFLOWS) int k;     // expected-error {{'OVERFLOWS' is neither}}
  INLAY(ClampMax = BY_ZERO) int l;       // expected-error {{'BY_ZERO' is neither}}
  INLAY(ClampMax = CIRCULAR) int m;      // expected-error {{'CIRCULAR' is neither}}
  [[clang::annotate("inlay", "ClampMax = UNBALANCED")]] int n; // expected-error {{'UNBALANCED' is neither}}
  INLAY(ClampMax = FUNCTION_LIKE) int o; // expected-error {{'FUNCTION_LIKE' is neither}}
  [[clang::annotate("inlay", "ClampMax = OPEN_CALL")]] int p; // expected-error {{'OPEN_CALL' is neither}}
  INLAY(ClampMax = TWO_NUMBERS) int q;   // expected-error {{'TWO_NUMBERS' is neither}}
  INLAY(ClampMax = TOO_LATE) int r;      // expected-error {{'TOO_LATE' is neither}}
};
#define TOO_LATE 1

using Declared INLAY() = struct Never;   // expected-error-re {{cannot reflect incomplete type '{{(struct )?}}Never'}}
