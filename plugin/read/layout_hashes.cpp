#include "read/layout_hashes.h"

#include "abi/hash.h"
#include "compat.h"
#include "read/classify.h"

#include <clang/AST/RecordLayout.h>

using namespace clang;

namespace inlay::plugin {

std::uint32_t LayoutHashes::of_text(StringRef text) {
  return std::max(static_cast<std::uint32_t>(abi::hash(text)), 1U);
}

std::uint32_t LayoutHashes::of(QualType type) {
  const CXXRecordDecl* record = context_.getBaseElementType(type)->getAsCXXRecordDecl();
  if (!record)
    return 0;
  if (const std::uint32_t known = hashes_.lookup(record))
    return known;

  SmallString<512> text;
  llvm::raw_svector_ostream out(text);
  const ASTRecordLayout& layout = context_.getASTRecordLayout(record);
  out << layout.getSize().getQuantity() << ' ' << layout.getAlignment().getQuantity() << ' '
      << record->isDynamicClass() << ';';
  if (is_standard(record)) {
    // The inline namespace tells the libraries, and their ABIs, apart.
    out << cast<NamespaceDecl>(record->getEnclosingNamespaceContext())->getName() << ';';
    describe_standard(record, out);
  } else {
    describe(record, out);
  }
  const std::uint32_t hash = of_text(text);
  hashes_[record] = hash;
  return hash;
}

void LayoutHashes::describe(const CXXRecordDecl* record, llvm::raw_ostream& out) {
  const ASTRecordLayout& layout = context_.getASTRecordLayout(record);
  for (const CXXBaseSpecifier& specifier : record->bases()) {
    const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
    const CharUnits offset =
        specifier.isVirtual() ? layout.getVBaseClassOffset(base) : layout.getBaseClassOffset(base);
    out << names_.of(specifier.getType()).text << ' ' << specifier.isVirtual() << ' '
        << offset.getQuantity() << ' ' << of(specifier.getType()) << ';';
  }
  for (const FieldDecl* field : record->fields())
    out << field->getName() << ' ' << names_.of(field->getType()).text << ' '
        << layout.getFieldOffset(field->getFieldIndex()) << ' '
        << (field->isBitField() ? compat::bit_width(field) : 0) << ' ' << of(field->getType())
        << ';';
}

/// Adds the user's types that a library type holds in place, as `std::optional<T>` holds a `T`.
void LayoutHashes::describe_standard(const CXXRecordDecl* record, llvm::raw_ostream& out) {
  const auto add = [&](QualType part) {
    const CXXRecordDecl* inner = context_.getBaseElementType(part)->getAsCXXRecordDecl();
    if (inner && is_standard(inner))
      describe_standard(inner, out);
    else if (inner)
      out << of(part) << ';';
  };
  for (const CXXBaseSpecifier& base : record->bases())
    add(base.getType());
  for (const FieldDecl* field : record->fields())
    add(field->getType());
}

} // namespace inlay::plugin
