// Fuzzes the rate calculator with two kubelet summaries, the second one's notes, pods and nodes.
#include "readings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace fuzz = whelk::fuzz;
  const std::vector<std::string_view> pieces = fuzz::Pieces(data, size, 5);
  if (!whelk::Contains(pieces[0], "{")) return fuzz::kReject;

  whelk::rates::Options options;
  if (size % 4 != 0) options.feature_gates = {"receiver.kubeletstats.cpuUsageScrapeBased"};
  if (!pieces[3].empty()) options.pods = fuzz::Write("pods", pieces[3]);
  if (!pieces[4].empty()) options.nodes = fuzz::Write("nodes", pieces[4]);
  if (pieces[2].empty()) {
    fuzz::Calculate({fuzz::Write("first", pieces[0]), fuzz::Write("second", pieces[1])}, options);
  } else {
    fuzz::Write("report/sample-1/node.json", pieces[0]);
    fuzz::Write("report/sample-2/node.json", pieces[1]);
    fuzz::Write("report/sample-2/node.txt", pieces[2]);
    fuzz::Calculate({fuzz::Directory() / "report"}, options);
  }
  return 0;
}
