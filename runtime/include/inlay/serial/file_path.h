// `std::filesystem::path`: as a parameter, and as a saved value.
#ifndef INLAY_SERIAL_FILE_PATH_H
#define INLAY_SERIAL_FILE_PATH_H

#include <inlay/mark.h>
#include <inlay/reflect/text.h>

#include <filesystem>
#include <string>

namespace inlay {

/// A parameter that names a file, by a string or a `std::filesystem::path`.
class FilePath : public Text {
public:
  using Text::Text;
  FilePath(const std::filesystem::path& path) : Text(path.native()) {}
};

namespace detail {

// Each standard library lays a path out in its own way, so the user's compiler builds these.
INLAY(SavedForm) inline std::string save_path(const std::filesystem::path& path) {
  return path.native();
}
INLAY(SavedForm) inline void load_path(std::filesystem::path& path, const std::string& saved) {
  path = saved;
}

} // namespace detail
} // namespace inlay

#endif
