// Writes a mutation run as one HTML page, which loads no other file and runs no script.
#pragma once

#include <string>

#include <whelk/report/mutation/mutation_run.hpp>

namespace whelk {

class MutationHtml : public MutationDocument {
 public:
  using MutationDocument::MutationDocument;

 private:
  std::string Render(const MutationRun& run) const override;
};

}  // namespace whelk
