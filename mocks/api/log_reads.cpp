// Answers a request for a container's log, as the API server and the kubelet do together.
#include <algorithm>

#include <fmt/format.h>

#include <whelk/mocks/api/fields.hpp>
#include <whelk/mocks/api/identity.hpp>
#include <whelk/mocks/api/reads.hpp>
#include <whelk/mocks/manifest/manifest.hpp>
#include <whelk/process/command.hpp>
#include <whelk/support/error.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

// Returns the log that the kubelet would read. Throws an Error with its message if there is none.
std::string LogOf(const Pod& pod, const Container& container, bool previous) {
  const std::string subject =
      fmt::format(R"(container "{}" in pod "{}")", container.name, pod.name);
  const nlohmann::json status =
      pod.manifest ? StatusOfContainer(pod.manifest->content, container.name) : nullptr;
  const bool restarted = container.previous_log || Has(status, "lastState.terminated");
  if (previous && !restarted) throw Error("previous terminated " + subject + " not found");
  if (previous) return container.previous_log.value_or("");
  const bool waiting = Has(status, "state") ? Has(status, "state.waiting") : pod.phase == "Pending";
  if (!waiting) return container.log;
  // While a container waits to restart, its current log is that of the instance that ended.
  if (restarted && !status.is_null()) {
    return container.log.empty() ? container.previous_log.value_or("") : container.log;
  }
  std::string reason = TextAt(status, "state.waiting.reason", "PodInitializing");
  if (reason == "ErrImagePull") reason = "image can't be pulled";
  if (reason == "ImagePullBackOff") reason = "trying and failing to pull image";
  throw Error(subject + " is waiting to start: " + reason);
}

// Returns the lines with their newlines.
std::vector<std::string_view> LastLogLines(std::string_view log, std::size_t count) {
  std::vector<std::string_view> lines;
  while (!log.empty() && lines.size() < count) {
    const std::size_t start = log.size() < 2 ? 0 : log.rfind('\n', log.size() - 2) + 1;
    lines.push_back(log.substr(start));
    log = log.substr(0, start);
  }
  std::ranges::reverse(lines);
  return lines;
}

// The kubelet takes the last lines first, then drops the early ones, and then counts bytes.
std::string Filtered(std::string_view log, bool stamped, const Request& request, Time now) {
  const auto limit = [&](std::string_view key) {
    return ParseNumber<std::size_t>(Lookup(request.query, key)).value_or(std::string::npos);
  };
  std::optional<Time> since = ParseTimestamp(Lookup(request.query, "sinceTime"));
  if (const auto seconds = ParseNumber<std::int32_t>(Lookup(request.query, "sinceSeconds"))) {
    since = now - std::chrono::seconds(*seconds);
  }
  std::string text;
  for (std::string_view line : LastLogLines(log, limit("tailLines"))) {
    // A line without a time is never too old.
    Time time = kEpoch;
    const std::size_t end = std::min(line.find_first_of(" \n"), line.size());
    if (const auto own = stamped ? ParseTimestamp(line.substr(0, end)) : std::nullopt) {
      time = *own;
      line.remove_prefix(end + (line.substr(end, 1) == " " ? 1 : 0));
      if (time < since) continue;
    }
    if (request.IsOn("timestamps")) {
      const Duration fraction = time - std::chrono::floor<std::chrono::seconds>(time);
      text += fmt::format("{}.{:09}Z ", Timestamp(time).substr(0, 19), fraction.count());
    }
    text += line;
  }
  return text.substr(0, limit("limitBytes"));
}

}  // namespace

Response ServeLog(const Cluster& cluster, const Request& request, const Route& route, Time time) {
  const Pod* pod = cluster.FindPod(route.ns, route.name);
  if (pod == nullptr) return NotFoundResponse(route);
  const std::vector<Container> containers = pod->AllContainers();
  const std::string name = Lookup(request.query, "container", containers[0].name);
  const auto container = std::ranges::find(containers, name, &Container::name);
  try {
    if (container == containers.end()) {
      throw Error(fmt::format("container {} is not valid for pod {}", name, pod->name));
    }
    if (pod->node.empty()) return {};
    const std::string log = LogOf(*pod, *container, request.IsOn("previous"));
    const bool follows = request.IsOn("follow") && !request.IsOn("previous");
    return {.body = Filtered(log, container->timestamps, request, time),
            .content_type = "text/plain",
            .stays_open = follows && IsRunning(*pod, *container)};
  } catch (const Error& error) {
    return Failure(400, "BadRequest", error.what());
  }
}

}  // namespace whelk::mocks::internal
