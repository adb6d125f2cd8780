// Compares the classes that files left to their owners with the tables that modules supply.
//
// A table that is expected and absent need not be a fault: a program may include the header of a
// library that it does not link, or loads later. It is one if the class's code is in the program,
// or if a loaded type cannot do without the class. These need the registry's lock.
#ifndef INLAY_SRC_REFLECT_REGISTRY_EXPECTATIONS_H
#define INLAY_SRC_REFLECT_REGISTRY_EXPECTATIONS_H

#include "reflect/registry/registry.h"

namespace inlay::detail {

/// If a module expects a table for `name` that none supplies, says so. Otherwise empty.
std::string describe_absence(const Name& name);
/// One sentence for each class whose absence is a fault, each after "; ". With `module`, only for
/// what that expects.
std::string describe_unmet_expectations(const Module* module = nullptr);

/// Prints, once for each class, the faults that show without reading any table.
void report_unmet_expectations();

} // namespace inlay::detail

#endif
