#include "emit/optional_calls.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace inlay::plugin {
namespace {

/// The weak functions that each thunk may call.
using WeakCallees = StringMap<SmallVector<Function*, 2>>;

/// The thunks that can reach `callee`, or none if anything but an optional thunk can.
SmallVector<StringRef> optional_callers(Function* callee, const StringSet<>& optional_thunks) {
  SmallVector<StringRef> callers;
  SmallSetVector<User*, 16> reached;
  reached.insert(callee);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto* global = dyn_cast<GlobalValue>(reached[next]);
    if (global && optional_thunks.contains(global->getName()))
      callers.push_back(global->getName());
    else if (global && global != callee && !global->isDiscardableIfUnused())
      return {};
    for (User* user : reached[next]->users())
      reached.insert(isa<Instruction>(user) ? cast<Instruction>(user)->getFunction() : user);
  }
  return callers;
}

/// The thunk for `Operation::Unlinked`, or null if `table` calls nothing weak.
Function* make_probe(const model::Table& table, const WeakCallees& weak, Module& module) {
  IRBuilder<> builder(module.getContext());
  Function* probe = nullptr;
  Value* mask = builder.getInt8(0);
  for (const auto& [operation, thunk] : table.operations) {
    for (Function* callee : weak.lookup(thunk)) {
      if (!probe) {
        probe = Function::createWithDefaultAttr(module.getFunction(thunk)->getFunctionType(),
                                                GlobalValue::ExternalLinkage, 0, thunk + ".probe",
                                                &module);
        builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "", probe));
      }
      Value* missing = builder.CreateZExt(builder.CreateIsNull(callee), builder.getInt8Ty());
      mask = builder.CreateOr(mask, builder.CreateShl(missing, static_cast<unsigned>(operation)));
    }
  }
  if (probe) {
    builder.CreateStore(mask, probe->getArg(2));
    builder.CreateRet(probe->getArg(2));
  }
  return probe;
}

} // namespace

void weaken_optional_calls(model::Unit& unit, Module& module) {
  StringSet<> optional_thunks;
  optional_thunks.insert(unit.optional_thunks.begin(), unit.optional_thunks.end());
  WeakCallees weak;
  for (const model::Symbol& symbol : unit.optional_functions) {
    Function* callee = module.getFunction(symbol);
    if (!callee || !callee->isDeclaration() || callee->hasExternalWeakLinkage())
      continue;
    for (const StringRef thunk : optional_callers(callee, optional_thunks)) {
      callee->setLinkage(GlobalValue::ExternalWeakLinkage);
      callee->setDSOLocal(callee->isImplicitDSOLocal());
      weak[thunk].push_back(callee);
    }
  }

  for (model::Table& table : unit.tables)
    if (const Function* probe = make_probe(table, weak, module))
      table.add(abi::Operation::Unlinked, unit.thunks.emplace_back(probe->getName()));
}

} // namespace inlay::plugin
