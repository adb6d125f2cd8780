// Reads a compile_commands.json, as CMake, Meson or Bear write it, and counts the files in each
// folder.
#include <inlay/json.h>

#include <cstdio>
#include <filesystem>
#include <map>
#include <optional>

/// One entry of a compilation database. It has either a `command` or `arguments`.
struct INLAY() Command {
  std::filesystem::path directory;
  std::filesystem::path file;
  std::optional<std::string> command;
  std::vector<std::string> arguments;
  std::optional<std::filesystem::path> output;
};

int main(int argc, char** argv) {
  const auto commands =
      inlay::load_json<std::vector<Command>>(argc > 1 ? argv[1] : "compile_commands.json");
  if (!commands) {
    std::fprintf(stderr, "%s\n", commands.error().what());
    return 1;
  }

  std::map<std::filesystem::path, int> counts;
  for (const Command& command : *commands)
    ++counts[(command.directory / command.file).lexically_normal().parent_path()];
  std::printf("%zu files\n", commands->size());
  for (const auto& [folder, count] : counts)
    std::printf("%5d %s\n", count, folder.c_str());
}
