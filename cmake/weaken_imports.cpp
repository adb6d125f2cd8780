// A build step: makes weak the symbols that a shared library expects its host to define.
//
// Linkers have no option for it. plugin/version_check.cpp says why the plugin needs it.
#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <span>

static void weaken(std::span<Elf64_Sym> symbols) {
  for (Elf64_Sym& symbol : symbols)
    if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL)
      symbol.st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(symbol.st_info));
}

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: inlay_weaken_imports LIBRARY\n", stderr);
    return 2;
  }
  const int file = open(argv[1], O_RDWR);
  const off_t size = file < 0 ? 0 : lseek(file, 0, SEEK_END);
  void* mapping =
      file < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapping == MAP_FAILED) {
    std::perror(argv[1]);
    return 1;
  }

  auto* bytes = static_cast<char*>(mapping);
  const auto& header = *static_cast<const Elf64_Ehdr*>(mapping);
  for (const Elf64_Shdr& section :
       std::span(reinterpret_cast<const Elf64_Shdr*>(bytes + header.e_shoff), header.e_shnum))
    if (section.sh_type == SHT_DYNSYM)
      weaken({reinterpret_cast<Elf64_Sym*>(bytes + section.sh_offset),
              section.sh_size / sizeof(Elf64_Sym)});
  return msync(mapping, size, MS_SYNC) == 0 ? 0 : 1;
}
