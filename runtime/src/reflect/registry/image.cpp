#include "reflect/registry/image.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

namespace inlay::detail {

Image::Image(const void* address) {
  dl_find_object found;
  if (_dl_find_object(const_cast<void*>(address), &found) != 0)
    return;
  begin_ = found.dlfo_map_start;
  end_ = found.dlfo_map_end;
  path_ = found.dlfo_link_map->l_name;
}

std::string_view Image::file_name() const {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel passes an address
  const std::string_view path =
      is_program() ? reinterpret_cast<char*>(getauxval(AT_EXECFN)) : path_;
  return path.substr(path.rfind('/') + 1);
}

} // namespace inlay::detail
