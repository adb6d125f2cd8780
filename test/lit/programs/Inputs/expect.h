// The assertions of the test programs, which cannot use GoogleTest: that is built on libstdc++.
#pragma once
#include <inlay/inlay.h>

#include <cstdio>
#include <cstdlib>
#include <string>

inline void expect(bool holds, const char* file, int line, const char* text) {
  if (holds)
    return;
  std::fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
  std::exit(1);
}

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
/// Expects an error whose message contains `words`.
#define EXPECT_ERROR(words, ...) EXPECT((__VA_ARGS__).error().message().find(words) != std::string::npos)
