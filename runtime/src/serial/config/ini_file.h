// An INI file as its lines, so that a change to one leaves every byte of the others.
#ifndef INLAY_SRC_SERIAL_CONFIG_INI_FILE_H
#define INLAY_SRC_SERIAL_CONFIG_INI_FILE_H

#include <inlay/reflect/result.h>

#include <list>
#include <map>
#include <string>
#include <vector>

namespace inlay::serial {

class IniFile {
public:
  struct Line {
    std::string text; ///< With its line ending.
    std::size_t number = 0;
    std::string key = {}; ///< Empty unless it is a setting.
    /// Where the value lies in `text`, without any comment after it.
    std::size_t value_begin = 0;
    std::size_t value_size = 0;

    std::string_view value() const {
      return std::string_view(text).substr(value_begin, value_size);
    }
  };

  /// A file that does not exist is empty. An error names the file.
  static Result<IniFile> read(std::string path);
  /// Does nothing unless it has been changed.
  Result<void> write() const;

  /// "path:line: ".
  std::string place_of(const Line& line) const;
  /// The settings of all sections of this name, in any letter case.
  std::vector<Line*> settings_in(std::string_view section);

  void set_value(Line& line, std::string_view value);
  /// Adds a setting at the end of a section, which is added too if need be.
  void add(std::string_view section, std::string_view key, std::string_view value);

private:
  using Lines = std::list<Line>;

  Result<void> parse(std::string_view text);

  std::string path_;
  std::string mark_; ///< A byte-order mark, or nothing.
  std::string ending_ = "\n";
  Lines lines_;
  /// The headings and the settings of each section, by its name in lower case.
  std::map<std::string, std::vector<Lines::iterator>> sections_;
  bool is_changed_ = false;
};

} // namespace inlay::serial

#endif
