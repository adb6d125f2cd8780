// Runs the user's code where an exception must become an error.
#ifndef INLAY_SRC_REFLECT_SUPPORT_GUARDED_H
#define INLAY_SRC_REFLECT_SUPPORT_GUARDED_H

#include "reflect/support/message.h"

#include <exception>

namespace inlay::detail {

/// `what` names the code, as in "its constructor".
template <class Run> Result<void> guarded(const char* what, Run run) {
  try {
    return run();
  } catch (const std::exception& exception) {
    return fail({what, " failed: ", exception.what()});
  } catch (...) {
    return fail({what, " threw an exception"});
  }
}

} // namespace inlay::detail

#endif
