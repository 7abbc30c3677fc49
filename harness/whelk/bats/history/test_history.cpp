#include <whelk/bats/history/test_history.hpp>
#include <whelk/project/cache_directory.hpp>
#include <whelk/support/digest.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/packing.hpp>

namespace whelk::bats {
namespace fs = std::filesystem;
namespace {

// Each record is stored as the test's name, its result, its digest, and then the paths.
constexpr std::size_t kFixedRecordFields = 3;

}  // namespace

TestHistory::TestHistory(fs::path cache_home, const Options& options)
    : cache_home_(std::move(cache_home)),
      settings_(Pack({options.prelude, options.nounset ? "nounset" : "",
                      options.strict ? "strict" : "", options.virtual_time ? "virtual" : "",
                      Lookup(options.origin.environment, "BATS_RUN_ERREXIT")})) {}

const TestRecord* TestHistory::Find(const SelectedFile& file, const Test& test) {
  const auto& records = RecordsOf(file).by_test;
  const auto found = records.find(test.name);
  return found == records.end() ? nullptr : &found->second;
}

void TestHistory::Set(const SelectedFile& file, const Test& test, bool passed,
                      std::optional<std::set<std::string>> reads) {
  FileRecords& records = RecordsOf(file);
  std::string digest = reads ? DigestOf(file, *reads) : "";
  records.by_test[test.name] = {passed, std::move(reads), std::move(digest)};
  records.modified = true;
}

bool TestHistory::IsCurrent(const SelectedFile& file, const TestRecord& record) {
  return record.reads && DigestOf(file, *record.reads) == record.digest;
}

void TestHistory::Save() const {
  for (const auto& [stored, records] : files_) {
    if (!records.modified || cache_home_.empty()) continue;
    std::vector<std::string> packed;
    for (const auto& [name, record] : records.by_test) {
      std::vector<std::string> fields{name, record.passed ? "passed" : "failed", record.digest};
      if (record.reads) fields.insert(fields.end(), record.reads->begin(), record.reads->end());
      packed.push_back(Pack(fields));
    }
    WriteCacheFile(stored, packed);
  }
}

TestHistory::FileRecords& TestHistory::RecordsOf(const SelectedFile& file) {
  const std::string key =
      Digest(Pack({file.file->path(), std::string(file.shell->name), settings_}));
  const auto [found, is_new] = files_.try_emplace(cache_home_ / "history" / key);
  if (!is_new || cache_home_.empty()) return found->second;
  const std::set<std::string> declared(file.names.begin(), file.names.end());
  for (const std::string& packed : ReadCacheFile(found->first)) {
    const auto fields = Unpack(packed).value_or(std::vector<std::string>{});
    if (fields.size() < kFixedRecordFields || !declared.contains(fields[0])) continue;
    TestRecord& record = found->second.by_test[fields[0]];
    record = {.passed = fields[1] == "passed", .digest = fields[2]};
    if (!record.digest.empty())
      record.reads.emplace(fields.begin() + kFixedRecordFields, fields.end());
  }
  return found->second;
}

std::string TestHistory::DigestOf(const SelectedFile& file, const std::set<std::string>& reads) {
  constexpr std::size_t kBytesCompared = std::size_t{4} << 20;
  const auto digest_of = [&](const std::string& path) {
    std::string& digest = digests_[path];
    if (digest.empty()) digest = Digest(ReadExcerpt(path, kBytesCompared));
    return digest;
  };
  std::string digests = digest_of(file.file->path());
  for (const std::string& path : reads) digests += digest_of(path);
  return Digest(digests);
}

}  // namespace whelk::bats
