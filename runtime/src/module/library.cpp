#include "module/library.h"

#include "reflect/support/function_ref.h"
#include "reflect/support/message.h"

#include <cerrno>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>
#include <unwind.h>

namespace inlay::detail {

static const void* address_in(void* handle) {
  link_map* map = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&map));
  return map->l_ld;
}

Library::Library(void* handle) : handle_(handle), image_(address_in(handle)) {}

Result<Library> Library::open(const std::string& name) {
  if (void* handle = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL))
    return Library(handle);
  std::string_view cause = dlerror();
  if (cause.starts_with(name + ": "))
    cause.remove_prefix(name.size() + 2);
  return fail(
      {cause, cause.starts_with("undefined symbol")
                  ? "; link it to the module that defines that, or have the program export it"
                  : ""});
}

std::optional<Library> Library::find_open(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  return handle ? std::optional(Library(handle)) : std::nullopt;
}

void Library::close() const { dlclose(handle_); }

Module* Library::tables() const {
  const Lock lock;
  Module* module = registry.modules;
  while (module && module->image != image_)
    module = module->next;
  return module;
}

void* Library::find_symbol(const char* name) const {
  void* symbol = dlsym(handle_, name);
  return image_.contains(symbol) ? symbol : nullptr;
}

Result<MemoryFile> MemoryFile::of(std::string_view bytes) {
  MemoryFile file;
  file.descriptor_ = memfd_create("inlay-module", MFD_CLOEXEC);
  while (!bytes.empty()) {
    const ssize_t count =
        file.descriptor_ < 0 ? -1 : write(file.descriptor_, bytes.data(), bytes.size());
    if (count < 0)
      return fail({"cannot copy it to memory: ", std::strerror(errno)});
    bytes.remove_prefix(count);
  }

  // The loader knows a library by its name, and descriptors are used again. So a counter is spelt,
  // in binary, in the parts of the path that mean nothing.
  static constinit std::size_t count = 0;
  file.name_ = join({"/proc/", static_cast<unsigned>(getpid()), "/fd/"});
  for (std::size_t bits = ++count; bits; bits /= 2)
    file.name_ += bits % 2 ? "./" : "/";
  file.name_ += std::to_string(file.descriptor_);
  return file;
}

MemoryFile& MemoryFile::operator=(MemoryFile&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

MemoryFile::~MemoryFile() {
  if (descriptor_ >= 0)
    close(descriptor_);
}

/// Visits each segment of each image, with its address. `visit` must not call the loader.
static void
for_each_segment(FunctionRef<void(const Elf64_Phdr& segment, std::uintptr_t address)> visit) {
  dl_iterate_phdr(
      [](dl_phdr_info* image, std::size_t /*size*/, void* data) {
        for (const Elf64_Phdr& segment : std::span(image->dlpi_phdr, image->dlpi_phnum))
          (*static_cast<decltype(visit)*>(data))(segment, image->dlpi_addr + segment.p_vaddr);
        return 0;
      },
      &visit);
}

/// The sanitizers must not see this, as it reads the gaps between variables too.
[[clang::disable_sanitizer_instrumentation]] static void copy_pages(char* to, const char* from,
                                                                    std::size_t size) {
  for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t))
    *reinterpret_cast<volatile std::uint64_t*>(to + at) =
        *reinterpret_cast<const volatile std::uint64_t*>(from + at);
}

void detach_from_file(const Image& image) {
  const std::uintptr_t page = getpagesize();
  const auto page_of = [&](std::uintptr_t at) { return reinterpret_cast<char*>(at & -page); };
  std::span<char> read_only;
  for_each_segment([&](const Elf64_Phdr& segment, std::uintptr_t address) {
    char* first = page_of(address);
    if (segment.p_filesz == 0 || !image.contains(first))
      return;
    if (segment.p_type == PT_GNU_RELRO)
      read_only = {first, page_of(address + segment.p_memsz)};
    if (segment.p_type != PT_LOAD || !(segment.p_flags & PF_R))
      return;
    const std::size_t size = page_of(address + segment.p_filesz + page - 1) - first;
    void* copy = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
      return;
    copy_pages(static_cast<char*>(copy), first, size);
    __builtin___clear_cache(static_cast<char*>(copy), static_cast<char*>(copy) + size);
    const int access = PROT_READ | (segment.p_flags & PF_W ? PROT_WRITE : 0) |
                       (segment.p_flags & PF_X ? PROT_EXEC : 0);
    if (mprotect(copy, size, access) != 0 ||
        mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, first) == MAP_FAILED)
      munmap(copy, size);
  });
  mprotect(read_only.data(), read_only.size(), PROT_READ);
}

std::vector<Dependency> all_dependencies() {
  std::vector<std::pair<Image, std::string>> needs;
  for_each_segment([&](const Elf64_Phdr& segment, std::uintptr_t address) {
    if (segment.p_type != PT_DYNAMIC)
      return;
    const auto* tags = reinterpret_cast<const Elf64_Dyn*>(address);
    const Image image(tags);
    const char* strings = nullptr;
    for (const Elf64_Dyn* tag = tags; tag->d_tag != DT_NULL; ++tag)
      if (tag->d_tag == DT_STRTAB) // The loader relocates this only if it can write to it.
        strings = reinterpret_cast<const char*>(
            tag->d_un.d_ptr + (segment.p_flags & PF_W ? 0 : address - segment.p_vaddr));
    for (const Elf64_Dyn* tag = tags; tag->d_tag != DT_NULL; ++tag)
      if (tag->d_tag == DT_NEEDED)
        needs.emplace_back(image, strings + tag->d_un.d_val);
  });

  std::vector<Dependency> dependencies;
  for (const auto& [user, name] : needs)
    if (const std::optional<Library> used = Library::find_open(name)) {
      dependencies.push_back({user, used->image()});
      used->close();
    }
  return dependencies;
}

std::vector<const void*> return_addresses() {
  std::vector<const void*> addresses;
  _Unwind_Backtrace(
      [](_Unwind_Context* frame, void* data) {
        static_cast<decltype(addresses)*>(data)->push_back(
            reinterpret_cast<const void*>(_Unwind_GetIP(frame)));
        return _URC_NO_REASON;
      },
      &addresses);
  return addresses;
}

} // namespace inlay::detail
