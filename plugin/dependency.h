// Lists the plugin in the dependency file, so that a new plugin rebuilds what the old one compiled.
//
// `-fdepfile-entry` would do the same, but ccache hashes its path, and then two checkouts that each
// have the plugin share nothing.
#ifndef INLAY_PLUGIN_DEPENDENCY_H
#define INLAY_PLUGIN_DEPENDENCY_H

#include <clang/Lex/Preprocessor.h>

namespace inlay::plugin {

/// Call it after parsing: tools take the first dependency for the source file.
void depend_on_plugin(clang::Preprocessor& preprocessor);

} // namespace inlay::plugin

#endif
