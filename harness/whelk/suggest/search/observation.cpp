#include <algorithm>
#include <tuple>

#include <whelk/suggest/search/observation.hpp>
#include <whelk/suggest/shell_text.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/regex.hpp>
#include <whelk/support/text.hpp>

namespace whelk::suggest {
namespace fs = std::filesystem;
namespace {

using Variables = std::map<std::string, std::string>;

constexpr std::size_t kLargestRecord = std::size_t{1} << 20;

std::vector<std::string> ReadRecords(const fs::path& file) {
  std::vector<std::string> records = Split(ReadExcerpt(file, kLargestRecord), '\0');
  records.pop_back();
  return records;
}

class PathNames {
 public:
  PathNames(const fs::path& directory, const std::set<std::string>& familiar) {
    static const Regex kName("^[[:alpha:]_][[:alnum:]_]*=/[^\n:]*[^/\n:]$");
    for (const std::string& record : ReadRecords(directory / "variables")) {
      if (!Contains(record, "\n") && kName.Finds(record))
        all_.emplace(record.substr(0, record.find('=')), record.substr(record.find('=') + 1));
    }
    const auto rank = [&](const std::string& name) {
      return std::tuple(name != "BATS_TEST_TMPDIR", !familiar.contains(name), name.size());
    };
    Variables by_value;
    for (const auto& [name, value] : all_) {
      if (!IsUsable(name, value)) continue;
      const auto [known, is_new] = by_value.emplace(value, name);
      if (!is_new && rank(name) < rank(known->second)) known->second = name;
    }
    for (const auto& [value, name] : by_value) usable_[name] = value;
  }

  std::string Apply(std::string_view text) const { return WithReferences(text, usable_); }

  // A path must be private to the test in any run, and not only in a confined one, which has a
  // temporary home directory. For a path in the project, the caller has to check that.
  CheckedPath Checked(const fs::path& path) const {
    const std::string name = Apply(path.native());
    if (!StartsWithReference(name) || !IsStable(name) || path != path.lexically_normal()) return {};
    if (IsIn(path, "BATS_TEST_TMPDIR")) return {name};
    if (!InProject(path).empty()) return {name, InProject(path)};
    const bool is_shared = std::ranges::any_of(all_, [&](const auto& variable) {
      const bool is_home = variable.first == "HOME" || variable.first.starts_with("XDG_");
      return is_home && IsWithin(path, variable.second);
    });
    return {!is_shared && IsIn(path, "BATS_TMPDIR") ? name : ""};
  }

  fs::path InProject(const fs::path& path) const {
    return IsIn(path, "BATS_CWD") ? path.lexically_relative(all_.at("BATS_CWD")) : fs::path();
  }

  const Variables& all() const { return all_; }

 private:
  bool IsIn(const fs::path& path, const std::string& variable) const {
    return all_.contains(variable) && IsWithin(path, all_.at(variable));
  }

  bool IsUsable(const std::string& name, const fs::path& value) const {
    if (IsOneOf(name, "BATS_TEST_TMPDIR BATS_TEST_DIRNAME")) return true;
    if (name.starts_with("BATS_") || name.starts_with("WHELK_") || IsOneOf(name, "_ OLDPWD output"))
      return false;
    const auto is_below = [&](const std::string& variable) {
      return IsIn(value, variable) && value != all_.at(variable);
    };
    return is_below("BATS_TMPDIR") || is_below("BATS_CWD");
  }

  Variables all_;
  Variables usable_;
};

}  // namespace

std::ptrdiff_t Observation::CallsOf(const std::string& tool) const {
  return std::ranges::count_if(
      Lines(calls), [&](const std::string& call) { return (call + ' ').starts_with(tool + ' '); });
}

std::optional<Observation> ReadObservation(const fs::path& directory,
                                           const std::set<std::string>& familiar) {
  const auto read = [&](const fs::path& name) {
    return ReadExcerpt(directory / name, kLargestRecord);
  };
  const std::optional<int> status = ParseNumber<int>(read("status"));
  if (!status) return std::nullopt;
  const PathNames names(directory, familiar);
  Observation seen{.status = *status,
                   .output = names.Apply(read("output")),
                   .calls = names.Apply(read("calls")),
                   .seconds = ParseNumber<int>(Trim(read("seconds"))).value_or(0),
                   .missing_tools = Lines(read("missing"))};
  for (const auto& [name, path] : names.all()) seen.path_variables.insert(name);
  for (const std::string& path : ReadRecords(directory / "paths")) {
    if (!names.InProject(path).empty()) seen.written_in_project.push_back(names.InProject(path));
    const std::string name = names.Apply(path);
    if (StartsWithReference(name) && IsStable(name))
      seen.files[name] = names.Apply(read("files" / fs::path(path).relative_path()));
  }
  // Each check has two records: the working directory and the word.
  const std::vector<std::string> checked = ReadRecords(directory / "checked");
  for (std::size_t at = 0; at + 1 < checked.size(); at += 2) {
    const fs::path path = fs::path(checked[at]) / checked[at + 1];
    const bool has_name = !checked[at + 1].empty() && path.has_filename();
    seen.checked_paths.push_back(has_name ? names.Checked(path) : CheckedPath{});
  }
  return seen;
}

}  // namespace whelk::suggest
