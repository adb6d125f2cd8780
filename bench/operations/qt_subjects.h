// Qt's side of the subjects, which moc must be able to read.
#ifndef INLAY_BENCH_OPERATIONS_QT_SUBJECTS_H
#define INLAY_BENCH_OPERATIONS_QT_SUBJECTS_H

#include <QtCore/QObject>

#include <string>

#ifdef Q_MOC_RUN // It would take the attribute for part of the result type.
#define NO_INLINE
#else
#define NO_INLINE Q_NEVER_INLINE
#endif

#define QT_MEMBERS(n)                                                                              \
  Q_PROPERTY(int health##n MEMBER health##n)                                                       \
  Q_PROPERTY(float speed##n MEMBER speed##n)                                                       \
  Q_PROPERTY(bool visible##n MEMBER visible##n)                                                    \
  Q_PROPERTY(std::string label##n MEMBER label##n)                                                 \
public:                                                                                            \
  int health##n = 7;                                                                               \
  float speed##n = 0;                                                                              \
  bool visible##n = false;                                                                         \
  std::string label##n;                                                                            \
  Q_INVOKABLE NO_INLINE int scale##n(int a, float b) { return health##n + a + int(b) + (n); }

namespace qt {
Q_NAMESPACE

enum class Kind { Idle, Walk, Sprint, Crouch, Jump, Falling, Swimming, Dead };
Q_ENUM_NS(Kind)

// clang-format off
class L0 : public QObject { Q_OBJECT QT_MEMBERS(0) };
class L1 : public L0 { Q_OBJECT QT_MEMBERS(1) };
class L2 : public L1 { Q_OBJECT QT_MEMBERS(2) };
class L3 : public L2 { Q_OBJECT QT_MEMBERS(3) };
class L4 : public L3 { Q_OBJECT QT_MEMBERS(4) };
class L5 : public L4 { Q_OBJECT QT_MEMBERS(5) };
class Sibling : public L4 { Q_OBJECT QT_MEMBERS(6) };
// clang-format on

class Node : public QObject {
  Q_OBJECT
  Q_PROPERTY(QString text MEMBER text)

public:
  QString text;
  int last = -1;
  NO_INLINE void receive(int value) { last = value; }

Q_SIGNALS:
  void fired(int value);
};

} // namespace qt

#endif
