// More types take no more dynamic relocations and export no more symbols.
// DEFINE: %{link} = -O1 -shared -fPIC -fvisibility=hidden %s -o %t.so
// DEFINE: %{dynamic} = llvm-readelf --dyn-relocations --dyn-syms %t.so | wc -l
// RUN: %cxx -DCOUNT=1 %{link} && %{dynamic} > %t.one
// RUN: %cxx -DCOUNT=20 %{link} && %{dynamic} | diff %t.one -
// RUN: llvm-nm %t.so | grep __inlay_entry | count 60
#include <inlay/mark.h>

template <int N>
struct INLAY(Category = Chain) Link {
  enum INLAY() State { Open } state = Open;
  INLAY(ClampMax = N)
  int value = N;
  Link* next;
  INLAY()
  static inline int instances;
  INLAY()
  int add(int more = 1) { return value += more; }
};

template <int N>
constexpr int size = sizeof(Link<N>) + size<N - 1>;
template <>
constexpr int size<0> = 0;
static_assert(size<COUNT> > 0);
