// Writes a fuzzer's input to capture files, and checks the invariants of the
// rates computed from them.
#pragma once

#include <zlib.h>

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <whelk/rates/metrics.hpp>
#include <whelk/rates/rates.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/files.hpp>
#include <whelk/support/temp_dir.hpp>
#include <whelk/support/text.hpp>

namespace whelk::fuzz {

// A fuzz target returns this value to keep an input out of the corpus.
inline constexpr int kReject = -1;

inline const std::filesystem::path& Directory() {
  static const TempDir directory("whelk-fuzz-");
  return directory.path();
}

inline void Check(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Splits the input at lines of "====" into the contents of `count` files. Missing ones are empty.
inline std::vector<std::string_view> Pieces(const std::uint8_t* data, std::size_t size,
                                            std::size_t count) {
  constexpr std::string_view kSeparator = "====\n";
  std::string_view rest(reinterpret_cast<const char*>(data), size);
  std::vector<std::string_view> pieces;
  while (pieces.size() < count) {
    pieces.push_back(rest.substr(0, rest.find(kSeparator)));
    rest.remove_prefix(std::min(pieces.back().size() + kSeparator.size(), rest.size()));
  }
  return pieces;
}

// Random mutation seldom produces valid gzip. So a first line of "gzip" compresses the rest, and a
// first line of "gzip cut" also truncates the result.
inline std::filesystem::path Write(const std::string& name, std::string_view piece) {
  std::filesystem::path path = Directory() / name;
  // Some file systems flush a file that is truncated and written again.
  std::filesystem::remove(path);
  const bool cut = piece.starts_with("gzip cut\n");
  if (!cut && !piece.starts_with("gzip\n")) {
    WriteFile(path, piece);
    return path;
  }
  piece.remove_prefix(piece.find('\n') + 1);
  WriteFile(path, "");
  gzFile file = gzopen(path.c_str(), "ab1");
  gzwrite(file, piece.data(), static_cast<unsigned>(piece.size()));
  gzclose(file);
  if (cut) std::filesystem::resize_file(path, std::filesystem::file_size(path) * 3 / 4);
  return path;
}

inline void CheckRate(const rates::Rate& rate) {
  Check(std::isfinite(rate.value) && rate.value >= 0, "a value is a number, and not negative");
  Check(rate.interval.value_or(1) > 0, "an interval is positive");
  if (rate.bounds) {
    Check(rate.bounds->low <= rate.value && rate.value <= rate.bounds->high, "bounds enclose");
  }
  if (rate.source == rates::Source::kProcStat || rate.metric == rates::metric::kThrottledRatio) {
    Check(rate.value <= 1 && !rate.bounds, "a share is at most 1, and has no bounds");
  }
}

// Aborts unless the outcome is valid figures, reasons, or an Error that names a file.
inline void Calculate(const std::vector<std::filesystem::path>& paths,
                      const rates::Options& options = {}) {
  try {
    const rates::Rates results = rates::Calculate(paths, options);
    for (const rates::Rate& rate : results.rates) CheckRate(rate);
    for (const rates::Unavailable& entry : results.unavailable) {
      Check(!entry.reason.empty(), "a reason is stated");
    }
  } catch (const Error& error) {
    const std::string_view message = error.what();
    Check(message.starts_with(Directory().string()), "an error names its file");
    Check(Printable(message) == message, "an error is safe to print");
  }
}

// Calculates two readings, as raw scrapes or as a collector's directory. An input must contain
// `word`, which keeps the fuzzer on one parser.
inline int CalculatePair(const std::uint8_t* data, std::size_t size, std::string_view word) {
  const std::vector<std::string_view> pieces = Pieces(data, size, 2);
  if (!Contains(pieces[0], word)) return kReject;
  if (size % 2 == 0) {
    Calculate({Write("first", pieces[0]), Write("second", pieces[1])});
  } else {
    Write("report/sample-1/node.txt", pieces[0]);
    Write("report/sample-2/node.txt", pieces[1]);
    Calculate({Directory() / "report"});
  }
  return 0;
}

}  // namespace whelk::fuzz
