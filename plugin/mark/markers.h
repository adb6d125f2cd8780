// Marks that stand before a type, as `UCLASS()` does, where C++ allows no attribute.
//
// Such a macro is a declaration of its own, a marker:
//
//     static_assert(inlay::detail::mark_next("annotation", "specifiers", "expansion"));
//
// When the type is complete, it gets the annotations that the marker stands for. From then on it is
// like any marked type, also in a template or a precompiled file.
#ifndef INLAY_PLUGIN_MARK_MARKERS_H
#define INLAY_PLUGIN_MARK_MARKERS_H

#include <clang/AST/DeclCXX.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace inlay::plugin {

class Markers {
public:
  /// Annotates `tag`, a definition as it was written, if a marker stands before it.
  void apply_to(clang::TagDecl* tag);
  /// Remembers `decl` for `check`, if it is a marker.
  void note(const clang::Decl* decl);
  /// Reports the markers that no definition of a type has followed.
  void check() const;

private:
  /// How far a scope has been read. Its declarations only link forwards, and each is read once.
  struct Progress {
    const clang::Decl* last = nullptr;
    const clang::Decl* marker = nullptr;
  };

  const clang::Decl* latest_in(const clang::DeclContext* scope);

  llvm::DenseMap<const clang::DeclContext*, Progress> scopes_;
  std::vector<const clang::Decl*> noted_;
};

} // namespace inlay::plugin

#endif
