#include "module/file.h"

#include "reflect/support/message.h"
#include "reflect/support/rollback.h"

#include <inlay/abi/module.h>

#include <cerrno>
#include <cstring>
#include <elf.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace inlay::detail {

FileStamp stamp_of(const std::string& path) {
  struct stat status;
  if (stat(path.c_str(), &status) != 0)
    return {};
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
          static_cast<std::uint64_t>(status.st_ctim.tv_sec),
          static_cast<std::uint64_t>(status.st_ctim.tv_nsec)};
}

Result<ModuleFile> ModuleFile::read(const std::string& path) {
  // It is read, not mapped, since a linker may cut it short at any time.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return Error(std::strerror(errno));
  const Rollback closer([&] { close(descriptor); });
  struct stat status;
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return Error("it is not a file");

  ModuleFile file;
  file.bytes_.resize(status.st_size);
  for (std::size_t done = 0; done < file.bytes_.size();) {
    const ssize_t count = ::read(descriptor, &file.bytes_[done], file.bytes_.size() - done);
    if (count < 0)
      return Error(std::strerror(errno));
    if (count == 0)
      file.bytes_.resize(done);
    done += count;
  }
  return file.parse().transform([&] { return std::move(file); });
}

template <class T> const T* ModuleFile::records(std::uint64_t offset, std::uint64_t count) const {
  if (offset > bytes_.size() || count > (bytes_.size() - offset) / sizeof(T) || offset % alignof(T))
    return nullptr;
  return reinterpret_cast<const T*>(bytes_.data() + offset);
}

Result<void> ModuleFile::parse() {
  const auto incomplete = [&] {
    return fail({"it is cut short or still being written, at ", bytes_.size(), " bytes"});
  };
  const auto* header = records<Elf64_Ehdr>(0);
  if (!std::string_view(ELFMAG).starts_with(bytes().substr(0, SELFMAG)))
    return Error("it is not a shared library");
  if (!header)
    return incomplete();
  if (header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_type != ET_DYN)
    return Error("it is not a 64-bit shared library");

  const auto* segments = records<Elf64_Phdr>(header->e_phoff, header->e_phnum);
  const auto* sections = records<Elf64_Shdr>(header->e_shoff, header->e_shnum);
  if (!segments || !sections)
    return incomplete();
  for (const Elf64_Phdr& segment : std::span(segments, header->e_phnum))
    if (!records<char>(segment.p_offset, segment.p_filesz))
      return incomplete();
  if (header->e_shstrndx >= header->e_shnum)
    return {}; // It has no section headers. Its entries are checked once it is mapped.

  // A linker that writes in place leaves zeros here until it has all but finished.
  const Elf64_Shdr& strings = sections[header->e_shstrndx];
  const char* first_name = records<char>(strings.sh_offset, strings.sh_size);
  if (!first_name || strings.sh_type != SHT_STRTAB)
    return incomplete();
  const std::string_view names(first_name, strings.sh_size);
  const std::string_view wanted(abi::section_name, sizeof(abi::section_name));
  for (const Elf64_Shdr& section : std::span(sections, header->e_shnum)) {
    if (section.sh_name >= names.size() || !names.substr(section.sh_name).starts_with(wanted))
      continue;
    const std::size_t count = section.sh_size / sizeof(abi::Entry);
    const auto* first = records<abi::Entry>(section.sh_offset, count);
    if (!first)
      return incomplete();
    entries_ = {first, count};
  }
  return {};
}

} // namespace inlay::detail
