#include "reflect/support/guarded.h"

#include <exception>

namespace inlay::detail {

Error describe_exception(const char* what) {
  try {
    throw;
  } catch (const std::exception& exception) {
    return fail({what, " failed: ", exception.what()});
  } catch (...) {
    return fail({what, " threw an exception"});
  }
}

} // namespace inlay::detail
