// Structs and classes: their properties and functions, under their categories.
#include "../model/wording.h"
#include "editor.h"

#include <algorithm>

namespace inlay::imgui {
namespace {

struct Member {
  const Property* property;
  const Function* function;
  Match match;
  std::string_view category; ///< The part of `A|B|C` that has no heading yet.
};

std::string_view first_heading(std::string_view category) {
  category = category.substr(0, category.find('|'));
  category.remove_prefix(std::min(category.find_first_not_of(' '), category.size()));
  return category.substr(0, category.find_last_not_of(' ') + 1);
}

std::string_view after_first_heading(std::string_view category) {
  const std::size_t bar = category.find('|');
  return bar == std::string_view::npos ? "" : category.substr(bar + 1);
}

std::vector<Member> members_of(View& view, const Node& node) {
  const Class& type = *node.type().as_class();
  std::vector<Member> members;
  for (const Property& property : type.properties()) {
    if (!is_shown(property))
      continue;
    const Match match =
        view.search.matches(property) ? Match::Whole : view.search.match(Node(node, property));
    if (match != Match::None)
      members.push_back({&property, nullptr, match, property.meta("Category").value_or("")});
  }
  for (const Function& function : type.functions())
    if (view.search.matches(function) && is_shown(function, type))
      members.push_back(
          {nullptr, &function, Match::Whole, function.inherited_meta("Category").value_or("")});
  return members;
}

void draw_member(View& view, const Node& node, const Member& member) {
  if (member.function) {
    const IdScope scope(member.function);
    return draw_function(view, node, *member.function);
  }
  const IdScope scope(member.property);
  std::string label = label_of(*member.property);
  if (const std::optional<std::string_view> units = member.property->meta("Units"))
    ((label += " (") += *units) += ')';
  draw_row(view, Node(node, *member.property), label, member.match);
}

/// Those without a category come first, and the categories in the order of their first members.
void draw_members(View& view, const Node& node, std::vector<Member> members) {
  for (std::string_view heading; !members.empty();) {
    std::vector<Member> group, others;
    for (const Member& member : members)
      (first_heading(member.category) == heading ? group : others).push_back(member);
    if (heading.empty()) {
      for (const Member& member : group)
        draw_member(view, node, member);
    } else {
      for (Member& member : group)
        member.category = after_first_heading(member.category);
      const IdScope scope(heading);
      Row(heading, Row::Open, /*is_heading=*/true).below([&] { draw_members(view, node, group); });
    }
    members = std::move(others);
    heading = members.empty() ? "" : first_heading(members[0].category);
  }
}

/// Whether it is like a vector or a colour: a few numbers, which fit in one line.
bool is_tuple_of_numbers(const Class& type) {
  const List<Property> properties = type.properties();
  return properties.size() >= 2 && properties.size() <= 4 &&
         std::ranges::all_of(properties, [&](const Property& property) {
           const Kind kind = property.type().kind();
           return is_shown(property) && property.type() == properties[0].type() &&
                  (kind == Kind::Float || kind == Kind::Integer);
         });
}

void draw_numbers(View& view, const Node& node, List<Property> properties) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width =
      ((ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(properties.size())) - gap;
  for (const Property& property : properties) {
    if (&property != &properties[0])
      beside();
    const IdScope scope(&property);
    ImGui::SetNextItemWidth(std::max(width, 1.0F));
    if (const Node number(node, property); number.value)
      draw_number(view, number);
    else
      dim_text("?");
    if (!ImGui::IsItemActive())
      tooltip(label_of(property));
  }
}

class RecordEditor final : public Editor {
public:
  void draw_value(View& view, const Node& node) const override {
    const Class& type = *node.type().as_class();
    if (is_tuple_of_numbers(type))
      draw_numbers(view, node, type.properties());
    else
      dim_text(label_of(type));
  }

  bool has_rows(const Node& /*node*/) const override { return true; }

  void draw_rows(View& view, const Node& node) const override {
    if (const Ref base = node.base_container()) {
      const Node items(node, Via::Base, base);
      if (const Match match = view.search.match(items); match != Match::None)
        draw_row(view, items, "Items", match);
    }
    draw_members(view, node, members_of(view, node));
  }
};

constexpr RecordEditor records;

} // namespace

const Editor& record_editor = records;

} // namespace inlay::imgui
