// Test helpers that call a mock without a sandbox, and compare its status and output.
#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <whelk/mocks/kubectl.hpp>
#include <whelk/mocks/talosctl.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks {

struct MockOutput {
  int status = 0;
  std::string out{};
  std::string err{};

  bool operator==(const MockOutput&) const = default;
  friend void PrintTo(const MockOutput& said, std::ostream* to) {
    *to << "status " << said.status << "\nstdout: " << said.out << "\nstderr: " << said.err;
  }
};

inline MockOutput Prints(std::string out) { return {.out = std::move(out)}; }
inline MockOutput Fails(const std::string& line) { return {.status = 1, .err = line + "\n"}; }

// `words` are separated by spaces. `last` is one more argument, which may contain spaces.
inline MockOutput CallMock(const Responder& tool, const std::string& words,
                           const std::string& last = "", Call call = {}) {
  call.args = Split(words, ' ');
  if (!last.empty()) call.args.push_back(last);
  const Reply reply = tool(call);
  return {reply.status(), reply.out(), reply.err()};
}

// Returns a cluster of two nodes, two workers, an unscheduled pod and a pod of another tenant.
inline Cluster SmallCluster() {
  Cluster cluster;
  cluster.AddNode("srv2").Ready(false);
  cluster.AddNode("srv1", {"192.0.2.11", "2001:db8::11"});
  Pod& a = cluster.AddPod("t", "a", "srv1").Label("kubevirt.io", "vm").Label("tier", "1");
  a.AddContainer("compute").Limit(1.5).Log("one\ntwo\nthree\n");
  a.AddInitContainer("console").Log("boot\n").PreviousLog("panic\n");
  a.AddEvent({.reason = "Started", .message = "late", .time = kEpoch});
  cluster.AddPod("t", "b", "srv2")
      .Label("kubevirt.io", "vm")
      .Label("tier", "2")
      .AddEvent({.reason = "Pulled", .message = "early"});
  cluster.AddPod("t", "waiting");
  cluster.AddPod("other", "c", "srv1").Label("kubevirt.io", "vm");
  return cluster;
}

}  // namespace whelk::mocks
