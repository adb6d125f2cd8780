// A block of bytes whose records refer to each other, and to symbols outside, by distance.
#ifndef INLAY_PLUGIN_EMIT_BLOCK_H
#define INLAY_PLUGIN_EMIT_BLOCK_H

#include <inlay/abi/relative.h>

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/Allocator.h>

#include <vector>

namespace inlay::plugin {

/// Records are filled in place, through the very types that the runtime reads. They never move
/// while the block is built; distances are worked out when it becomes a global.
class Block {
public:
  /// Appends `count` zeroed records.
  template <class T> llvm::MutableArrayRef<T> append(std::size_t count) {
    return {static_cast<T*>(append_bytes(sizeof(T) * count, alignof(T))), count};
  }
  template <class T> T& append() { return append<T>(1).front(); }

  /// Appends `count` zeroed records, and makes `array` refer to them.
  template <class T> llvm::MutableArrayRef<T> append(abi::Array<T>& array, std::size_t count) {
    if (count == 0)
      return {};
    const llvm::MutableArrayRef<T> records = append<T>(count);
    link(array.first, records.front());
    array.count = count;
    return records;
  }

  /// Makes `site` refer to another record of this block.
  template <class T> void link(abi::Relative<const T>& site, const T& target) {
    links_.push_back({&site.distance, &target});
  }
  /// Makes `site` refer to a copy of `text`.
  void link(abi::String& site, llvm::StringRef text);
  /// Makes `site` refer to something outside, unless that is null.
  template <class T> void link(abi::Relative<T>& site, llvm::GlobalValue* target) {
    if (target)
      externals_.push_back({&site.distance, target});
  }

  /// The size of the finished block, if nothing is added.
  std::size_t size() const { return record_bytes_ + text_.size(); }

  /// Adds the block to `module` as a private constant. The block is spent.
  llvm::GlobalVariable* emit(llvm::Module& module, const llvm::Twine& name);

private:
  struct Chunk {
    char* address;
    std::size_t size;
    std::size_t offset;
  };

  void* append_bytes(std::size_t size, std::size_t alignment);
  std::size_t offset_of(const void* address) const;
  std::string flatten();

  llvm::BumpPtrAllocator memory_;
  std::vector<Chunk> chunks_;
  std::size_t record_bytes_ = 0;
  std::string text_; // All strings, which follow the records and so need no padding.
  llvm::StringMap<std::size_t> text_offsets_;
  std::vector<std::pair<std::int32_t*, const void*>> links_;
  std::vector<std::pair<std::int32_t*, std::size_t>> text_links_;
  std::vector<std::pair<std::int32_t*, llvm::GlobalValue*>> externals_;
};

} // namespace inlay::plugin

#endif
