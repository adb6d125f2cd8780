// Splits a path into its steps. <inlay/reflect/path.h> gives the grammar.
#ifndef INLAY_SRC_REFLECT_VALUE_PATH_READER_H
#define INLAY_SRC_REFLECT_VALUE_PATH_READER_H

#include <inlay/reflect/result.h>

#include <string>

namespace inlay::detail {

struct Step {
  enum Form : std::uint8_t { Name, Index, QuotedIndex };

  Form form;
  std::string_view text; ///< Without brackets or quotes, and still escaped.

  std::string unescaped() const;
};

class PathReader {
public:
  explicit PathReader(std::string_view path) : path_(path) {}

  bool at_end() const { return next_ == path_.size(); }
  /// The steps that have been read.
  std::string_view so_far() const { return path_.substr(0, next_); }
  /// Reads the next step, which must exist.
  Result<Step> next();

private:
  Result<Step> name();
  Result<Step> index();

  std::string_view path_;
  std::size_t next_ = 0;
};

} // namespace inlay::detail

#endif
