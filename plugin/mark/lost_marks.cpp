#include "mark/lost_marks.h"

#include "diagnostics.h"
#include "mark/mark.h"
#include "mark/precompiled.h"
#include "read/templates.h"

#include <clang/Serialization/ASTReader.h>

using namespace clang;

namespace inlay::plugin {

static bool is_mark_header(StringRef path) { return path.ends_with("inlay/mark.h"); }

/// Whether a module that was built without the plugin has read <inlay/mark.h>.
static bool imports_module_without_plugin(CompilerInstance& compiler) {
  ASTReader* reader = compiler.getASTReader().get();
  if (!reader)
    return false;
  llvm::SmallPtrSet<const serialization::ModuleFile*, 8> with_plugin;
  for (const Decl* notes : saved_notes(compiler.getASTContext()))
    with_plugin.insert(reader->getOwningModuleFile(notes));

  bool found = false;
  for (serialization::ModuleFile& file : reader->getModuleManager())
    if (!with_plugin.contains(&file))
      reader->visitInputFiles(file, /*IncludeSystem=*/true, /*Complain=*/false,
                              [&](const serialization::InputFile& input, bool /*is_system*/) {
                                found |=
                                    input.getFile() && is_mark_header(input.getFile()->getName());
                              });
  return found;
}

/// All that is left of such a mark is a `[[maybe_unused]]` that is spelled in <inlay/mark.h>.
static bool has_lost_mark(const TagDecl* tag) {
  const SourceManager& sources = tag->getASTContext().getSourceManager();
  return !is_marked(tag) && llvm::any_of(tag->specific_attrs<UnusedAttr>(), [&](const Attr* attr) {
    return is_mark_header(sources.getFilename(sources.getSpellingLoc(attr->getLocation())));
  });
}

void check_for_lost_marks(CompilerInstance& compiler) {
  ASTContext& context = compiler.getASTContext();
  DiagnosticsEngine& diags = context.getDiagnostics();
  // The header declares this when the plugin is absent. A reduced module interface omits it.
  const NamedDecl* witness = find_in_inlay(context, {"detail", "MarksAreOff"});
  if (!witness && !imports_module_without_plugin(compiler))
    return;

  for (const TagDecl* tag : find_precompiled_types(context))
    if (has_lost_mark(tag))
      error(diags, tag->getLocation(),
            "%0 is marked, but was precompiled without the Inlay plugin; give that step the "
            "plugin's flags too")
          << tag;
  // Only a named module keeps its macros to itself.
  if (witness && !is_imported(witness) && !diags.hasErrorOccurred())
    error(diags, witness->getLocation(),
          "this header was preprocessed or precompiled without the Inlay plugin, so 'INLAY' marks "
          "nothing; give that step the plugin's flags too");
}

} // namespace inlay::plugin
