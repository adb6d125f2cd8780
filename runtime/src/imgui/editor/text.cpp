// Strings of any character type, and arrays of `char`.
#include "../model/wording.h"
#include "editor.h"

namespace inlay::imgui {
namespace {

/// ImGui measures all of a text in every frame.
constexpr std::size_t max_editable_length = 1 << 16;

Result<Value> make_text(const Type& type, const std::string& words) {
  if (type.kind() != Kind::String)
    return type.create(words.c_str());
  return type.create().and_then([&](Value string) {
    return set_string_bytes(string, from_utf8(words, type.elements()[0].size())).transform([&] {
      return std::move(string);
    });
  });
}

class TextEditor final : public Editor {
public:
  void draw_value(View& view, const Node& node) const override {
    const Type& type = node.type();
    Result<Utf8> current = text_of(node.value, max_editable_length);
    // An edit would lose what the field cannot hold, and a view has nowhere to put one.
    if (!current || !current->is_exact || current->largest > largest_editable_character() ||
        type.kind() == Kind::Pointer || has(type, abi::TypeFlag::View))
      return Editor::draw_value(view, node);

    std::string& words = current->text;
    const bool is_multiline = words.find('\n') != std::string::npos ||
                              (node.declaration && says(*node.declaration, "MultiLine"));
    const Disabled disabled(node.is_read_only);
    fill_cell();
    const bool is_edited = input_text(words, "", is_multiline);
    if (view.follow_gesture(is_edited, words))
      view.request_value(node, [&] { return make_text(type, words); }, /*is_gesture=*/true);
  }
};

constexpr TextEditor texts;

} // namespace

const Editor& text_editor = texts;

} // namespace inlay::imgui
