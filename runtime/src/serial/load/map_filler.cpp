#include "serial/load/map_filler.h"

#include "serial/load/records.h"

namespace inlay::serial {

bool MapFiller::parse_key(const Node* node, std::string_view text, Value& key) {
  const Plan& plan = plan_.element();
  return load_.create(node, plan, key) &&
         decode_leaf(load_, node, plan, address_of(key), Node::of(Node::Word, text));
}

bool MapFiller::add(const Node* node, Value key, Value value) {
  const bool is_map = plan_.op == Op::Map, is_unfilled = is_map && !value;
  if (is_unfilled && !load_.create(node, *plan_.elements[1], value))
    return false;
  const std::size_t before = container_.size();
  const Ref source = is_unfilled ? key.ref() : key.ref().moved();
  if (!load_.check(node,
                   is_map ? container_.put(source, value.ref().moved()) : container_.add(source)))
    return false;
  if (container_.size() == before)
    return load_.abandon(node, {is_map ? "duplicate key" : "duplicate element in a set"});
  if (is_unfilled)
    unfilled_.emplace_back(std::move(key), const_cast<Node*>(node));
  return true;
}

bool MapFiller::fill_values(const std::function<bool(char*, Node&)>& fill) {
  for (const auto& [key, node] : unfilled_) {
    const Result<Ref> value = container_.find(key);
    if (!(value ? fill(address_of(*value), *node) : load_.abandon(node, {value.error()})))
      return false;
  }
  return true;
}

} // namespace inlay::serial
