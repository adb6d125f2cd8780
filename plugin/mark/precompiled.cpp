#include "mark/precompiled.h"

#include <clang/AST/DeclCXX.h>

using namespace clang;

namespace inlay::plugin {

static IdentifierInfo* list_name(ASTContext& context) {
  return &context.Idents.get("__inlay_subjects");
}

/// The namespace that holds the lists. As a namespace, it merges across precompiled files.
static NamespaceDecl* find_lists(ASTContext& context) {
  return context.getTranslationUnitDecl()->lookup(list_name(context)).find_first<NamespaceDecl>();
}

bool is_precompiling(const CompilerInstance& compiler) {
  switch (compiler.getFrontendOpts().ProgramAction) {
  case frontend::GeneratePCH:
  case frontend::GenerateModule:
  case frontend::GenerateModuleInterface:
  case frontend::GenerateReducedModuleInterface:
  case frontend::GenerateHeaderUnit:
    return true;
  default:
    return false;
  }
}

void save_subjects(ASTContext& context, ArrayRef<NamedDecl*> subjects) {
  if (subjects.empty())
    return;
  TranslationUnitDecl* unit = context.getTranslationUnitDecl();
  NamespaceDecl* previous = find_lists(context);
  auto* lists = NamespaceDecl::Create(context, unit, /*Inline=*/false, {}, {}, list_name(context),
                                      previous ? previous->getMostRecentDecl() : nullptr,
                                      /*Nested=*/false);
  lists->setImplicit();
  unit->addDecl(lists);
  // A using-pack is the one declaration that is simply a list of others.
  lists->addHiddenDecl(UsingPackDecl::Create(context, lists, lists, subjects));
}

void load_subjects(ASTContext& context, std::vector<NamedDecl*>& subjects) {
  const NamespaceDecl* lists = context.getExternalSource() ? find_lists(context) : nullptr;
  if (!lists)
    return;
  for (const NamespaceDecl* block : lists->redecls())
    for (const Decl* list : block->decls())
      llvm::append_range(subjects, cast<UsingPackDecl>(list)->expansions());
}

} // namespace inlay::plugin
