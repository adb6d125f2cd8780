// Fuzzes the binary reader. Its seed is test/unit/serial/samples.
#include "load.h"

#include "abi/hash.h"
#include "serial/format/binary_format.h"

#include <cstring>

namespace binary = inlay::serial::binary;

/// Mends the size of the value and the checksum, which would stop nearly every mutation.
static void seal(std::string& bytes) {
  if (bytes.size() < binary::header_end + binary::checksum_size)
    return;
  const std::size_t summed = bytes.size() - binary::checksum_size;
  binary::Header header{};
  std::memcpy(&header, &bytes[binary::magic.size()], sizeof(header));
  header.value_size = summed - binary::header_end - header.schema_size;
  std::memcpy(&bytes[binary::magic.size()], &header, sizeof(header));
  const std::uint64_t sum = XXH3_64bits(bytes.data(), summed);
  std::memcpy(&bytes[summed], &sum, sizeof(sum));
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::string bytes(data, data + size);
  (void)inlay::binary_to_json(bytes);
  seal(bytes);
  (void)inlay::binary_to_json(bytes);
  const auto load = [&](const inlay::Ref& target, const inlay::LoadOptions& options) {
    return inlay::from_binary(bytes, target, options);
  };
  check_load<sample::World>(load);
  check_load<sample::Plain>(load);
  return 0;
}
