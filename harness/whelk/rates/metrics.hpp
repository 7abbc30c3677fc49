// The names of the metrics. docs/metrics.md gives the rule for each.
#pragma once

namespace whelk::rates::metric {

// Cores. From cAdvisor and from the kubelet's summary.
inline constexpr auto kContainerUsage = "container.cpu.usage";

// From cAdvisor, for a container with a quota: throttled periods over all periods, seconds
// throttled each second, the limit in cores, and usage over limit. The limit comes only beside a
// usage, so a usage with no limit, and no reason for its absence, is an uncapped container's.
inline constexpr auto kThrottledRatio = "container.cpu.throttled_ratio";
inline constexpr auto kThrottledTime = "container.cpu.throttled_time";
inline constexpr auto kLimit = "container.cpu.limit";
inline constexpr auto kLimitRatio = "container.cpu.limit_ratio";

// From cAdvisor, for the interface that links a pod to its node, each second.
inline constexpr auto kReceiveBytes = "k8s.pod.network.receive_bytes";
inline constexpr auto kReceivePackets = "k8s.pod.network.receive_packets";
inline constexpr auto kReceiveDropped = "k8s.pod.network.receive_dropped";
inline constexpr auto kReceiveErrors = "k8s.pod.network.receive_errors";
inline constexpr auto kTransmitBytes = "k8s.pod.network.transmit_bytes";
inline constexpr auto kTransmitPackets = "k8s.pod.network.transmit_packets";
inline constexpr auto kTransmitDropped = "k8s.pod.network.transmit_dropped";
inline constexpr auto kTransmitErrors = "k8s.pod.network.transmit_errors";

// From /proc/stat: shares of a node's time. They add up to 1.
inline constexpr auto kUserRatio = "node.cpu.user_ratio";
inline constexpr auto kNiceRatio = "node.cpu.nice_ratio";
inline constexpr auto kSystemRatio = "node.cpu.system_ratio";
inline constexpr auto kIdleRatio = "node.cpu.idle_ratio";
inline constexpr auto kIowaitRatio = "node.cpu.iowait_ratio";
inline constexpr auto kIrqRatio = "node.cpu.irq_ratio";
inline constexpr auto kSoftirqRatio = "node.cpu.softirq_ratio";
inline constexpr auto kStealRatio = "node.cpu.steal_ratio";

// From the kubelet's summary, under the names of OpenTelemetry's kubeletstats receiver: usage in
// cores, time in CPU seconds since the start, and usage over a limit, a request or the node.
inline constexpr auto kPodUsage = "k8s.pod.cpu.usage";
inline constexpr auto kNodeUsage = "k8s.node.cpu.usage";
inline constexpr auto kContainerTime = "container.cpu.time";
inline constexpr auto kPodTime = "k8s.pod.cpu.time";
inline constexpr auto kNodeTime = "k8s.node.cpu.time";
inline constexpr auto kContainerLimitUtilization = "k8s.container.cpu_limit_utilization";
inline constexpr auto kContainerRequestUtilization = "k8s.container.cpu_request_utilization";
inline constexpr auto kContainerNodeUtilization = "k8s.container.cpu.node.utilization";
inline constexpr auto kPodLimitUtilization = "k8s.pod.cpu_limit_utilization";
inline constexpr auto kPodRequestUtilization = "k8s.pod.cpu_request_utilization";
inline constexpr auto kPodNodeUtilization = "k8s.pod.cpu.node.utilization";
// The node's own services, such as the kubelet. The subject has a container and no pod.
inline constexpr auto kSystemContainerUsage = "k8s.node.system_container.cpu.usage";
inline constexpr auto kSystemContainerTime = "k8s.node.system_container.cpu.time";

}  // namespace whelk::rates::metric
