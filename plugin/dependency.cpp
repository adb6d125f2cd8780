#include "dependency.h"

#include <dlfcn.h>

using namespace clang;

namespace inlay::plugin {

void depend_on_plugin(Preprocessor& preprocessor) {
  PPCallbacks* listeners = preprocessor.getPPCallbacks();
  Dl_info self;
  if (!listeners || !dladdr(reinterpret_cast<const void*>(&depend_on_plugin), &self))
    return;
  // A file that `__has_include` finds is a dependency without being read.
  listeners->HasInclude({}, self.dli_fname, /*IsAngled=*/false,
                        preprocessor.getFileManager().getOptionalFileRef(self.dli_fname),
                        SrcMgr::C_User);
}

} // namespace inlay::plugin
