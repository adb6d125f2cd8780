#include "thunk/module_access.h"

#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace inlay::plugin {

ModuleAccess::ModuleAccess(CompilerInstance& compiler) : sema_(compiler.getSema()) {
  if (!sema_.getCurScope())
    stand_in_for_parser(compiler.getCodeGenOpts());
  for (const auto& entry : sema_.PP.getHeaderSearchInfo().getModuleMap().modules()) {
    Module* module = entry.getValue();
    if (!module->isNamedModule())
      continue;
    sema_.getLookupModules().insert(module);
    for (Module* fragment : module->submodules())
      sema_.getLookupModules().insert(fragment);
  }
}

ModuleAccess::~ModuleAccess() {
  sema_.getLookupModules().clear();
  if (file_scope_)
    sema_.TUScope = nullptr;
}

template <class Wanted> static Wanted* find_as(const DeclContext* scope, StringRef name) {
  return scope->lookup(&scope->getParentASTContext().Idents.get(name)).find_first<Wanted>();
}

/// The file was read into another Sema, which sends nothing to code generation. This one is new.
void ModuleAccess::stand_in_for_parser(const CodeGenOptions& options) {
  // The file does not store -ffile-prefix-map, and this compile keeps it only for debug
  // information.
  const_cast<LangOptions&>(sema_.getLangOpts())
      .MacroPrefixMap.insert(options.DebugPrefixMap.begin(), options.DebugPrefixMap.end());

  sema_.Initialize();
  sema_.ActOnTranslationUnitScope(
      &file_scope_.emplace(/*Parent=*/nullptr, Scope::DeclScope, sema_.getDiagnostics()));
  if (auto* library = find_as<NamespaceDecl>(sema_.Context.getTranslationUnitDecl(), "std")) {
    sema_.StdNamespace = library;
    sema_.StdBadAlloc = find_as<CXXRecordDecl>(library, "bad_alloc");
    sema_.StdAlignValT = find_as<EnumDecl>(library, "align_val_t");
  }
}

} // namespace inlay::plugin
