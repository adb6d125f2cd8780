#include "serial/support/file.h"

#include "serial/support/message.h"

#include <inlay/serial/options.h>

#include <cerrno>
#include <filesystem>
#include <random>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace inlay::serial {
namespace {

struct Descriptor {
  explicit Descriptor(int number) : number(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0)
      ::close(number);
  }

  int number;
};

Error last_error() { return Error(std::generic_category().message(errno)); }

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

} // namespace

Result<std::string> read_file(const std::string& path, IfMissing if_missing) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (file.number < 0 && errno == ENOENT && if_missing == IfMissing::Empty)
    return std::string();
  struct stat status;
  if (file.number < 0 || ::fstat(file.number, &status) != 0)
    return last_error();

  // A pipe does not tell its size.
  std::string bytes;
  for (std::size_t size = status.st_size; size <= max_save_size; size = bytes.size()) {
    bytes.reserve(size);
    char chunk[1 << 16];
    const ssize_t count = ::read(file.number, chunk, sizeof(chunk));
    if (count == 0)
      return bytes;
    if (count < 0 && errno != EINTR)
      return last_error();
    bytes.append(chunk, std::max<ssize_t>(count, 0));
  }
  return fail({"it is larger than the limit of ", max_save_size, " bytes"});
}

Result<void> replace_file(const std::string& path, std::string_view bytes) {
  std::error_code code;
  const std::filesystem::path target =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, code), code);
  if (code)
    return Error(code.message());
  struct stat old;
  const bool exists = ::stat(target.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode))
    return Error("it is not a regular file");
  // A rename would not ask.
  if (exists && ::access(target.c_str(), W_OK) != 0)
    return last_error();

  const std::filesystem::path draft =
      target.parent_path() / join({".inlay-", ::getpid(), "-", std::random_device()(), ".tmp"});
  const Descriptor file(
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
  if (file.number < 0)
    return last_error();
  if (!write_all(file.number, bytes) || (exists && ::fchmod(file.number, old.st_mode) != 0) ||
      ::fsync(file.number) != 0 || ::rename(draft.c_str(), target.c_str()) != 0) {
    Error error = last_error();
    ::unlink(draft.c_str());
    return error;
  }
  // The file is whole either way; this only makes the new name outlast a power cut.
  const Descriptor folder(::open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  ::fsync(folder.number);
  return {};
}

} // namespace inlay::serial
