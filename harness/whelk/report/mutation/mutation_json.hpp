// A mutation run in Stryker's mutation-testing-report-schema, version 2.
#pragma once

#include <filesystem>
#include <string>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

// What the schema has no place for, and reading needs, goes under `config`. Whether a result came
// from the cache is left out, so that equal runs have equal reports.
class MutationJson : public MutationDocument {
 public:
  using MutationDocument::MutationDocument;

 private:
  std::string Render(const MutationRun& run) const override;
};

// Reads what MutationJson wrote, in this release or an earlier one. Throws an Error that names the
// file and says what is wrong with it.
MutationRun ReadMutationJson(const std::filesystem::path& file);

}  // namespace whelk
