// The saved forms of the standard clocks' own time points.
//
// Their names leave out the unit, which differs between standard libraries, so the user's compiler
// builds these. Every other duration and time point is known by its name.
#ifndef INLAY_SERIAL_CLOCKS_H
#define INLAY_SERIAL_CLOCKS_H

#include <inlay/mark.h>

#include <chrono>

namespace inlay::detail {

using SavedDuration = std::chrono::duration<__int128_t, std::nano>;
using SavedDate = std::chrono::sys_time<SavedDuration>;

/// False if `time` cannot hold `saved` exactly.
template <class Time, class Saved> bool narrow_time(Time& time, Saved saved) {
  return (time = std::chrono::time_point_cast<typename Time::duration>(saved)) == saved;
}

INLAY(SavedForm) inline SavedDate save_system_time(std::chrono::system_clock::time_point time) {
  return time;
}
INLAY(SavedForm)
inline bool load_system_time(std::chrono::system_clock::time_point& time, SavedDate saved) {
  return narrow_time(time, saved);
}

INLAY(SavedForm) inline SavedDate save_file_time(std::chrono::file_clock::time_point time) {
  return std::chrono::file_clock::to_sys(std::chrono::file_time<SavedDuration>(time));
}
INLAY(SavedForm)
inline bool load_file_time(std::chrono::file_clock::time_point& time, SavedDate saved) {
  return narrow_time(time, std::chrono::file_clock::from_sys(saved));
}

INLAY(SavedForm) inline SavedDuration save_steady_time(std::chrono::steady_clock::time_point time) {
  return time.time_since_epoch();
}
INLAY(SavedForm)
inline bool load_steady_time(std::chrono::steady_clock::time_point& time, SavedDuration saved) {
  return narrow_time(time,
                     std::chrono::time_point<std::chrono::steady_clock, SavedDuration>(saved));
}

} // namespace inlay::detail

#endif
