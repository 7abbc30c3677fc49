// whelk's one serialisation format: a sequence of fields, each written as SIZE:BYTES. It serves the
// cache, digests and messages to the helper programs, which need it to be header-only. Fault ids
// are digests of packed fields, so the format must not change.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace whelk {
namespace wire {

// A type that is written as a decimal number.
template <typename T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

class Writer {
 public:
  Writer& Put(std::string_view text) {
    return Splice(std::to_string(text.size()) + ':').Splice(text);
  }
  Writer& Put(Scalar auto value) { return Put(std::to_string(static_cast<std::int64_t>(value))); }
  // Writes the length of the list, and then each element.
  Writer& Put(const std::vector<std::string>& list) {
    Put(list.size());
    for (const std::string& text : list) Put(text);
    return *this;
  }
  // Appends the bytes of another Writer.
  Writer& Splice(std::string_view encoded) {
    bytes_.append(encoded);
    return *this;
  }
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Removes the first field from `packed`, unless that field is incomplete or malformed.
inline std::optional<std::string_view> TakeField(std::string_view& packed) {
  std::size_t size = 0;
  const auto [end, error] = std::from_chars(packed.data(), packed.data() + packed.size(), size);
  const std::string_view rest = packed.substr(static_cast<std::size_t>(end - packed.data()));
  if (error != std::errc() || !rest.starts_with(':') || size >= rest.size()) return std::nullopt;
  packed = rest.substr(size + 1);
  return rest.substr(1, size);
}

// Reads what a Writer wrote. Past the last complete field, it returns zeroes and empty strings.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}
  bool done() const { return rest_.empty(); }

  template <typename T>
  T Get() {
    if constexpr (Scalar<T>) {
      const auto text = Get<std::string>();
      std::int64_t number = 0;
      std::from_chars(text.data(), text.data() + text.size(), number);
      return static_cast<T>(number);
    } else if constexpr (std::is_same_v<T, std::string>) {
      const auto field = TakeField(rest_);
      if (!field) rest_ = {};
      return std::string(field.value_or(""));
    } else {
      T list;
      for (auto left = Get<std::size_t>(); left > 0 && !done(); --left) {
        list.push_back(Get<std::string>());
      }
      return list;
    }
  }

 private:
  std::string_view rest_;
};

}  // namespace wire

// Joins the fields into one string. A field may itself be a packed list.
inline std::string Pack(const std::vector<std::string>& fields) {
  wire::Writer packed;
  for (const std::string& field : fields) packed.Put(field);
  return packed.bytes();
}

// Returns nothing if `packed` is truncated or malformed.
inline std::optional<std::vector<std::string>> Unpack(std::string_view packed) {
  std::vector<std::string> fields;
  while (const auto field = wire::TakeField(packed)) fields.emplace_back(*field);
  return packed.empty() ? std::optional(std::move(fields)) : std::nullopt;
}

}  // namespace whelk
