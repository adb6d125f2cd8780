// Mark and sweep.
//
// Marking also nulls each pointer to an object whose life has ended. The objects that it did not
// reach are then told, while all are whole, and their lives end too. Their hooks may have left
// pointers to them in other objects, so if any has a hook, marking runs again to null those. Last
// come all the destructors, and only then is any memory freed.
#include "object/heap/life.h"
#include "object/heap/tree.h"
#include "object/reference/tracer.h"
#include "reflect/support/message.h"

#include <ranges>

namespace inlay {

using namespace detail;

namespace {

class Marker final : public Tracer<Marker> {
public:
  void reach(Node& node, Text /*how*/ = {}) {
    if (!std::exchange(node.is_marked, true))
      enqueue(node);
  }

private:
  Object* visit(Object& object) override {
    Node& node = node_of(object);
    if (!node.is_alive()) [[unlikely]]
      return nullptr;
    reach(node);
    return &object;
  }

  /// Its memory must outlast what still refers to it.
  void stays(Object& object) override { reach(node_of(object)); }
};

void mark_all_that_live() {
  Marker marker;
  heap.for_each_node([](Node& node) { node.is_marked = false; });
  heap.for_each_node([&](Node& node) {
    if (node.is_alive())
      marker.reach(node);
  });
  marker.trace();
}

/// Calls the hooks of the objects that were not reached.
void run_hooks() {
  std::vector<Node*> doomed;
  bool has_hooks = false;
  for (const ClassState* state : heap.classes)
    if (!has_hooks && has_flag(*state->native, abi::TypeFlag::Finalized))
      has_hooks = std::ranges::any_of(
          state->nodes, [](const Node* node) { return node->is_alive() && !node->is_marked; });
  if (!has_hooks)
    return;

  heap.for_each_node([&](Node& node) {
    if (node.is_alive() && !node.is_marked)
      doomed.push_back(&node);
  });
  for (Node* node : doomed)
    tell_of_destruction(*node);
  for (Node* node : doomed)
    destroy_tree(*node);
  mark_all_that_live();
}

/// Takes the nodes that are not marked from their classes, and ends the lives that have not ended.
std::vector<Node*> take_unmarked() {
  std::vector<Node*> dead;
  const HeapLock lock;
  for (ClassState* state : heap.classes)
    std::erase_if(state->nodes, [&](Node* node) {
      if (std::exchange(node->is_marked, false))
        return false;
      if (node->is_alive())
        end_life(*node);
      dead.push_back(node);
      return true;
    });
  return dead;
}

std::size_t sweep() {
  const std::vector<Node*> dead = take_unmarked();
  for (Node* node : std::views::reverse(dead))
    destruct(*node);
  for (const Node* node : std::views::reverse(dead))
    deallocate_body(*node);
  const HeapLock lock;
  for (Node* node : std::views::reverse(dead))
    heap.release(*node);
  return dead.size();
}

} // namespace

void detail::purge() {
  mark_all_that_live();
  sweep();
}

std::size_t collect_garbage() {
  if (CollectionBan::is_in_force())
    return 0;
  const Exclusive exclusive;
  if (!exclusive || is_any_starting()) {
    report("skipped a collection, because another thread is using objects");
    return 0;
  }
  Marker().trace();
  run_hooks();
  return sweep();
}

} // namespace inlay
