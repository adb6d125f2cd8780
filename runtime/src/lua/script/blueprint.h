// What the arguments of `inlay.class` say.
#ifndef INLAY_SRC_LUA_SCRIPT_BLUEPRINT_H
#define INLAY_SRC_LUA_SCRIPT_BLUEPRINT_H

#include "lua/state/context.h"

#include <inlay/object/handler.h>

namespace inlay::lua {

/// All that C++ can see of a script's class, which therefore cannot change.
struct Blueprint {
  struct Field {
    const Type* type = nullptr;
    bool has_initial = false;
    /// Only until the class is built. One that stayed here would prevent a reload of its type.
    Value initial;
    std::map<std::string, std::string> specifiers;
  };
  /// An override of `events`, or else a function of that `signature`.
  struct Method {
    std::vector<const Function*> events;
    std::vector<Passed> signature;

    bool operator==(const Method&) const = default;
  };

  /// What `other` does not have in common with this, from which `built` was made; or nothing.
  std::string difference(const Class& built, const Blueprint& other) const;

  /// The base, and then the interfaces.
  std::vector<const Class*> bases;
  std::map<std::string, Field> fields;
  std::map<std::string, Method> methods;
};

/// Reads the arguments that follow the name. `functions` gets those of `methods`, and any others.
Blueprint read_blueprint(lua_State* state, Context& context,
                         std::map<std::string, Reference>& functions);

/// Whether a script has defined it.
bool is_script_class(const Class& type);

// These pack their arguments, for the table of a class.
int declare_property(lua_State* state); ///< `inlay.property`
int declare_method(lua_State* state);   ///< `inlay.method`

} // namespace inlay::lua

#endif
