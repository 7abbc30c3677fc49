// The table rows of the types that govern the control plane, admission and devices.
#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/mocks/not_modelled.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

Cells ComponentRow(const RowSource& row) {
  const json& health = ItemWith(row.object, "conditions", "type", "Healthy");
  const char* status = TextAt(health, "status") == "True" ? "Healthy" : "Unhealthy";
  return {row.NameCell(),
          {"STATUS", health.is_null() ? "Unknown" : status},
          {"MESSAGE", TextAt(health, "message")},
          {"ERROR", TextAt(health, "error")}};
}

Cells FlowSchemaRow(const RowSource& row) {
  return {row.NameCell(),
          {"PRIORITYLEVEL", row.Text("spec.priorityLevelConfiguration.name")},
          {"MATCHINGPRECEDENCE", row.Text("spec.matchingPrecedence", "1000")},
          {"DISTINGUISHERMETHOD", row.Text("spec.distinguisherMethod.type", kAbsent)},
          row.AgeCell(),
          {"MISSINGPL", TextAt(ConditionOf(row.object, "Dangling"), "status", "?")}};
}

Cells PriorityLevelRow(const RowSource& row) {
  const json& queuing = At(row.object, "spec.limited.limitResponse.queuing");
  return {row.NameCell(),
          {"TYPE", row.Text("spec.type")},
          {"NOMINALCONCURRENCYSHARES", row.Text("spec.limited.nominalConcurrencyShares", kAbsent)},
          {"QUEUES", TextAt(queuing, "queues", kAbsent)},
          {"HANDSIZE", TextAt(queuing, "handSize", kAbsent)},
          {"QUEUELENGTHLIMIT", TextAt(queuing, "queueLengthLimit", kAbsent)},
          row.AgeCell()};
}

Cells AdmissionPolicyRow(const RowSource& row) {
  const std::string kind = row.Text("spec.paramKind.kind");
  return {
      row.NameCell(),
      {"VALIDATIONS", row.Size("spec.validations")},
      {"PARAMKIND", kind.empty() ? "<unset>" : row.Text("spec.paramKind.apiVersion") + "/" + kind},
      row.AgeCell()};
}

Cells AdmissionBindingRow(const RowSource& row) {
  if (Has(row.object, "spec.paramRef.selector"))
    throw NotModelled("the table of a binding that selects its parameters");
  const std::string name = row.Text("spec.paramRef.name");
  return {row.NameCell(),
          {"POLICYNAME", row.Text("spec.policyName")},
          {"PARAMREF", !Has(row.object, "spec.paramRef")
                           ? "<unset>"
                           : row.Text("spec.paramRef.namespace", "*") + "/" + name},
          row.AgeCell()};
}

Cells NameAndAgeRow(const RowSource& row) { return {row.NameCell(), row.AgeCell()}; }

Cells DeviceClaimRow(const RowSource& row) {
  Texts states;
  if (Has(row.object, "metadata.deletionTimestamp")) states.emplace_back("deleted");
  if (Has(row.object, "status.allocation")) states.emplace_back("allocated");
  if (!ItemsAt(row.object, "status.reservedFor").empty()) states.emplace_back("reserved");
  return {row.NameCell(), {"STATE", Listed(states, "pending")}, row.AgeCell()};
}

Cells DeviceSliceRow(const RowSource& row) {
  return {row.NameCell(),
          {"NODE", row.Text("spec.nodeName")},
          {"DRIVER", row.Text("spec.driver")},
          {"POOL", row.Text("spec.pool.name")},
          row.AgeCell()};
}

}  // namespace

RowMakers ControlRows() {
  return {{"componentstatuses", ComponentRow},
          {"deviceclasses", NameAndAgeRow},
          {"flowschemas", FlowSchemaRow},
          {"prioritylevelconfigurations", PriorityLevelRow},
          {"resourceclaims", DeviceClaimRow},
          {"resourceclaimtemplates", NameAndAgeRow},
          {"resourceslices", DeviceSliceRow},
          {"validatingadmissionpolicies", AdmissionPolicyRow},
          {"validatingadmissionpolicybindings", AdmissionBindingRow}};
}

}  // namespace whelk::mocks::internal
