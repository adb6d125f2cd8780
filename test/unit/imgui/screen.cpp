#include "screen.h"

#include <cmath>
#include <map>

namespace {

constexpr float character_width = 7; // Of ImGui's own font.

#if IMGUI_VERSION_NUM < 18700
void map_keys() {
  for (int key = 0; key < ImGuiKey_COUNT; ++key)
    ImGui::GetIO().KeyMap[key] = key;
}
void set_pointer(ImVec2 point) { ImGui::GetIO().MousePos = point; }
void set_button(int button, bool is_down) { ImGui::GetIO().MouseDown[button] = is_down; }
void set_key(ImGuiKey key, bool is_down) { ImGui::GetIO().KeysDown[key] = is_down; }
void set_control(bool is_down) { ImGui::GetIO().KeyCtrl = is_down; }
#else
void map_keys() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }
void set_pointer(ImVec2 point) { ImGui::GetIO().AddMousePosEvent(point.x, point.y); }
void set_button(int button, bool is_down) { ImGui::GetIO().AddMouseButtonEvent(button, is_down); }
void set_key(ImGuiKey key, bool is_down) { ImGui::GetIO().AddKeyEvent(key, is_down); }
void set_control(bool is_down) { set_key(ImGuiMod_Ctrl, is_down); }
#endif

/// The glyphs of the font, by where they start in its texture.
std::map<std::pair<float, float>, ImFontGlyph> glyphs;

void learn_glyphs() {
#if IMGUI_VERSION_NUM < 19200
  const ImVector<ImFontGlyph>& all = ImGui::GetFont()->Glyphs;
#else
  const ImVector<ImFontGlyph>& all = ImGui::GetFontBaked()->Glyphs;
#endif
  for (const ImFontGlyph& glyph : all)
    if (glyph.Visible && glyph.Codepoint < 0x100)
      glyphs[{glyph.U0, glyph.V0}] = glyph;
}

} // namespace

Screen::Screen() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {window_width, 8000};
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.MouseDoubleClickTime = 0;
  unsigned char* pixels = nullptr;
  io.Fonts->GetTexDataAsAlpha8(&pixels, nullptr, nullptr);
  map_keys();
  glyphs.clear();
}

Screen::~Screen() {
  if (HasFailure())
    std::fputs(contents().c_str(), stderr);
  ImGui::DestroyContext();
}

void Screen::show(const inlay::Ref& value) {
  draw = [this, value] { return inspector.draw(value); };
  settle();
}

void Screen::settle() {
  for (int count = 0; count < 3; ++count)
    frame();
  read_phrases();
}

void Screen::frame() {
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("window", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  if (glyphs.empty())
    learn_glyphs();
  changes += draw();
  ImGui::End();
  ImGui::Render();
}

void Screen::read_phrases() {
  phrases.clear();
  const ImDrawData& data = *ImGui::GetDrawData();
  ImVec2 pen(-1, -1);
  for (int list = 0; list < data.CmdListsCount; ++list) {
    for (const ImDrawVert& corner : data.CmdLists[list]->VtxBuffer) {
      const auto found = glyphs.find({corner.uv.x, corner.uv.y});
      if (found == glyphs.end())
        continue;
      const ImFontGlyph& glyph = found->second;
      const ImVec2 origin(corner.pos.x - glyph.X0, corner.pos.y - glyph.Y0);
      const float gap = origin.x - pen.x;
      if (origin.y != pen.y || (gap != 0 && gap != character_width))
        phrases.push_back({"", {origin.x + 3, origin.y + 6}});
      else if (gap != 0)
        phrases.back().text += ' ';
      if (glyph.Codepoint >= 0x80)
        phrases.back().text += static_cast<char>(0xc0 | (glyph.Codepoint >> 6));
      phrases.back().text +=
          static_cast<char>(glyph.Codepoint & (glyph.Codepoint < 0x80 ? 0x7f : 0xbf));
      pen = {origin.x + character_width, origin.y};
    }
  }
}

bool Screen::shows(std::string_view text) const {
  return std::ranges::count(phrases, text, &Phrase::text) > 0;
}

static bool is_beside(ImVec2 left, ImVec2 right) {
  return std::fabs(left.y - right.y) < 5 && left.x < right.x;
}

std::string Screen::beside(std::string_view label) const {
  const ImVec2 line = find(label);
  std::string text;
  for (const Phrase& phrase : phrases)
    if (is_beside(line, phrase.start))
      (text += text.empty() ? "" : "|") += phrase.text;
  return text;
}

ImVec2 Screen::find(std::string_view text) const {
  for (std::size_t index = phrases.size(); index-- > 0;)
    if (phrases[index].text == text)
      return phrases[index].start;
  throw std::runtime_error("the screen does not show '" + std::string(text) + "'");
}

ImVec2 Screen::find(std::string_view label, std::string_view text) const {
  const ImVec2 line = find(label);
  for (const Phrase& phrase : phrases)
    if (phrase.text == text && is_beside(line, phrase.start))
      return phrase.start;
  throw std::runtime_error("'" + std::string(text) + "' is not beside '" + std::string(label) +
                           "'");
}

ImVec2 Screen::field(std::string_view label) const { return {field_start, find(label).y}; }

std::string Screen::contents() const {
  std::string text;
  float line = -100;
  for (const Phrase& phrase : phrases) {
    text += std::fabs(phrase.start.y - line) < 5 ? "|" : "\n";
    text += phrase.text;
    line = phrase.start.y;
  }
  return text + '\n';
}

void Screen::hover(ImVec2 point) {
  set_pointer(point);
  settle();
}

void Screen::click(ImVec2 point, int button) {
  set_pointer(point);
  frame();
  set_button(button, true);
  frame();
  set_button(button, false);
  frame();
  hover({1, 1}); // Out of the way of any tooltip.
}

void Screen::drag(ImVec2 from, float distance) {
  hover(from);
  set_button(ImGuiMouseButton_Left, true);
  for (const float part : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
    set_pointer({from.x + (distance * part), from.y});
    frame();
  }
  set_button(ImGuiMouseButton_Left, false);
  frame();
  hover({1, 1});
}

void Screen::choose(std::string_view label, std::string_view text) {
  click(field(label));
  click(text);
}

void Screen::press(ImGuiKey key, bool with_control) {
  for (const bool is_down : {true, false}) {
    set_control(with_control && is_down);
    set_key(key, is_down);
    frame();
  }
  settle();
}

void Screen::type(std::u32string_view text) {
  for (const char32_t character : text) {
    ImGui::GetIO().AddInputCharacter(character);
    frame();
  }
  settle();
}

void Screen::enter(ImVec2 point, std::u32string_view text) {
  set_control(true);
  click(point);
  press(ImGuiKey_A, /*with_control=*/true);
  type(text);
  press(ImGuiKey_Enter);
}
