"""Prints a program that compares reflection with direct C++ on random records.

usage: records.py SEED COUNT
"""
import itertools
import random
import sys
from collections import Counter
from dataclasses import dataclass, field

# Each integer type, with its width and whether it is signed.
INTEGERS = {
    "bool": (1, False), "signed char": (8, True), "unsigned char": (8, False),
    "short": (16, True), "char16_t": (16, False), "int": (32, True), "unsigned": (32, False),
    "long": (64, True), "unsigned long long": (64, False), "__int128": (128, True),
    "Small": (8, False), "Large": (64, True),
}
FLOATS = ["float", "double"]
STRING = "std::string"


@dataclass
class Leaf:
    """A number or a string, at a path that C++ and Inlay spell alike."""
    path: str
    type: str
    width: int = 0
    is_alive: bool = True  # In a union, only the member that is written last is.

    def under(self, prefix):
        return Leaf(prefix + self.path, self.type, self.width, self.is_alive)


@dataclass(eq=False)
class Record:
    name: str
    bases: list = field(default_factory=list)  # Pairs of a record and whether it is virtual.
    leaves: list = field(default_factory=list)
    is_union: bool = False
    is_plain: bool = True
    is_empty: bool = False

    def subobjects(self):
        """One chain of bases for each subobject, the whole object first."""
        found = {}

        def visit(chain, identity):
            found.setdefault(identity, chain)
            for base, is_virtual in chain[-1].bases:
                visit(chain + (base,), (base,) if is_virtual else identity + (base,))

        visit((self,), (self,))
        return list(found.values())

    def repeated(self):
        counts = Counter(chain[-1] for chain in self.subobjects())
        return {record for record, count in counts.items() if count > 1 and not record.is_empty}

    def all_leaves(self):
        return [leaf for chain in self.subobjects() for leaf in chain[-1].leaves]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = (f"m{number}" for number in itertools.count())
        self.records = []

    def chance(self, probability):
        return self.random.random() < probability

    def small_records(self):
        return [record for record in self.records if len(record.all_leaves()) <= 10]

    def bit_field(self):
        kind = self.random.choice(list(INTEGERS))
        width = self.random.randint(1, INTEGERS[kind][0])
        if self.chance(0.15):
            return f"{kind} : {self.random.choice([0, width])};", []
        name = next(self.names)
        return f"{kind} {name} : {width};", [Leaf(name, kind, width)]

    def anonymous(self, owner, is_union):
        text, leaves = self.members(owner, self.random.randint(1, 3), is_union, plain=True)
        return f"{'union' if is_union else 'struct'} {{ {text} }};", leaves

    def named(self, owner, plain):
        held = [record for record in self.small_records()
                if (record.is_plain or not plain) and not record.repeated()]
        attribute = self.random.choices(
            ["", "alignas(256) ", "[[gnu::aligned(32)]] ", "[[gnu::packed]] "], [30, 1, 2, 3])[0]
        if held and self.chance(0.3):
            record = self.random.choice(held)
            kind, parts = record.name, [leaf.under(".") for leaf in record.all_leaves()]
            owner.is_plain &= record.is_plain
            attribute = "[[no_unique_address]] " if not plain and self.chance(0.4) else ""
        elif not plain and self.chance(0.2):
            kind, parts, attribute = STRING, [Leaf("", STRING)], ""
            owner.is_plain = False
        else:
            kind = self.random.choice([*INTEGERS, *FLOATS])
            parts = [Leaf("", kind)]
        name = next(self.names)
        if len(parts) > 3 or self.chance(0.85):
            return f"{attribute}{kind} {name};", [part.under(name) for part in parts]
        return (f"{attribute}{kind} {name}[2];",
                [part.under(f"{name}[{index}]") for index in range(2) for part in parts])

    def members(self, owner, count, is_union, plain):
        texts, leaves = [], []
        for _ in range(count):
            if self.chance(0.35):
                text, added = self.bit_field()
            elif self.chance(0.15):
                text, added = self.anonymous(owner, not is_union)
            else:
                text, added = self.named(owner, plain)
            if is_union and added:
                for leaf in leaves:
                    leaf.is_alive = False
            texts.append(text)
            leaves += added
        return " ".join(texts), leaves

    def add_bases(self, record):
        candidates = [other for other in self.small_records() if not other.is_union]
        count = min(len(candidates), self.random.choice([0, 1, 1, 2, 2, 3]))
        for base in self.random.sample(candidates, count):
            record.bases.append((base, self.chance(0.35)))
            # C++ has no way to name a direct base that is also an indirect one.
            if any(direct in record.repeated() for direct, _ in record.bases):
                record.bases.pop()
        record.is_plain = all(base.is_plain and not virtual for base, virtual in record.bases)

    def define(self):
        record = Record(f"R{len(self.records)}")
        style = self.random.choices(
            ["struct", "empty", "union", "packed", "pragma"], [12, 3, 1, 2, 1])[0]
        record.is_union = style == "union"
        if style in ("struct", "empty"):
            self.add_bases(record)
        count = 0 if style == "empty" else self.random.randint(1, 5)
        body, record.leaves = self.members(record, count, record.is_union, style != "struct")
        record.is_empty = not body and all(base.is_empty for base, _ in record.bases)
        if style == "struct" and self.chance(0.25):
            body += f" virtual void on_{record.name}() {{}}"
            record.is_plain = False
        elif style == "struct" and self.chance(0.3):
            body += f" {record.name}() = default;"  # Others may now use its tail padding.

        head = "union" if record.is_union else "struct"
        if style == "packed":
            head += " [[gnu::packed]]"
        elif self.chance(0.1):
            head += f" [[gnu::aligned({self.random.choice([16, 32, 128])})]]"
        bases = ", ".join("virtual " * virtual + base.name for base, virtual in record.bases)
        text = f"{head} INLAY() {record.name}{bases and ' : ' + bases} {{ {body} }};"
        if style == "pragma":
            text = f"#pragma pack(push, {self.random.choice([1, 2, 4])})\n{text}\n#pragma pack(pop)"
        self.records.append(record)
        return text

    def value(self, leaf):
        if leaf.type == STRING:
            return f'std::string({self.random.choice([3, 40])}, {self.random.randint(65, 90)})'
        if leaf.type in FLOATS:
            return f"{leaf.type}({self.random.uniform(-1e6, 1e6)})"
        width, is_signed = INTEGERS[leaf.type]
        width = leaf.width or width
        lowest = -(1 << (width - 1)) if is_signed else 0
        highest = lowest + (1 << width) - 1
        number = self.random.choice([lowest, highest, self.random.randint(lowest, highest)])
        high, low = divmod(number % (1 << 128), 1 << 64)
        return f"bits<{leaf.type}>({high:#x}, {low:#x})"

    def check(self, record):
        repeated = record.repeated()
        writes, comparisons = [], []
        for chain in record.subobjects():
            part = "{}"
            for base in chain[1:]:
                part = f"static_cast<{base.name}&>({part})"
            for leaf in chain[-1].leaves:
                # A repeated base can only be reached through itself.
                root = part if chain[-1] in repeated or self.chance(0.3) else "{}"
                member, value = f"{part}.{leaf.path}", self.value(leaf)
                writes.append(f"  a.save(); {member.format('a.object')} = {value}; "
                              f'a.check_member({root.format("a.object")}, "{leaf.path}", {value});')
                if leaf.is_alive:
                    comparisons.append(f"{member.format('x')} == {member.format('y')}")
        name = record.name
        return "\n".join([
            f"void check_{name}() {{", f"  Subject<{name}> a;", *writes,
            f"  a.check_copies({'false' if repeated else 'true'}, []({name}& x, {name}& y) {{",
            f"    return {' && '.join(comparisons) or 'true'};", "  });", "}"])


def main():
    seed, count = map(int, sys.argv[1:])
    generator = Generator(seed)
    print('#include "subject.h"')
    for _ in range(count):
        print(generator.define())
    for record in generator.records:
        print(generator.check(record))
    calls = " ".join(f"check_{record.name}();" for record in generator.records)
    print(f"int main() {{ {calls} return report(); }}")


if __name__ == "__main__":
    main()
