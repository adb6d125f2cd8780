// What a binding for a scripting language needs: handlers, direct calls and edits.
#include "support.h"

#include <inlay/object/handler.h>
#include <inlay/reflect/layout.h>

#include <functional>

using inlay::Handler;
using inlay::Result;
using inlay::type_of;
using inlay::Value;

namespace handled {

class Gate : public inlay::Object {
public:
  INLAY(Event, Native = half) int toll(int amount);
  virtual int half(int amount) { return amount / 2; }
  INLAY() int widen(int by = 2) { return width += by; }

  int width = 1;
  inlay::Callback<long(int&)> ask;

private:
  void before_set(inlay::Text path) override { note(path), note(std::to_string(width)); }
  void after_set(inlay::Text /*path*/) override { note(std::to_string(width)); }
};

} // namespace handled

namespace {

struct Scripted : Handler {
  using Body = std::function<Result<Value>(const Call&)>;
  static inline bool has_expired = false;

  explicit Scripted(Body body) : body(std::move(body)) {}
  Result<Value> call(const Call& call) override { return body(call); }
  bool is_expired() const override { return has_expired; }

  Body body;
};

auto handler(Scripted::Body body) { return std::make_unique<Scripted>(std::move(body)); }

} // namespace

using handled::Gate;
using Handlers = ObjectTest;

TEST_F(Handlers, TheyAreFunctionsAndOverrides) {
  inlay::ClassBuilder builder("HandledGate", type_of<Gate>());
  override_event(builder, *type_of<Gate>().find_function("toll"),
                 handler([](const Handler::Call& call) {
                   return Value::of(*call.replaced->invoke(call.arguments)->get<long>() + 1);
                 }));
  const inlay::Passed signature[] = {{&type_of<int>(), inlay::Passing::Value}};
  add_function(builder, "zero", signature, handler([](const Handler::Call& call) {
                 EXPECT_TRUE(call.self && !call.replaced);
                 return Value();
               }));
  Gate* gate = inlay::cast<Gate>(*new_object(*builder.build()));
  EXPECT_EQ(gate->toll(10), 6);
  EXPECT_EQ(inlay::call<int>(gate, "zero"), 0);
}

TEST_F(Handlers, TheyAreBoundUntilTheyExpire) {
  Gate* gate = make<Gate>();
  const auto doubles = [](const Handler::Call& call) {
    return Value::of(*call.arguments[0].as<int>() *= 2);
  };
  const inlay::Connection first = *bind_delegate(gate->ask, gate, handler(doubles));
  int number = 4;
  EXPECT_EQ(gate->ask.call(number), 8);
  EXPECT_EQ(number, 8);
  EXPECT_EQ(inlay::unbind_delegate(gate->ask, first), true);
  EXPECT_ERROR("const", bind_delegate(std::as_const(gate->ask), nullptr, handler(doubles)));

  ASSERT_OK(bind_delegate(gate->ask, nullptr, handler(doubles)));
  inlay::unbind_expired_handlers();
  EXPECT_TRUE(gate->ask.is_bound());
  Scripted::has_expired = true;
  inlay::unbind_expired_handlers();
  Scripted::has_expired = false;
  EXPECT_FALSE(gate->ask.is_bound());
}

TEST_F(Handlers, APointerTellsWhetherItsTargetIsConst) {
  EXPECT_TRUE(has_const_element(type_of<const Gate*>()));
  EXPECT_FALSE(has_const_element(type_of<Gate*>()));
  EXPECT_FALSE(has_const_element(type_of<int>()));
}

TEST_F(Handlers, AReferenceTellsWhetherItMayBeMovedFrom) {
  int number = 0;
  EXPECT_FALSE(inlay::Ref(number).is_expiring());
  EXPECT_TRUE(inlay::Ref(number).moved().is_expiring());
}

TEST_F(Handlers, AClassSuggestsAPropertyOrAFunction) {
  EXPECT_EQ(type_of<Gate>().no_such_member("tol").message(),
            "'handled::Gate' has no marked function 'tol'; did you mean 'toll'?");
}

TEST_F(Handlers, AValueIsConstructedInPlace) {
  int number = 1;
  EXPECT_OK(construct_in(&number, type_of<int>()));
  EXPECT_EQ(number, 0);
}

TEST_F(Handlers, ADirectCallWithinAnEdit) {
  Gate* gate = make<Gate>();
  const inlay::Function& widen = *type_of<Gate>().find_function("widen");
  int result = 0;
  edit(*gate, "width", [&] { direct_call(widen, 0)(gate, nullptr, &result); });
  EXPECT_EQ(result, 3);
  EXPECT_EQ(log, "width 1 3");
  EXPECT_EQ(direct_call(widen, 2), nullptr);
}
