// What the `Config` properties of default objects were before any config was loaded.
#ifndef INLAY_SRC_SERIAL_CONFIG_ORIGINALS_H
#define INLAY_SRC_SERIAL_CONFIG_ORIGINALS_H

#include <inlay/inlay.h>

namespace inlay::serial {

/// Takes note of the present value of `property` in the default object of `type`, unless there is
/// one. It is kept as text, which outlasts a reload of the type's module.
void remember_original(const Class& type, const Property& property);
std::optional<std::string> original_of(const Type& type, const Property& property);

/// Whether the default object of `type` may have another value there than its constructor gave it.
bool is_configured(const Type& type, const Property& property);

/// The value of a property of a default object, as a line of text.
Result<std::string> text_of(const Class& type, const Property& property);
Result<std::string> text_of(const Ref& value);

} // namespace inlay::serial

#endif
