// One declaration for each way in which a table comes about. It includes little, to compile fast.
#ifndef DOOR_H
#define DOOR_H
#include <inlay/mark.h>

#ifndef EXPORT
#define EXPORT
#endif
#define WIDEST (100 + 20)

// Every file emits these.
EXPORT enum class INLAY() Side { Left,
                                 Right };
struct Screw {
  int length = 3;
};
/// Holds a door.
EXPORT struct INLAY() Hinge {
  Screw screw;
  INLAY()
  int turns() const { return 2; }
};
EXPORT template <class T>
struct INLAY() Box {
  /// What is inside.
  INLAY(ClampMax = WIDEST)
  T value = 5;
};

// Only door.cpp emits these.
/// Opens.
EXPORT class INLAY(Subclasses) Door {
public:
  virtual ~Door();
  INLAY()
  virtual int width() const;
  Hinge hinge;

private:
  /// In centimetres.
  INLAY(Category = "Size", ClampMin = -WIDEST)
  int width_ = 90;
};
EXPORT INLAY() int count_doors();
EXPORT INLAY() extern int open_doors;

// Its vtable is in each file that makes one.
EXPORT struct Gate : Door {
  int width() const override { return 200; }
  int bars = 6;
};

#endif
