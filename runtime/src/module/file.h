// Reads a shared library as data, so that a bad one is refused before any of its code runs.
#ifndef INLAY_SRC_MODULE_FILE_H
#define INLAY_SRC_MODULE_FILE_H

#include <inlay/abi/tables.h>
#include <inlay/reflect/result.h>

#include <array>
#include <span>
#include <vector>

namespace inlay::detail {

/// Changes whenever a file is written or replaced. It is all zeros for one that is missing.
using FileStamp = std::array<std::uint64_t, 4>;
FileStamp stamp_of(const std::string& path);

class ModuleFile {
public:
  static Result<ModuleFile> read(const std::string& path);

  std::string_view bytes() const { return {bytes_.data(), bytes_.size()}; }
  /// Nothing that they refer to may be read.
  std::span<const abi::Entry> entries() const { return entries_; }

  ModuleFile(ModuleFile&&) = default;

private:
  ModuleFile() = default;

  Result<void> parse();
  /// The `count` records at `offset`, or null if they are not within the file.
  template <class T> const T* records(std::uint64_t offset, std::uint64_t count = 1) const;

  std::vector<char> bytes_;
  std::span<const abi::Entry> entries_;
};

} // namespace inlay::detail

#endif
