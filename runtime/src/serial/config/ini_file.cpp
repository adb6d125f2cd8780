#include "serial/config/ini_file.h"

#include "serial/format/json_reader.h"
#include "serial/format/printer.h"
#include "serial/support/file.h"

#include <algorithm>

#define SI_NO_CONVERSION
#include <SimpleIni.h>

namespace inlay::serial {

static std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), lower);
  return result;
}

/// `value` up to a `;`, or a `#` that stands alone, which is outside quotes and follows a space.
static std::string_view without_comment(std::string_view value) {
  const auto is_space = [&](std::size_t at) {
    return at >= value.size() || trim(value.substr(at, 1)).empty();
  };
  bool is_quoted = false;
  for (std::size_t at = 0; at < value.size(); ++at) {
    const char c = value[at];
    if (!is_quoted && (c == ';' || (c == '#' && is_space(at + 1))) && is_space(at - 1))
      return trim(value.substr(0, at));
    is_quoted ^= c == '"';
    at += is_quoted && c == '\\';
  }
  return value;
}

Result<IniFile> IniFile::read(std::string path) {
  IniFile file;
  file.path_ = std::move(path);
  const Result<std::string> bytes = read_file(file.path_, IfMissing::Empty);
  const Result<std::string_view> text =
      bytes.and_then([](const std::string& all) { return without_bom(all); });
  if (!text)
    return fail({file.path_, ": ", text.error()});
  file.mark_ = bytes->substr(0, bytes->size() - text->size());
  return file.parse(*text).transform([&] { return std::move(file); });
}

// SimpleIni keeps no positions, and passes over what it cannot read, so it gets a line at a time.
Result<void> IniFile::parse(std::string_view text) {
  CSimpleIniA parser;
  std::vector<Lines::iterator>* section = nullptr;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view ending = text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
    const std::string_view content = trim(text.substr(0, end));
    Line& line = lines_.emplace_back(Line{.text = std::string(text.substr(0, end + ending.size())),
                                          .number = lines_.size() + 1});
    text.remove_prefix(line.text.size());
    ending_ = ending.empty() ? ending_ : ending;
    if (content.empty() || content[0] == ';' || content[0] == '#')
      continue;
    if (!is_utf8(content) || content.find('\0') != std::string_view::npos)
      return fail({place_of(line), "the text is not UTF-8; save the file as UTF-8"});

    CSimpleIniA::TNamesDepend headings, keys;
    parser.Reset();
    parser.LoadData(content.data(), content.size());
    parser.GetAllSections(headings);
    parser.GetAllKeys("", keys);
    if (content[0] == '[' ? headings.empty() || !without_comment(content).ends_with(']')
                          : keys.empty())
      return fail({place_of(line), "expected '[Section]' or 'key = value', got ", quote(content)});
    if (content[0] == '[') {
      section = &sections_[lowered(headings.front().pItem)];
    } else if (!section) {
      return fail({place_of(line), quote(keys.front().pItem), " comes before any [Section]"});
    } else {
      line.key = keys.front().pItem;
      const std::string_view value = parser.GetValue("", line.key.c_str());
      line.value_begin = line.text.find(content) + content.size() - value.size();
      line.value_size = without_comment(value).size();
    }
    section->push_back(std::prev(lines_.end()));
  }
  return {};
}

Result<void> IniFile::write() const {
  if (!is_changed_)
    return {};
  std::string text = mark_;
  for (const Line& line : lines_)
    text += line.text;
  return replace_file(path_, text).transform_error([&](const Error& cause) {
    return fail({path_, ": ", cause});
  });
}

std::string IniFile::place_of(const Line& line) const {
  return join({path_, ":", line.number, ": "});
}

std::vector<IniFile::Line*> IniFile::settings_in(std::string_view section) {
  std::vector<Line*> settings;
  if (const auto found = sections_.find(lowered(section)); found != sections_.end())
    for (const Lines::iterator line : found->second)
      if (!line->key.empty())
        settings.push_back(&*line);
  return settings;
}

void IniFile::set_value(Line& line, std::string_view value) {
  // Only a string on its own has no quotes, and it may look like it has a comment, or open one.
  std::string text(value);
  if (without_comment(text + " ;") != text)
    text = Printer::quoted(value);
  const bool meets_comment =
      line.value_size == 0 && !trim(line.text.substr(line.value_begin)).empty();
  line.text.replace(line.value_begin, line.value_size, meets_comment ? text + ' ' : text);
  line.value_size = text.size();
  is_changed_ = true;
}

void IniFile::add(std::string_view section, std::string_view key, std::string_view value) {
  if (!lines_.empty() && !lines_.back().text.ends_with('\n') && !lines_.back().text.ends_with('\r'))
    lines_.back().text += ending_;
  std::vector<Lines::iterator>& own = sections_[lowered(section)];
  if (own.empty()) {
    if (!lines_.empty() && !trim(lines_.back().text).empty())
      lines_.push_back({ending_});
    own.push_back(lines_.insert(lines_.end(), {join({"[", section, "]", ending_})}));
  }
  own.push_back(lines_.insert(std::next(own.back()), {.text = join({key, " = ", ending_}),
                                                      .key = std::string(key),
                                                      .value_begin = key.size() + 3}));
  set_value(*own.back(), value);
}

} // namespace inlay::serial
