// All that the module layer knows of the dynamic loader.
#ifndef INLAY_SRC_MODULE_LIBRARY_H
#define INLAY_SRC_MODULE_LIBRARY_H

#include "reflect/registry/registry.h"

#include <inlay/reflect/result.h>

#include <optional>
#include <vector>

namespace inlay::detail {

/// One reference to a shared library. Only `close` gives it up.
class Library {
public:
  /// Its symbols stay its own, so that a later version does not bind to them.
  static Result<Library> open(const std::string& name);
  static std::optional<Library> find_open(const std::string& name);
  void close() const;

  const Image& image() const { return image_; }
  /// The registry's record of it, if its tables are in use.
  Module* tables() const;
  /// Null unless this very library defines it.
  void* find_symbol(const char* name) const;

private:
  explicit Library(void* handle);

  void* handle_;
  Image image_;
};

/// A file in memory, which the loader takes for one that it has never seen. Debuggers can read it
/// for as long as this lives.
class MemoryFile {
public:
  static Result<MemoryFile> of(std::string_view bytes);
  MemoryFile() = default;
  MemoryFile(MemoryFile&& other) noexcept { *this = std::move(other); }
  MemoryFile& operator=(MemoryFile&& other) noexcept;
  ~MemoryFile();

  const std::string& name() const { return name_; }

private:
  int descriptor_ = -1;
  std::string name_;
};

/// Replaces the pages of `image` with copies, so that writing to its file cannot change them. None
/// of its code may be running on another thread.
void detach_from_file(const Image& image);

/// One image names another among the libraries that it needs.
struct Dependency {
  Image user;
  Image used;
};
std::vector<Dependency> all_dependencies();

/// Those on the stack of this thread.
std::vector<const void*> return_addresses();

} // namespace inlay::detail

#endif
