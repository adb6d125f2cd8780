// Classes for which the user has specialized `inlay::Adapter`.
#include "diagnostics.h"
#include "read/classify.h"
#include "read/container/reader.h"

using namespace clang;

namespace inlay::plugin {
namespace {

using enum abi::Operation;

class AdaptedReader {
public:
  AdaptedReader(ContainerReader& reader, CXXRecordDecl* adapter)
      : reader_(reader), adapter_(adapter) {}

  bool read_sequence() {
    const auto at = [&](Body& body) { return call(body, "at", body.position(0)); };
    const Expr* first = reader_.probe(at);
    if (!first || !reader_.add_address(At, at) ||
        !reader_.add_value(Size, reader_.context.getSizeType(),
                           [&](Body& body) { return call(body, "size"); }))
      return false;
    const QualType element = first->getType();
    reader_.table.kind = abi::Kind::Sequence;
    reader_.add_element(element);
    reader_.add_effect(Insert, [&](Body& body) {
      return call(body, "insert", {body.position(0), body.moved(body.argument(1, element))});
    });
    reader_.add_effect(Erase, [&](Body& body) { return call(body, "erase", body.position(0)); });
    reader_.add_effect(Resize, [&](Body& body) { return call(body, "resize", body.position(0)); });
    return true;
  }

  bool read_pointer() {
    const auto get = [&](Body& body) { return call(body, "get"); };
    const Expr* address = reader_.probe(get);
    if (!address || !address->getType()->isPointerType())
      return false;
    const QualType raw = address->getType().getUnqualifiedType();
    if (!reader_.add_value(Data, raw, get))
      return false;
    reader_.table.kind = abi::Kind::Pointer;
    reader_.add_target(raw->getPointeeType());
    const bool owns = reader_.add_effect(
        Add, [&](Body& body) { return call(body, "reset", body.argument(0, raw)); });
    reader_.add_effect(Clear, [&](Body& body) { return call(body, "reset", body.construct(raw)); });
    const bool is_copyable = reader_.probe([&](Body& body) {
      return body.construct(reader_.type, body.argument(0, reader_.type.withConst()));
    });
    reader_.table.flags.set(is_copyable ? abi::TypeFlag::Shared : abi::TypeFlag::Unique, owns);
    return true;
  }

private:
  /// `Adapter::name(self, rest)`
  Expr* call(Body& body, StringRef name, Body::Arguments rest = {}) const {
    SmallVector<Expr*> arguments = {reader_.self(body)};
    llvm::append_range(arguments, rest);
    return body.call(body.lookup(adapter_, name), arguments);
  }

  ContainerReader& reader_;
  CXXRecordDecl* adapter_;
};

} // namespace

bool read_adapted(ContainerReader& reader, CXXRecordDecl* adapter) {
  AdaptedReader adapted(reader, adapter);
  if (reader.unwrap(adapter) ? read_by_shape(reader)
                             : adapted.read_sequence() || adapted.read_pointer())
    return true;
  // Without leave to link the adapter's functions, a failure says nothing about the adapter.
  if (reader.request.need.code)
    error(reader.context.getDiagnostics(), adapter->getLocation(),
          "the adapter for %0 needs the static functions 'size' and 'at', or 'get', or 'contents' "
          "returning a reference to a container, and they must compile for that type")
        << reader.request.type;
  return false;
}

} // namespace inlay::plugin
