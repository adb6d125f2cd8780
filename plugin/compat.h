// Every difference between the versions of Clang that the plugin builds against.
#ifndef INLAY_PLUGIN_COMPAT_H
#define INLAY_PLUGIN_COMPAT_H

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Version.h>
#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

namespace inlay::plugin::compat {

/// The canonical type that `tag` declares.
inline clang::QualType type_of(const clang::TagDecl* tag) {
#if CLANG_VERSION_MAJOR >= 22
  return tag->getASTContext().getCanonicalTagType(tag);
#else
  return tag->getASTContext().getTagDeclType(tag).getCanonicalType();
#endif
}

inline unsigned bit_width(const clang::FieldDecl* field) {
#if CLANG_VERSION_MAJOR >= 22
  return field->getBitWidthValue();
#else
  return field->getBitWidthValue(field->getASTContext());
#endif
}

/// The `C` of `int C::*`.
inline const clang::CXXRecordDecl* class_of(const clang::MemberPointerType* pointer) {
#if CLANG_VERSION_MAJOR >= 22
  return pointer->getMostRecentCXXRecordDecl();
#else
  return pointer->getClass()->getAsCXXRecordDecl();
#endif
}

/// The type `name<arguments>`, or null.
inline clang::QualType specialize(clang::Sema& sema, clang::ClassTemplateDecl* name,
                                  clang::TemplateArgumentListInfo& arguments) {
#if CLANG_VERSION_MAJOR >= 22
  return sema.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(name),
                                  arguments.getLAngleLoc(), arguments, /*Scope=*/nullptr,
                                  /*ForNestedNameSpecifier=*/false);
#else
  return sema.CheckTemplateIdType(clang::TemplateName(name), arguments.getLAngleLoc(), arguments);
#endif
}

/// `::new (place) type(initializer)`, through the given placement function.
inline clang::Expr* placement_new(clang::ASTContext& context, clang::FunctionDecl* operator_new,
                                  clang::Expr* place, clang::QualType type,
                                  clang::Expr* initializer, clang::SourceLocation location) {
#if CLANG_VERSION_MAJOR >= 22
  const clang::ImplicitAllocationParameters allocation(clang::AlignedAllocationMode::No);
#else
  const bool allocation = false;
#endif
  return clang::CXXNewExpr::Create(
      context, /*IsGlobalNew=*/true, operator_new, /*OperatorDelete=*/nullptr, allocation,
      /*UsualArrayDeleteWantsSize=*/false, place, /*TypeIdParens=*/{}, /*ArraySize=*/std::nullopt,
      clang::CXXNewInitializationStyle::Parens, initializer, context.getPointerType(type),
      context.getTrivialTypeSourceInfo(type, location), location, location);
}

} // namespace inlay::plugin::compat

#endif
