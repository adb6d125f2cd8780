// Keeps a Lua value for C++, which may outlive the state.
#ifndef INLAY_SRC_LUA_STATE_REFERENCE_H
#define INLAY_SRC_LUA_STATE_REFERENCE_H

#include <lua.hpp>

#include <memory>

namespace inlay::lua {

class Context;

class Reference {
public:
  Reference() = default;
  /// Of the value at `index`. It runs no finalizer, and fails by an exception.
  Reference(lua_State* state, Context& context, int index);
  /// Of nothing. It only tells whether the state is open.
  explicit Reference(const Context& context);
  Reference(Reference&& other) noexcept : link_(std::move(other.link_)), slot_(other.slot_) {}
  Reference& operator=(Reference other) noexcept {
    link_.swap(other.link_);
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~Reference();

  /// Null once the state has closed.
  Context* context() const { return link_ ? *link_ : nullptr; }
  int slot() const { return slot_; }

private:
  std::shared_ptr<Context*> link_;
  int slot_ = LUA_NOREF;
};

} // namespace inlay::lua

#endif
