// The table rows of the types that run, scale and protect pods.
#include <fmt/format.h>

#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/mocks/not_modelled.hpp>
#include <whelk/support/kubernetes/api_values.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

// Appends the age, and the wide cells of the pod template and the selector in the spec at `spec`.
Cells WithTemplate(const RowSource& row, Cells cells, const std::string& spec = "spec") {
  const std::string containers = spec + ".template.spec.containers";
  const json& selector = At(row.object, spec + ".selector");
  const std::string kind = row.Text("kind");
  cells.push_back(row.AgeCell());
  cells.push_back({"CONTAINERS", Listed(row.Each(containers, "name"), ""), true});
  cells.push_back({"IMAGES", Listed(row.Each(containers, "image"), ""), true});
  if (kind == "StatefulSet") return cells;
  cells.push_back({"SELECTOR",
                   kind == "ReplicationController" ? LabelsText(selector) : SelectorText(selector),
                   true});
  return cells;
}

Cell ReadyReplicas(const RowSource& row) {
  return {"READY", row.Number("status.readyReplicas") + "/" + row.Text("spec.replicas", "1")};
}

Cells DeploymentRow(const RowSource& row) {
  return WithTemplate(row, {row.NameCell(),
                            ReadyReplicas(row),
                            {"UP-TO-DATE", row.Number("status.updatedReplicas")},
                            {"AVAILABLE", row.Number("status.availableReplicas")}});
}

Cells StatefulSetRow(const RowSource& row) {
  return WithTemplate(row, {row.NameCell(), ReadyReplicas(row)});
}

Cells ReplicaSetRow(const RowSource& row) {
  return WithTemplate(row, {row.NameCell(),
                            {"DESIRED", row.Text("spec.replicas", "1")},
                            {"CURRENT", row.Number("status.replicas")},
                            {"READY", row.Number("status.readyReplicas")}});
}

Cells DaemonSetRow(const RowSource& row) {
  return WithTemplate(
      row, {row.NameCell(),
            {"DESIRED", row.Number("status.desiredNumberScheduled")},
            {"CURRENT", row.Number("status.currentNumberScheduled")},
            {"READY", row.Number("status.numberReady")},
            {"UP-TO-DATE", row.Number("status.updatedNumberScheduled")},
            {"AVAILABLE", row.Number("status.numberAvailable")},
            {"NODE SELECTOR", LabelsText(At(row.object, "spec.template.spec.nodeSelector"))}});
}

Cells RevisionRow(const RowSource& row) {
  const json& owner = ItemWith(row.object, "metadata.ownerReferences", "controller", "true");
  return {row.NameCell(),
          {"CONTROLLER",
           owner.is_null() ? kAbsent : QualifiedKind(owner) + "/" + TextAt(owner, "name")},
          {"REVISION", row.Number("revision")},
          row.AgeCell()};
}

Cells PodTemplateRow(const RowSource& row) {
  return {row.NameCell(),
          {"CONTAINERS", Listed(row.Each("template.spec.containers", "name"), "")},
          {"IMAGES", Listed(row.Each("template.spec.containers", "image"), "")},
          {"POD LABELS", LabelsText(At(row.object, "template.metadata.labels"))}};
}

std::string JobStatus(const json& job) {
  for (const std::string_view type :
       {"Complete", "Failed", "Terminating", "Suspended", "FailureTarget", "SuccessCriteriaMet"}) {
    const bool holds =
        type == "Terminating" ? Has(job, "metadata.deletionTimestamp") : ConditionHolds(job, type);
    if (holds) return std::string(type);
  }
  return "Running";
}

Cells JobRow(const RowSource& row) {
  const std::int64_t parallelism = NumberAt(row.object, "spec.parallelism");
  const std::string wanted =
      row.Text("spec.completions", parallelism > 1 ? fmt::format("1 of {}", parallelism) : "1");
  const auto start = ParseTimestamp(row.Text("status.startTime"));
  const Time end = ParseTimestamp(row.Text("status.completionTime")).value_or(row.now);
  return WithTemplate(row, {row.NameCell(),
                            {"STATUS", JobStatus(row.object)},
                            {"COMPLETIONS", row.Number("status.succeeded") + "/" + wanted},
                            {"DURATION", start ? HumanDuration(end - *start) : ""}});
}

Cells CronJobRow(const RowSource& row) {
  const std::string last = row.Text("status.lastScheduleTime");
  return WithTemplate(row,
                      {row.NameCell(),
                       {"SCHEDULE", row.Text("spec.schedule")},
                       {"TIMEZONE", row.Text("spec.timeZone", kAbsent)},
                       {"SUSPEND", IsTrueAt(row.object, "spec.suspend") ? "True" : "False"},
                       {"ACTIVE", row.Size("status.active")},
                       {"LAST SCHEDULE", last.empty() ? kAbsent : Age(last, row.now)}},
                      "spec.jobTemplate.spec");
}

Cells DisruptionBudgetRow(const RowSource& row) {
  return {row.NameCell(),
          {"MIN AVAILABLE", row.Text("spec.minAvailable", "N/A")},
          {"MAX UNAVAILABLE", row.Text("spec.maxUnavailable", "N/A")},
          {"ALLOWED DISRUPTIONS", row.Number("status.disruptionsAllowed")},
          row.AgeCell()};
}

std::string ScalingTarget(const json& metric, const json& current) {
  if (!Has(metric, "resource"))
    throw NotModelled("the table of an autoscaler with a custom metric");
  const bool absolute = Has(metric, "resource.target.averageValue");
  const auto amount = [&](const json& values, std::string_view otherwise) {
    const std::string text = TextAt(values, absolute ? "averageValue" : "averageUtilization");
    return text.empty() ? std::string(otherwise) : text + (absolute ? "" : "%");
  };
  return fmt::format("{}: {}/{}", TextAt(metric, "resource.name"),
                     amount(At(current, "resource.current"), "<unknown>"),
                     amount(At(metric, "resource.target"), "<auto>"));
}

Cells AutoscalerRow(const RowSource& row) {
  const std::span<const json> metrics = ItemsAt(row.object, "spec.metrics");
  const std::span<const json> current = ItemsAt(row.object, "status.currentMetrics");
  Texts targets;
  for (std::size_t at = 0; at < metrics.size() && at < 2; ++at) {
    targets.push_back(ScalingTarget(metrics[at], at < current.size() ? current[at] : json()));
  }
  const std::string more =
      metrics.size() > 2 ? fmt::format(" + {} more...", metrics.size() - 2) : "";
  return {row.NameCell(),
          {"REFERENCE",
           row.Text("spec.scaleTargetRef.kind") + "/" + row.Text("spec.scaleTargetRef.name")},
          {"TARGETS", targets.empty() ? kAbsent : Join(targets, ", ") + more},
          {"MINPODS", row.Text("spec.minReplicas", "1")},
          {"MAXPODS", row.Number("spec.maxReplicas")},
          {"REPLICAS", row.Number("status.currentReplicas")},
          row.AgeCell()};
}

}  // namespace

RowMakers WorkloadRows() {
  return {{"controllerrevisions", RevisionRow},
          {"podtemplates", PodTemplateRow},
          {"cronjobs", CronJobRow},
          {"daemonsets", DaemonSetRow},
          {"deployments", DeploymentRow},
          {"horizontalpodautoscalers", AutoscalerRow},
          {"jobs", JobRow},
          {"poddisruptionbudgets", DisruptionBudgetRow},
          {"replicasets", ReplicaSetRow},
          {"replicationcontrollers", ReplicaSetRow},
          {"statefulsets", StatefulSetRow}};
}

}  // namespace whelk::mocks::internal
