// `inlay-show SAVE` prints a binary save as JSON. `inlay show` runs it.
#include <inlay/binary.h>

#include <cstdio>

static int fail(const std::string& message) {
  std::fprintf(stderr, "inlay: error: %s\n", message.c_str());
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 2)
    return fail("expected one file, as in 'inlay show SAVE'");
  const inlay::Result<std::string> json = inlay::binary_file_to_json(argv[1]);
  if (!json)
    return fail(std::string(json.error().message()));
  if (std::fwrite(json->data(), 1, json->size(), stdout) != json->size() ||
      std::fflush(stdout) != 0)
    return fail("cannot write the output");
  return 0;
}
