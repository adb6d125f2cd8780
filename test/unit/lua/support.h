// What the tests of inlay-lua share: a state, and ways to run scripts in it.
#ifndef INLAY_TEST_UNIT_LUA_SUPPORT_H
#define INLAY_TEST_UNIT_LUA_SUPPORT_H

#include "../object/support.h"

#include <inlay/lua.h>

namespace lua = inlay::lua;

/// Scripts have `fails(words, function)`, which expects an error that contains `words`.
class LuaTest : public ObjectTest {
protected:
  void SetUp() override {
    ObjectTest::SetUp();
    reopen();
  }
  void TearDown() override {
    EXPECT_EQ(reported, "");
    state.reset();
    ObjectTest::TearDown();
  }

  void reopen() {
    state.reset();
    state.emplace();
    lua::errors(*state).bind([this](const inlay::Error& error) { reported += error.what(); });
    ASSERT_OK(run(R"(
      function fails(words, body)
        local ok, message = pcall(body)
        if ok then error("no error; expected: " .. words, 2) end
        if not message:find(words, 1, true) then error("wrong error: " .. message, 2) end
      end)"));
  }

  template <class R = void> inlay::Result<R> run(inlay::Text code) {
    return lua::run<R>(*state, code);
  }
  /// A new object, which is also the global `name`.
  template <class T> T* make_global(inlay::Text name) {
    T* object = make<T>();
    EXPECT_OK(lua::set_global(*state, name, object));
    return object;
  }
  void expect_report(const char* words) {
    EXPECT_THAT(std::exchange(reported, ""), testing::HasSubstr(words));
  }

  std::optional<lua::State> state;
  std::string reported;
};

#endif
