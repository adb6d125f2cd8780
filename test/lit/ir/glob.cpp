// A type that a glob selects refers to none of its code, so its library need not be linked.
// RUN: %cxx '-fplugin-arg-inlay-reflect=lib::*' -fPIC -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --input-file=%t.ll --implicit-check-not=__inlay_thunk --implicit-check-not=@_Z --implicit-check-not=Unselected --implicit-check-not=Template
// RUN: %cxx_plain -shared -Wl,--no-undefined %t.ll %libs -o %t.so

namespace lib {
struct Shape {
  Shape();
  Shape(const Shape&);
  virtual ~Shape();
  bool operator==(const Shape&) const;
  static int count;
  float radius;
};
struct Body {
  Shape shape;
};
enum Mode { Fast };
template <class T>
struct Template {};
template struct Template<int>;
} // namespace lib
// CHECK-DAG: c"lib::Shape\00"
// CHECK-DAG: @__inlay_table{{.*}}radius\00
// CHECK-DAG: @__inlay_table{{.*}}shape\00
// CHECK-DAG: @__inlay_table{{.*}}Fast\00

struct Unselected {};
