// Refuses input that was preprocessed or precompiled without the plugin.
//
// There `INLAY` has expanded to no mark, so its types would be left out without a word.
#ifndef INLAY_PLUGIN_MARK_LOST_MARKS_H
#define INLAY_PLUGIN_MARK_LOST_MARKS_H

#include <clang/Frontend/CompilerInstance.h>

namespace inlay::plugin {

void check_for_lost_marks(clang::CompilerInstance& compiler);

} // namespace inlay::plugin

#endif
