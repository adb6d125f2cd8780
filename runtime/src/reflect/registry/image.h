// All that reflection knows of the dynamic loader.
#ifndef INLAY_SRC_REFLECT_REGISTRY_IMAGE_H
#define INLAY_SRC_REFLECT_REGISTRY_IMAGE_H

#include <string_view>

namespace inlay::detail {

/// An executable or a shared library in memory.
class Image {
public:
  /// The one that holds `address`. This takes none of the loader's locks.
  explicit Image(const void* address);

  bool contains(const void* address) const { return address >= begin_ && address < end_; }
  bool operator==(const Image& other) const { return begin_ == other.begin_; }
  bool is_program() const { return *path_ == '\0'; }
  const char* path() const { return path_; }
  /// Without its folder.
  std::string_view file_name() const;
  /// For an image that was loaded from a copy of the file at `path`, which must outlive it.
  void set_path(const char* path) { path_ = path; }

private:
  const void* begin_ = nullptr;
  const void* end_ = nullptr;
  const char* path_ = "";
};

} // namespace inlay::detail

#endif
