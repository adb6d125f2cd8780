// INLAY_BODY() means the same to a compiler that does not have the plugin.
// RUN: %cxx -fsyntax-only -Wall -Wextra -Wpedantic -Werror %s
// RUN: %cxx_plain -fsyntax-only -Wall -Wextra -Wpedantic -Werror %s
// RUN: g++ -std=c++20 -I%S/../../../runtime/include -fsyntax-only -Wall -Wextra -Werror %s
#include <inlay/object.h>

struct Mixin {
  INLAY_BODY()
};

struct Blend : Mixin {
  INLAY_BODY()
};

class Actor : public inlay::Object {
  INLAY_BODY()

protected:
  void on_initialized() override { Super::on_initialized(); }
};

class Pawn : public Mixin, public Actor {
  INLAY_BODY()
};

template <class T>
class Holder : public Pawn {
  INLAY_BODY()
};

static_assert(std::is_same_v<Blend::Super, Mixin>);
static_assert(std::is_same_v<Actor::Super, inlay::Object>);
static_assert(std::is_same_v<Pawn::Super, Actor> && std::is_same_v<Pawn::ThisClass, Pawn>);
static_assert(std::is_same_v<Holder<int>::Super, Pawn>);
static_assert(std::is_same_v<Holder<int>::ThisClass, Holder<int>>);
const inlay::Class& pawn() { return Pawn::static_class(); }
const inlay::Class& holder() { return Holder<int>::static_class(); }
