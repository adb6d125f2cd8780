// What the readers of the kinds of container share. Each of those is a file in this folder.
#ifndef INLAY_PLUGIN_READ_CONTAINER_READER_H
#define INLAY_PLUGIN_READ_CONTAINER_READER_H

#include "read/importer.h"

namespace inlay::plugin {

class ContainerReader {
public:
  using Expression = llvm::function_ref<clang::Expr*(Body&)>;

  ContainerReader(Importer& importer, const Request& request, model::Table& table)
      : importer(importer), context(importer.context), request(request), table(table),
        type(request.type) {}

  /// Makes the container that `adapter::contents` returns stand in for the request's type.
  bool unwrap(clang::CXXRecordDecl* adapter);
  bool is_wrapped() const { return wrapper_; }

  /// The container, in a thunk.
  clang::Expr* self(Body& body) const;
  /// `self.name(arguments)`
  clang::Expr* call(Body& body, llvm::StringRef name, Body::Arguments arguments = {}) const {
    return body.call_member(self(body), name, arguments);
  }

  /// The member type of that name, or null.
  clang::QualType member_type(llvm::StringRef name) const;
  /// Whether it has a member function of that name, which is cheaper to ask than a probe.
  bool declares(llvm::StringRef name) const;
  /// The offset in bytes of the first field of that name, at any depth.
  std::optional<std::uint64_t> field_offset(llvm::StringRef name) const;
  clang::Expr* probe(Expression expression) const;

  model::Element& add_element(clang::QualType element);
  /// Adds an element whose definition a file need not see.
  model::Element& add_target(clang::QualType target);

  model::Symbol make(ThunkFactory::Recipe recipe) const;
  /// These add a thunk for `operation`, if it compiles, and return whether it did. The thunk drops
  /// the value of the expression, converts it to `result`, or returns its address.
  bool add_effect(abi::Operation operation, Expression expression);
  bool add_value(abi::Operation operation, clang::QualType result, Expression expression);
  bool add_address(abi::Operation operation, Expression expression);
  /// Adds `Size` as `self.name()`.
  bool add_size(llvm::StringRef name = "size");

  Importer& importer;
  clang::ASTContext& context;
  const Request& request;
  model::Table& table;
  clang::QualType type;

private:
  bool add(abi::Operation operation, ThunkFactory::Recipe recipe);

  clang::CXXRecordDecl* wrapper_ = nullptr;
};

// Each of these returns whether the type is of its kind.
bool read_array(ContainerReader& reader);
bool read_string(ContainerReader& reader);
bool read_sequence(ContainerReader& reader);
bool read_associative(ContainerReader& reader);
bool read_optional(ContainerReader& reader);
bool read_tuple(ContainerReader& reader);
bool read_variant(ContainerReader& reader);
bool read_raw_pointer(ContainerReader& reader);
bool read_smart_pointer(ContainerReader& reader);
bool read_subclass(ContainerReader& reader);
bool read_delegate(ContainerReader& reader);
bool read_adapted(ContainerReader& reader, clang::CXXRecordDecl* adapter);
/// Tries each kind of class in turn.
bool read_by_shape(ContainerReader& reader);

/// Adds the thunks that walk and erase by iterator. Returns the iterator's type, or null.
clang::QualType add_cursor(ContainerReader& reader);

} // namespace inlay::plugin

#endif
