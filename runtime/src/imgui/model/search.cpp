#include "search.h"

#include "wording.h"

#include <algorithm>

namespace inlay::imgui {

static constexpr unsigned max_search_depth = 32;
static constexpr std::size_t max_searched_items = 100;

bool Search::matches(std::string_view words) const {
  const auto lower = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter | 32 : letter;
  };
  return text_.empty() || !std::ranges::search(words, text_, {}, lower, lower).empty();
}

bool Search::matches(const Declaration& member) const {
  return matches(member.name()) || matches(label_of(member)) ||
         matches(member.meta("Category").value_or(""));
}

Match Search::match(const Node& node) {
  if (text_.empty() || (node.property && matches(*node.property)) ||
      (node.key && matches(describe(node.key))))
    return Match::Whole;
  --budget_;
  return std::min(match_inside(node), Match::Inside);
}

Match Search::match_inside(const Node& node) {
  const Type& type = node.type();
  if ((!type.as_class() && !is_collection(type) && !is_wrapper(type)) || !node.is_viewable())
    return Match::None;
  if (budget_ <= 0 || node.depth > max_search_depth)
    return Match::Perhaps;
  if (type.as_class())
    return node.is_cycle() ? Match::None : match_members(*type.as_class(), node);
  return is_collection(type) ? match_items(node) : match_content(node);
}

Match Search::match_members(const Class& type, const Node& node) {
  for (const Function& function : type.functions())
    if (matches(function) && is_shown(function, type))
      return Match::Whole;
  const Ref base = node.base_container();
  Match best = base ? match(Node(node, Via::Base, base)) : Match::None;
  for (const Property& property : type.properties())
    if (best < Match::Inside && is_shown(property))
      best = std::max(best, match(Node(node, property)));
  return best;
}

Match Search::match_items(const Node& node) {
  const Container container = node.container();
  if (node.type().kind() == Kind::Sequence && node.type().elements()[0].kind() <= Kind::String)
    return Match::None;
  Match best = container.size() > max_searched_items ? Match::Perhaps : Match::None;
  for (const Item& item : container.items(0, max_searched_items))
    if (best < Match::Inside)
      best = std::max(best, match(Node(node, item, 0)));
  return best;
}

/// Of the targets of pointers, only those that are part of the value are searched.
Match Search::match_content(const Node& node) {
  const Type& type = node.type();
  const bool is_object = points_to_objects(type);
  const Ref value = is_object || owns_content(type) ? node.content() : Ref();
  if (!value)
    return Match::None;
  const Node content(node, Via::Content, value);
  if (is_object) {
    const Node* owner = &node;
    while (owner->parent && !owner->object)
      owner = owner->parent;
    if (!content.object || (owner->object && content.object->outer() != owner->object))
      return Match::None;
  }
  return match(content);
}

} // namespace inlay::imgui
