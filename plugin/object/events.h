// Supplies the bodies of the functions marked `Event`, as if they were inline:
//
//     R Class::event(Args... args) {
//       if (inlay_event_filter[id % size]) {
//         R result = R();
//         if (inlay_dispatch_event(this, id, &result, &args...))
//           return result;
//       }
//       return this->native(std::forward<Args>(args)...); // or R(), without `Native`
//     }
#ifndef INLAY_PLUGIN_OBJECT_EVENTS_H
#define INLAY_PLUGIN_OBJECT_EVENTS_H

#include "read/importer.h"

namespace inlay::plugin {

/// Called as each class is completed. It keeps Sema from reporting, at the end of the file, that an
/// event with internal linkage was never defined.
void promise_event_bodies(clang::TagDecl* tag);

class Events {
public:
  /// Checks the events of the classes among `subjects`.
  Events(Importer& importer, llvm::ArrayRef<clang::NamedDecl*> subjects);

  /// Defines those that the file has come to use since the last call.
  void define_used();

private:
  void declare_runtime();
  bool define(clang::CXXMethodDecl* event);
  clang::Stmt* try_override(Body& body, clang::CXXMethodDecl* event);

  Importer& importer_;
  std::vector<clang::CXXMethodDecl*> undefined_;
  clang::VarDecl* filter_ = nullptr;
  clang::FunctionDecl* dispatch_ = nullptr;
};

} // namespace inlay::plugin

#endif
