// The dynamic type and `cast` agree with C++, through any base, with and without RTTI, and when the
// linker folds identical vtables.
// DEFINE: %{build} = %cxx -I%S/Inputs -Wall -Wextra -Werror %s %libs -o %t
// RUN: %{build} && %t
// RUN: %{build} -O2 -fno-rtti -fno-exceptions -ffunction-sections -fdata-sections \
// RUN:   -fuse-ld=lld -Wl,--icf=all,--gc-sections && %t
#include "expect.h"

struct INLAY() Top {
  virtual ~Top() = default;
  int top = 1;
};
struct INLAY() Left : virtual Top {};
struct INLAY() Right : virtual Top {};
struct Unmarked {
  virtual int area() const = 0;
  int unmarked = 2;
};
struct Empty {};
struct INLAY() Bottom : Left, Empty, Right, Unmarked {
  INLAY()
  int area() const override { return top + unmarked; }
};
struct Unreflected : Bottom {};

// Nothing but their names tells these apart.
struct INLAY() Twin : Top {};
struct INLAY() OtherTwin : Top {};
namespace {
struct INLAY() LocalTwin : Top {};
} // namespace
template <class T>
struct INLAY() GenericTwin : Top {};

template <class T>
void expect_only_itself() {
  T object;
  Top* top = &object;
  EXPECT(&inlay::class_of(*top) == &inlay::type_of<T>());
  EXPECT(inlay::cast<T>(top) == &object);
  EXPECT(!inlay::cast<Left>(top) && !inlay::cast<GenericTwin<void>>(top));
}

void expect_bottom(Bottom& bottom) {
  Top* top = &bottom;
  const Right* right = &bottom;
  Unmarked* unmarked = &bottom;
  EXPECT(&inlay::class_of(*right) == &inlay::type_of<Bottom>());
  EXPECT(inlay::cast<Bottom>(top) == &bottom && inlay::cast<Right>(top) == right);
  EXPECT(inlay::cast<Unmarked>(right) == unmarked && inlay::cast<Top>(unmarked) == top);
  EXPECT(inlay::cast<Empty>(top) == static_cast<Empty*>(&bottom));
  EXPECT(!inlay::cast<Twin>(top));
  EXPECT(inlay::set(*unmarked, "top", 5) && inlay::call<int>(*top, "area") == 7);
}

int main() {
  Bottom bottom;
  Unreflected unreflected;
  expect_bottom(bottom);
  expect_bottom(unreflected);
  expect_only_itself<Twin>();
  expect_only_itself<OtherTwin>();
  expect_only_itself<LocalTwin>();
  expect_only_itself<GenericTwin<int>>();
}
