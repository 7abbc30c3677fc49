#include <map>
#include <span>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <whelk/mocks/go_format.hpp>
#include <whelk/mocks/kubectl/jsonpath_evaluator.hpp>
#include <whelk/support/error.hpp>

namespace whelk::mocks::internal::jsonpath {
namespace {

using nlohmann::json;
using Values = std::vector<const json*>;

bool StartsWithWord(const Path& path, std::string_view text) {
  const auto* word = path.empty() ? nullptr : std::get_if<Word>(&path.front().kind);
  return word != nullptr && word->text == text;
}

bool Compares(const json& left, const std::string& comparison, const json& right) {
  if (left.is_structured() || right.is_structured()) throw Error("invalid type for comparison");
  if (left.type() != right.type() && !(left.is_number_integer() && right.is_number_integer())) {
    throw Error("incompatible types for comparison");
  }
  if (comparison == "==") return left == right;
  if (comparison == "!=") return left != right;
  if (comparison == "<") return left < right;
  if (comparison == "<=") return left <= right;
  if (comparison == ">") return left > right;
  if (comparison == ">=") return left >= right;
  throw Error("unrecognized filter operator " + comparison);
}

class Evaluator {
 public:
  void Render(std::span<const Path> actions, const json& current, int depth) {
    if (depth > kMaxDepth) {
      throw Error(fmt::format("ranges nested more than {} deep", kMaxDepth));
    }
    for (std::size_t at = 0; at < actions.size(); ++at) {
      const std::span<const Step> steps = actions[at];
      if (StartsWithWord(actions[at], "end")) throw Error("not in range, nothing to end");
      if (!StartsWithWord(actions[at], "range")) {
        Print(Follow(steps, {&current}));
        continue;
      }
      const auto body = RangeBody(actions.subspan(at + 1));
      for (const json* item : Follow(steps.subspan(1), {&current})) Render(body, *item, depth + 1);
      // Without an {end}, kubectl evaluates the remaining actions once more, outside the range.
      if (at + 1 + body.size() < actions.size()) at += body.size() + 1;
    }
  }

  Values Follow(std::span<const Step> steps, Values values) {
    for (const Step& step : steps) {
      values = std::visit([&](const auto& kind) { return this->Apply(kind, values); }, step.kind);
      CountWork(1);
    }
    return values;
  }

  const std::string& out() const { return out_; }

 private:
  std::span<const Path> RangeBody(std::span<const Path> rest) {
    int open = 1;
    for (std::size_t at = 0; at < rest.size(); ++at) {
      CountWork(1);
      if (StartsWithWord(rest[at], "range")) ++open;
      if (StartsWithWord(rest[at], "end") && --open == 0) return rest.first(at);
    }
    return rest;
  }

  void Print(const Values& values) {
    for (std::size_t at = 0; at < values.size(); ++at) {
      const std::string text = PlainText(*values[at]);
      CountWork(1 + text.size() / 8);
      out_ += (at == 0 ? "" : " ") + text;
    }
  }

  Values Apply(const Field& field, const Values& values) {
    Values found;
    for (const json* value : values) {
      if (value->contains(field.name)) Append(found, (*value)[field.name]);
    }
    return found;
  }

  Values Apply(const Wildcard& /*all*/, const Values& values) {
    Values found;
    for (const json* value : values) {
      if (!value->is_structured()) continue;
      for (const json& child : *value) Append(found, child);
    }
    return found;
  }

  Values Apply(const Descent& descent, const Values& values) {
    Values found;
    for (const json* value : values) {
      if (!value->is_structured() || value->empty()) continue;
      Append(found, *value);
      for (const json* below : Apply(descent, Apply(Wildcard{}, {value}))) {
        Append(found, *below);
      }
    }
    return found;
  }

  Values Apply(const Slice& slice, const Values& values) {
    Values found;
    for (const json* value : values) {
      if (value->is_null()) continue;
      RequireArray(*value, "");
      const auto length = static_cast<std::int64_t>(value->size());
      const auto place = [&](std::int64_t index) { return index < 0 ? index + length : index; };
      const std::int64_t start = place(slice.start.value_or(0));
      const std::int64_t end = slice.single ? start + 1 : place(slice.end.value_or(length));
      // After an empty slice, kubectl also skips the remaining arrays.
      if (start == end) break;
      CheckBounds(start, end, length);
      if (slice.stride.value_or(1) <= 0) throw Error("step must be > 0");
      for (std::int64_t at = start; at < end; at += slice.stride.value_or(1)) {
        Append(found, (*value)[static_cast<std::size_t>(at)]);
      }
    }
    return found;
  }

  Values Apply(const Union& choices, const Values& values) {
    Values found;
    for (const Path& path : choices.paths) {
      CountWork(values.size());
      for (const json* value : Follow(path, values)) Append(found, *value);
    }
    return found;
  }

  Values Apply(const Filter& filter, const Values& values) {
    Values found;
    for (const json* value : values) {
      RequireArray(*value, " and cannot be filtered");
      for (const json& element : *value) {
        if (Passes(filter, element)) Append(found, element);
      }
    }
    return found;
  }

  Values Apply(const Literal& literal, const Values& /*values*/) {
    auto [entry, is_new] = literals_.try_emplace(&literal);
    if (is_new) entry->second = std::visit([](const auto& v) { return json(v); }, literal.value);
    return {&entry->second};
  }

  static Values Apply(const Word& word, const Values& /*values*/) {
    throw Error("unrecognized identifier " + word.text);
  }

  bool Passes(const Filter& filter, const json& element) {
    const Values left = Follow(filter.left, {&element});
    if (left.empty() || filter.comparison.empty()) return !left.empty();
    const Values right = Follow(filter.right, {&element});
    if (right.empty()) return false;
    if (left.size() + right.size() > 2) throw Error("can only compare one element at a time");
    return Compares(*left.front(), filter.comparison, *right.front());
  }

  static void RequireArray(const json& value, std::string_view purpose) {
    if (value.is_array()) return;
    throw Error(fmt::format("{} is not array or slice{}",
                            value.is_object() ? "map[string]interface {}" : value.type_name(),
                            purpose));
  }

  static void CheckBounds(std::int64_t start, std::int64_t end, std::int64_t length) {
    const bool bad_start = start < 0 || start >= length;
    if (bad_start || end < 0 || end > length) {
      throw Error(fmt::format("array index out of bounds: index {}, length {}",
                              bad_start ? start : end - 1, length));
    }
    if (start > end) {
      throw Error(fmt::format("starting index {} is greater than ending index {}", start, end));
    }
  }

  void Append(Values& found, const json& value) {
    CountWork(1);
    found.push_back(&value);
  }

  // Unions and ranges multiply the work, so without a limit a short template could run almost
  // forever.
  void CountWork(std::size_t work) {
    if (work > budget_) throw Error("the template takes too many steps");
    budget_ -= work;
  }

  std::size_t budget_ = 2'000'000;
  std::map<const Literal*, json> literals_;
  std::string out_;
};

}  // namespace

std::string Evaluate(const Template& actions, const nlohmann::json& document) {
  Evaluator evaluator;
  evaluator.Render(actions, document, 0);
  return evaluator.out();
}

void ForEachMatch(const Path& path, const nlohmann::json& document,
                  const std::function<void(const nlohmann::json&)>& visit) {
  Evaluator evaluator;
  for (const json* value : evaluator.Follow(path, {&document})) visit(*value);
}

}  // namespace whelk::mocks::internal::jsonpath
