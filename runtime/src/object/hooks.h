// What the object system adds to reflection.
#ifndef INLAY_SRC_OBJECT_HOOKS_H
#define INLAY_SRC_OBJECT_HOOKS_H

namespace inlay::detail {

/// Fills in `extensions`.
void install_hooks();

} // namespace inlay::detail

#endif
