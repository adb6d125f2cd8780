#include "mark/collector.h"

#include "mark/mark.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclTemplate.h>

using namespace clang;

namespace inlay::plugin {

/// Whether `decl` is a member of an instantiated class, and so has the marks of its pattern.
static bool is_instantiated_member(const Decl* decl) {
  const auto* record = dyn_cast<CXXRecordDecl>(decl->getLexicalDeclContext());
  return record && isTemplateInstantiation(record->getTemplateSpecializationKind());
}

/// Whether a mark on `decl`, which is not a class or an enum, asks for a table.
static bool is_subject(const Decl* decl) {
  if (decl->isTemplated() || decl->isInvalidDecl())
    return false;
  return isa<TypedefNameDecl>(decl) ||
         (isa<FunctionDecl, VarDecl>(decl) &&
          decl->getDeclContext()->getRedeclContext()->isFileContext());
}

void Collector::note(Decl* decl) {
  if (!is_marked(decl))
    return;
  seen_mark_ = true;
  if (!adopt_marks(decl) && !is_instantiated_member(decl))
    return;
  marked_.push_back(decl);
  if (is_subject(decl))
    subjects_.push_back(cast<NamedDecl>(decl));
}

void Collector::scan(Decl* decl) {
  if (auto* friend_decl = dyn_cast<FriendDecl>(decl); friend_decl && friend_decl->getFriendDecl())
    decl = friend_decl->getFriendDecl();
  if (auto* pattern = dyn_cast<TemplateDecl>(decl); pattern && pattern->getTemplatedDecl())
    decl = pattern->getTemplatedDecl();
  note(decl);

  if (auto* function = dyn_cast<FunctionDecl>(decl)) {
    for (ParmVarDecl* parameter : function->parameters())
      note(parameter);
    if (!function->isTemplateInstantiation())
      scan_body(function);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(decl)) {
    for (Decl* member : cast<DeclContext>(decl)->noload_decls())
      scan(member);
  }
}

void Collector::scan_body(FunctionDecl* function) {
  for (Decl* local : function->noload_decls())
    note(local);
}

bool Collector::may_have_marks() const {
  return seen_mark_ || compiler_.getASTContext().getExternalSource();
}

void Collector::scan_definition(TagDecl* tag) {
  const auto* record = dyn_cast<CXXRecordDecl>(tag);
  const bool is_instantiation =
      record && isTemplateInstantiation(record->getTemplateSpecializationKind());
  if (tag->isInvalidDecl() || (is_instantiation && !may_have_marks()))
    return;

  note(tag);
  for (Decl* member : tag->decls()) {
    scan(member);
    // The consumer is not told of the enums that are instantiated with a class.
    if (is_instantiation && isa<EnumDecl>(member) && is_marked(member))
      subjects_.push_back(cast<EnumDecl>(member));
  }

  if (tag->isDependentContext())
    return;
  if (is_marked_type(tag))
    subjects_.push_back(tag);
  else if (collect_unmarked_ && !is_instantiation)
    unmarked_.push_back(tag);
}

} // namespace inlay::plugin
