// Makes objects.
#include "object/class/defaults.h"
#include "object/class/object_class.h"
#include "object/class/run_time.h"
#include "object/heap/life.h"
#include "object/heap/tree.h"
#include "reflect/support/guarded.h"
#include "reflect/support/rollback.h"

#include <inlay/object/objects.h>

#include <algorithm>
#include <ranges>
#include <stdexcept>

namespace inlay {
namespace detail {
namespace {

/// The object whose constructor this thread is about to enter, until that has claimed it.
[[gnu::tls_model("initial-exec")]] constinit thread_local Node* unclaimed = nullptr;
[[gnu::tls_model("initial-exec")]] constinit thread_local Construction* constructing = nullptr;

void run_constructors(Node& node, const ObjectClass& type) {
  // A base that comes before `Object` may make objects of its own.
  Node* const enclosing = std::exchange(unclaimed, &node);
  const Rollback leave([&] { unclaimed = enclosing; });

  // Events may reach these from the native constructor.
  if (!type.state.additions.empty()) [[unlikely]]
    construct_additions(node);
  Rollback rollback([&] { destroy_additions(node); });
  type.lifetime.run(abi::Operation::Construct, node.memory);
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
  char* memory = allocate_body(type.state.type);
  Rollback rollback([&] { deallocate(memory, type.state.type.alignment()); });

  const Package& otherwise = transient_package();
  const HeapLock lock;
  if (Exclusive::is_breached()) [[unlikely]]
    return fail({"another thread is collecting garbage, or reloading or unloading a module"});
  Node& parent = node_of(outer, otherwise);
  if (!name.empty() || !parent.is_alive())
    if (Result<void> room = check_room(parent, name); !room)
      return std::move(room).error();
  Node& node = heap.allocate(type.state);
  rollback.dismiss();
  embody(node, type, memory);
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

char* allocate_body(const Class& type) {
  return static_cast<char*>(std::memset(allocate(type.size(), type.alignment()), 0, type.size()));
}

void deallocate_body(const Node& node) noexcept {
  deallocate(node.memory, std::size_t{1} << node.alignment_bits);
}

void embody(Node& node, const ObjectClass& type, char* memory) {
  node.type = &type.state.type;
  node.memory = memory;
  node.object = reinterpret_cast<Object*>(memory + type.object_base->whole_offset);
  node.alignment_bits = std::countr_zero(node.type->alignment());
  node.is_hollow = node.is_starting = true;
  node.flags.set(ObjectFlag::Constructing);
}

Result<void> bring_to_life(Node& node, const ObjectClass& type, bool takes_config) {
  Construction construction{&node};
  Construction* const enclosing = std::exchange(constructing, &construction);
  const Rollback leave([&] { constructing = enclosing; });
  Result<void> result = guarded("its constructor", [&] {
    run_constructors(node, type);
    node.is_hollow = false;
    node.finish_constructing();
    return takes_config && !type.config.empty() ? copy_defaults(node, type.config) : Result<void>();
  });
  if (result) [[likely]]
    result = guarded("'on_initialized'", [&] {
      ObjectInternals::initialized(*node.object);
      return Result<void>();
    });
  node.is_starting = !result;
  return result;
}

Construction* current_construction() { return constructing; }

bool is_any_starting() {
  const HeapLock lock;
  // Another thread's object is rarely far behind the youngest of its class.
  return std::ranges::any_of(heap.classes, [](const ClassState* state) {
    return std::ranges::any_of(
        std::views::reverse(state->nodes) | std::views::take(64),
        [](const Node* node) { return node->has(ObjectFlag::Constructing) && node->is_alive(); });
  });
}

Cell* claim_cell(const Object* object) {
  if (!unclaimed || unclaimed->object != object) [[unlikely]]
    fail({"an inlay::Object can only come from new_object; this one is on the stack, a global or "
          "a member"})
        .abort();
  return std::exchange(unclaimed, nullptr);
}

void fail_construction(const Error& cause) {
  if (!constructing)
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
  if (heap.rebirths) [[unlikely]]
    if (auto reborn = heap.rebirths->take_over(wanted, outer.object(), name, is_default))
      return *std::move(reborn);
  const Result<Node&> started = start_life(type, outer, name, is_default);
  if (!started) [[unlikely]]
    return started.error();
  Node& node = *started;
  if (Result<void> result = bring_to_life(node, type, !is_default); !result) [[unlikely]] {
    unwind(node);
    return std::move(result).error();
  }
  return node.object;
}

} // namespace detail

Result<Object*> new_object(const Class& type, Outer outer, Text name) {
  Result<Object*> object = detail::construct_object(type, outer, name, /*is_default=*/false);
  if (object) [[likely]]
    return *object;
  return detail::fail({"cannot make a ", type, ": ", object.error()});
}

Result<Object*> new_pristine_object(const Class& type) {
  using namespace detail;
  const Result<Object*> object = construct_object(type, {}, {}, /*is_default=*/true);
  if (!object)
    return fail({"cannot make a ", type, ": ", object.error()});
  const HeapLock lock;
  for (Node* node : subtree_of(node_of(**object)))
    node->flags.set(ObjectFlag::Default, false);
  return *object;
}

} // namespace inlay
