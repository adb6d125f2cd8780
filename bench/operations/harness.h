// The inputs that all libraries get, and the way to add a measurement.
#ifndef INLAY_BENCH_OPERATIONS_HARNESS_H
#define INLAY_BENCH_OPERATIONS_HARNESS_H

#include <benchmark/benchmark.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

constexpr int type_count = 300;
constexpr int input_count = 4096;

/// A set of names, and a fixed random order to ask for them in.
struct Names {
  explicit Names(std::vector<std::string> names);

  std::vector<std::string> all;
  std::unordered_map<std::string_view, int> map;
  std::array<int, input_count> index;
  std::array<std::string_view, input_count> view;
  std::array<const char*, input_count> c_string;
};

extern const Names types, fields, methods, kinds;
extern const std::string texts[2];

/// Times `operation(i)` as "what/library", once `check(operation(i), i)` holds for every input.
void add(const std::string& name, const auto& operation, const auto& check) {
  for (int input = 0; input < input_count; ++input)
    if (!check(operation(input), input)) {
      std::fprintf(stderr, "%s is wrong for input %d\n", name.c_str(), input);
      std::exit(1);
    }
  benchmark::RegisterBenchmark(name.c_str(), [operation](benchmark::State& state) {
    unsigned input = 0;
    for ([[maybe_unused]] const auto iteration : state) {
      auto result = operation(input++ % input_count);
      benchmark::DoNotOptimize(result);
    }
  });
}

auto equals(auto expected) {
  return [=](const auto& got, int /*input*/) { return got == expected; };
}

/// Hides from the optimizer what `pointer` points to.
template <class T> T* opaque(T* pointer) {
  benchmark::DoNotOptimize(pointer);
  return pointer;
}

// What the results must be.
inline const auto is_type_size = [](std::size_t size, int input) {
  return size == types.index[input] + 1U;
};
inline const auto is_field_name = [](std::string_view name, int input) {
  return name == fields.view[input];
};
inline const auto is_kind_name = [](std::string_view name, int input) {
  return name == kinds.view[input];
};
inline const auto is_kind = [](auto kind, int input) {
  return static_cast<int>(kind) == kinds.index[input];
};
inline const auto is_sum_of_initials = equals(6 * ('h' + 's' + 'v' + 'l'));
inline const auto is_scale5 = [](int got, int input) { return got == 7 + input + 2 + 5; };
inline const auto is_scale = [](int got, int input) {
  return got == 7 + input + 2 + methods.index[input];
};
inline const auto is_input = [](int got, int input) { return got == input; };

void add_plain();
void add_inlay();
void add_qt();
void add_entt();
void add_rttr();

#endif
