#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <whelk/support/error.hpp>
#include <whelk/support/text.hpp>
#include <whelk/sweep/fault_selection.hpp>
#include <whelk/sweep/idle_faults.hpp>

namespace whelk {
namespace {

// GNU coreutils, and the usual programs for text, files and archives.
constexpr const char* kLocalTools =
    "[ arch b2sum base32 base64 basename basenc cat chcon chgrp chmod chown cksum comm cp csplit "
    "cut date dd df dir dircolors dirname du echo expand expr factor false fmt fold groups head "
    "hostid id install join link ln logname ls md5sum mkdir mkfifo mknod mktemp mv nice nl nohup "
    "nproc numfmt od paste pathchk pr printenv printf ptx pwd readlink realpath rm rmdir seq "
    "sha1sum sha224sum sha256sum sha384sum sha512sum shred shuf sleep sort split stat stdbuf stty "
    "sum sync tac tail tee test timeout touch tr true truncate tsort tty uname unexpand uniq "
    "unlink users vdir wc who whoami yes "
    "awk bc bzip2 cmp column diff egrep fgrep file find gawk getopt grep gunzip gzip hexdump "
    "hostname jq mawk nawk rev sed tar tput unzip which xargs xxd xz yq zcat zip zstd";

std::vector<Fault> FaultsWithIds(std::vector<Fault> faults, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    if (std::ranges::count(faults, id, &Fault::id) > 0) continue;
    throw Error(fmt::format(
        "no fault has the id `{}`; the calls may have changed, so sweep again for current ids",
        id));
  }
  std::erase_if(faults,
                [&](const Fault& fault) { return std::ranges::count(ids, fault.id()) == 0; });
  return faults;
}

void KeepAccepted(std::vector<Fault>& faults, const std::function<bool(const Fault&)>& filter) {
  std::set<std::string> tools;
  for (const Fault& fault : faults) tools.insert(fault.tool);
  std::erase_if(faults, std::not_fn(filter));
  if (!faults.empty()) return;
  throw Error(fmt::format("no fault is among those chosen; the healthy run calls {}",
                          Printable(fmt::format("{}", fmt::join(tools, ", ")))));
}

// Calls whose line is unknown may be on any line, so each that has other arguments is kept.
void KeepOneCallOfEachLine(std::vector<Fault>& faults, CallLocator& locator) {
  using Arguments = std::vector<std::string>;
  using Line = std::tuple<std::string, std::string, std::size_t, Arguments>;
  std::map<Line, std::pair<Arguments, std::size_t>> chosen;
  std::erase_if(faults, [&](const Fault& fault) {
    if (IsFaultOfTool(fault.kind)) return false;
    const CallLocation location = locator.Locate(fault);
    const Line line{fault.tool, location.file, location.line,
                    location.exact ? Arguments() : fault.args};
    const std::pair call{fault.args, fault.occurrence};
    return chosen.try_emplace(line, call).first->second != call;
  });
}

}  // namespace

// A script usually handles kIsKilled as it does kFailsSilently. A local tool seldom hangs, warns or
// stops part way, and what matters in its failure is the status.
bool IsQuickKind(const Fault& fault) {
  if (IsFaultOfTool(fault.kind)) return true;
  if (!IsOneOf(fault.tool, kLocalTools)) return fault.kind != Fault::kIsKilled;
  return fault.kind == Fault::kFailsSilently || fault.kind == Fault::kPrintsNothing;
}

bool IsLocalHang(const Fault& fault) {
  return fault.kind == Fault::kHangs && IsOneOf(fault.tool, kLocalTools);
}

std::vector<Fault> SelectFaults(const HealthyRun& healthy, const FaultChoice& choice,
                                CallLocator& locator, SweepResult& result) {
  std::vector<Fault> faults = healthy.faults;
  if (faults.empty()) {
    throw Error("the healthy run calls no command through PATH, so there is no fault to try");
  }
  if (!choice.only.empty()) {
    faults = FaultsWithIds(std::move(faults), choice.only);
  } else {
    if (choice.filter) KeepAccepted(faults, choice.filter);
    if (choice.quick) {
      KeepOneCallOfEachLine(faults, locator);
      std::erase_if(faults, std::not_fn(IsQuickKind));
    }
    result.left_out = healthy.faults.size() - faults.size();
    // Shards are assigned first, so that they stay the same whatever each of them skips.
    std::size_t index = 0;
    std::erase_if(faults, [&](const Fault&) { return !choice.shard.Takes(index++); });
    result.skipped = RemoveIdleFaults(healthy, faults);
  }
  result.faults = faults.size();
  return faults;
}

}  // namespace whelk
