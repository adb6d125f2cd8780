// Saves a value in a format.
#ifndef INLAY_SRC_SERIAL_SAVE_SAVE_H
#define INLAY_SRC_SERIAL_SAVE_SAVE_H

#include <inlay/serial/transfer.h>

namespace inlay::serial {

/// An error gives the path and the cause.
Result<detail::Bytes> save(const Ref& value, detail::Format format,
                           const SaveOptions& options = {});

} // namespace inlay::serial

#endif
