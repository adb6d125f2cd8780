// What the benchmarks of scale share.
#ifndef INLAY_BENCH_SCALE_TIMING_H
#define INLAY_BENCH_SCALE_TIMING_H

#include <chrono>
#include <cstdio>
#include <cstdlib>

inline void require(bool holds, const char* claim) {
  if (holds)
    return;
  std::fprintf(stderr, "wrong: %s\n", claim);
  std::exit(1);
}

/// Does `work` once, which deals with `count` things.
double nanoseconds_each(std::size_t count, const auto& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
  return time.count() / static_cast<double>(count);
}

#endif
