// A window that nobody sees. It takes input as ImGui's backends give it, and reads back the text
// from the triangles that would be rendered, so a test knows no more than a user.
#ifndef INLAY_TEST_UNIT_IMGUI_SCREEN_H
#define INLAY_TEST_UNIT_IMGUI_SCREEN_H

#include "../support.h"

#include <inlay/imgui.h>
#include <inlay/object.h>

#include <imgui.h>

#include <functional>

class Screen : public testing::Test {
protected:
  /// Characters that stand in a line, with at most a space between them.
  struct Phrase {
    std::string text;
    ImVec2 start; ///< A point in its first character.
  };

  static constexpr float window_width = 900;
  static constexpr float field_start = window_width * 0.425F;
  static constexpr const char* reset_icon = "\xc2\xab";

  Screen();
  ~Screen() override;

  void show(const inlay::Ref& value);
  /// Enough frames for a popup to appear and a table to settle.
  void settle();
  void frame();

  bool shows(std::string_view text) const;
  /// The phrases to the right of `label`, joined by `|`.
  std::string beside(std::string_view label) const;
  /// Where `text` stands; in a popup rather than below it. It throws if that is nowhere.
  ImVec2 find(std::string_view text) const;
  /// Where `text` stands on the line of `label`.
  ImVec2 find(std::string_view label, std::string_view text) const;
  /// The start of the value cell on the line of `label`.
  ImVec2 field(std::string_view label) const;
  std::string contents() const;

  void hover(ImVec2 point);
  void click(ImVec2 point, int button = ImGuiMouseButton_Left);
  void click(std::string_view text) { click(find(text)); }
  void click(std::string_view label, std::string_view text) { click(find(label, text)); }
  void drag(ImVec2 from, float distance);
  /// Opens the list beside `label`, and clicks `text` in it.
  void choose(std::string_view label, std::string_view text);
  void press(ImGuiKey key, bool with_control = false);
  /// One character in each frame.
  void type(std::u32string_view text);
  /// Replaces what is in a field, and presses Enter.
  void enter(ImVec2 point, std::u32string_view text);
  void enter(std::string_view label, std::u32string_view text) { enter(field(label), text); }

  inlay::Inspector inspector;
  std::function<bool()> draw;
  int changes = 0; ///< How often `draw` has returned true.
  std::vector<Phrase> phrases;

private:
  void read_phrases();
};

#endif
