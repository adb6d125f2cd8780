// Reads a function or a constructor, and makes the thunks that call it.
#ifndef INLAY_PLUGIN_READ_FUNCTION_H
#define INLAY_PLUGIN_READ_FUNCTION_H

#include "read/importer.h"

namespace inlay::plugin {

/// `abi::Function::signature`: equal for an override and the function that it overrides.
std::uint64_t signature_of(Importer& importer, const clang::FunctionDecl* decl);

/// The thunks of a member take an object of `derived`, if given, instead of its own class.
model::Function read_function(Importer& importer, clang::FunctionDecl* decl,
                              const clang::CXXRecordDecl* derived = nullptr);

/// Whether another marked member has the same signature as `method`, and constraints that make C++
/// call that one.
bool yields_to_twin(Importer& importer, clang::CXXMethodDecl* method);

} // namespace inlay::plugin

#endif
