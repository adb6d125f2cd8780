// Makes objects.
#include "object/class/defaults.h"
#include "object/class/object_class.h"
#include "object/class/run_time.h"
#include "object/heap/life.h"
#include "object/heap/tree.h"
#include "reflect/support/message.h"
#include "reflect/support/rollback.h"

#include <inlay/object/objects.h>

#include <ranges>
#include <stdexcept>

namespace inlay {
namespace detail {
namespace {

/// The object whose constructor this thread is about to enter, until that has claimed it.
[[gnu::tls_model("initial-exec")]] constinit thread_local Node* unclaimed = nullptr;
[[gnu::tls_model("initial-exec")]] constinit thread_local unsigned construction_depth = 0;

/// Runs the user's code, and turns an exception into an error.
template <class Run> Result<void> guarded(const char* what, Run run) {
  try {
    return run();
  } catch (const std::exception& exception) {
    return fail({what, " failed: ", exception.what()});
  } catch (...) {
    return fail({what, " threw an exception"});
  }
}

void run_constructors(Node& node, const ObjectClass& type) {
  // A base that comes before `Object` may make objects of its own.
  Node* const enclosing = std::exchange(unclaimed, &node);
  ++construction_depth;
  const Rollback leave([&] { unclaimed = enclosing, --construction_depth; });

  // Events may reach these from the native constructor.
  if (!type.state.additions.empty()) [[unlikely]]
    construct_additions(node);
  Rollback rollback([&] { destroy_additions(node); });
  type.lifetime.run(abi::Operation::Construct, node.memory());
  rollback.dismiss();
}

/// Ends a life that did not get properly started. The memory stays until the next collection, which
/// nulls any pointers that the constructor handed out.
[[gnu::cold]] void unwind(Node& node) {
  ObjectInternals::cell(*node.object) = &node;
  node.is_told = true;
  node.flags.set(ObjectFlag::Destroyed);
  const std::vector<Node*> nodes = (HeapLock(), subtree_of(node));
  destroy_tree(node);
  for (Node* inner : std::views::reverse(nodes))
    if (!inner->is_alive())
      destruct(*inner);
}

Result<Node&> start_life(const ObjectClass& type, Outer outer, std::string_view name,
                         bool is_default) {
  const std::size_t size = type.state.type.size();
  void* memory = allocate(size, type.state.alignment);
  Rollback rollback([&] { deallocate(memory, type.state.alignment); });
  std::memset(memory, 0, size);

  const Package& otherwise = transient_package();
  const HeapLock lock;
  Node& parent = node_of(outer, otherwise);
  if (!name.empty() || !parent.is_alive())
    if (Result<void> room = check_room(parent, name); !room)
      return std::move(room).error();
  Node& node = heap.allocate(type.state);
  rollback.dismiss();
  node.object = reinterpret_cast<Object*>(static_cast<char*>(memory) + type.state.object_offset);
  node.is_hollow = node.is_starting = true;
  node.flags.set(ObjectFlag::Constructing);
  node.flags.set(ObjectFlag::Default, is_default || parent.has(ObjectFlag::Default));
  node.flags.set(ObjectFlag::Transient, type.is_transient);
  link(node, parent);
  if (!name.empty())
    set_name(node, name);
  else if (parent.is_starting)
    name_of(node); // So that each object of the outer's class gives it the same one.
  return node;
}

} // namespace

Cell* claim_cell(const Object* object) {
  if (!unclaimed || unclaimed->object != object) [[unlikely]]
    fail({"an inlay::Object can only come from new_object; this one is on the stack, a global or "
          "a member"})
        .abort();
  return std::exchange(unclaimed, nullptr);
}

void fail_construction(const Error& cause) {
  if (construction_depth == 0)
    cause.abort();
  throw std::runtime_error(cause.what());
}

Result<Object*> construct_object(const Class& wanted, Outer outer, std::string_view name,
                                 bool is_default) {
  catch_up();
  const auto& type = part<ObjectClass>(wanted);
  if (!type.refusal.empty()) [[unlikely]]
    return Error(type.refusal);
  if (type.within && !is_default)
    if (Result<void> fits = type.check_outer(outer); !fits)
      return std::move(fits).error();

  const CollectionBan ban;
  const Result<Node&> started = start_life(type, outer, name, is_default);
  if (!started) [[unlikely]]
    return started.error();
  Node& node = *started;
  Result<void> result = guarded("its constructor", [&] {
    run_constructors(node, type);
    node.is_hollow = false;
    node.finish_constructing();
    return is_default || type.config.empty() ? Result<void>() : copy_defaults(node, type.config);
  });
  if (result) [[likely]]
    result = guarded("'on_initialized'", [&] {
      ObjectInternals::initialized(*node.object);
      return Result<void>();
    });
  if (!result) [[unlikely]] {
    unwind(node);
    return std::move(result).error();
  }
  node.is_starting = false;
  return node.object;
}

} // namespace detail

Result<Object*> new_object(const Class& type, Outer outer, Text name) {
  Result<Object*> object = detail::construct_object(type, outer, name, /*is_default=*/false);
  if (object) [[likely]]
    return *object;
  return detail::fail({"cannot make a ", type, ": ", object.error()});
}

} // namespace inlay
