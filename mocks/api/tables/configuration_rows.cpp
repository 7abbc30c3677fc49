// The table rows of the types that configure a cluster and control access to it.
#include <fmt/format.h>

#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

// Makes the row of a type that has one cell between its name and its age.
auto OneField(const char* header, const char* path, const char* otherwise = "") {
  return [=](const RowSource& row) -> Cells {
    return {row.NameCell(), {header, row.Text(path, otherwise)}, row.AgeCell()};
  };
}

auto OneCount(const char* header, const char* path) {
  return [=](const RowSource& row) -> Cells {
    return {row.NameCell(), {header, row.Size(path)}, row.AgeCell()};
  };
}

// The row of a type for which the server has no columns.
Cells CreationRow(const RowSource& row) {
  return {row.NameCell(),
          {"CREATED AT", row.Text("metadata.creationTimestamp", "0001-01-01T00:00:00Z")}};
}

Cell DataCount(const RowSource& row, std::string_view other) {
  StringMap keys = MapAt(row.object, "data");
  keys.merge(MapAt(row.object, other));
  return {"DATA", std::to_string(keys.size())};
}

Cells ConfigMapRow(const RowSource& row) {
  return {row.NameCell(), DataCount(row, "binaryData"), row.AgeCell()};
}

Cells SecretRow(const RowSource& row) {
  return {row.NameCell(),
          {"TYPE", row.Text("type", "Opaque")},
          DataCount(row, "stringData"),
          row.AgeCell()};
}

Cells BindingRow(const RowSource& row) {
  std::map<std::string, Texts> subjects;
  for (const json& subject : ItemsAt(row.object, "subjects")) {
    const std::string kind = TextAt(subject, "kind");
    subjects[kind].push_back((kind == "ServiceAccount" ? TextAt(subject, "namespace") + "/" : "") +
                             TextAt(subject, "name"));
  }
  return {row.NameCell(),
          {"ROLE", row.Text("roleRef.kind") + "/" + row.Text("roleRef.name")},
          row.AgeCell(),
          {"USERS", Join(subjects["User"], ", "), true},
          {"GROUPS", Join(subjects["Group"], ", "), true},
          {"SERVICEACCOUNTS", Join(subjects["ServiceAccount"], ", "), true}};
}

Cells ApiServiceRow(const RowSource& row) {
  const json& condition = ConditionOf(row.object, "Available");
  std::string available = TextAt(condition, "status", "Unknown");
  if (available != "True" && Has(condition, "reason"))
    available += " (" + TextAt(condition, "reason") + ")";
  const bool local = !Has(row.object, "spec.service");
  return {
      row.NameCell(),
      {"SERVICE",
       local ? "Local" : row.Text("spec.service.namespace") + "/" + row.Text("spec.service.name")},
      {"AVAILABLE", available},
      row.AgeCell()};
}

Cells PriorityClassRow(const RowSource& row) {
  return {row.NameCell(),
          {"VALUE", row.Number("value")},
          {"GLOBAL-DEFAULT", row.Text("globalDefault", "false")},
          row.AgeCell(),
          {"PREEMPTIONPOLICY", row.Text("preemptionPolicy", "PreemptLowerPriority")}};
}

Cells QuotaRow(const RowSource& row) {
  Texts requests;
  Texts limits;
  const StringMap used = MapAt(row.object, "status.used");
  for (const auto& [name, hard] : MapAt(row.object, "status.hard")) {
    (name.starts_with("limits.") ? limits : requests)
        .push_back(fmt::format("{}: {}/{}", name, used.contains(name) ? used.at(name) : "0", hard));
  }
  return {row.NameCell(),
          {"REQUEST", Join(requests, ", ")},
          {"LIMIT", Join(limits, ", ")},
          row.AgeCell()};
}

Cells SigningRequestRow(const RowSource& row) {
  const auto has = [&](std::string_view type) { return !ConditionOf(row.object, type).is_null(); };
  std::string condition = has("Approved") ? "Approved" : "Pending";
  if (has("Denied")) condition = "Denied";
  if (has("Failed")) condition += ",Failed";
  if (Has(row.object, "status.certificate")) condition += ",Issued";
  const std::chrono::seconds requested(
      static_cast<std::int32_t>(NumberAt(row.object, "spec.expirationSeconds")));
  return {row.NameCell(),
          row.AgeCell(),
          {"SIGNERNAME", row.Text("spec.signerName", kAbsent)},
          {"REQUESTOR", row.Text("spec.username")},
          {"REQUESTEDDURATION", requested.count() == 0 ? kAbsent : HumanDuration(requested)},
          {"CONDITION", condition}};
}

}  // namespace

RowMakers ConfigurationRows() {
  return {{"apiservices", ApiServiceRow},
          {"certificatesigningrequests", SigningRequestRow},
          {"clusterrolebindings", BindingRow},
          {"clusterroles", CreationRow},
          {"configmaps", ConfigMapRow},
          {"csistoragecapacities", CreationRow},
          {"customresourcedefinitions", CreationRow},
          {"leases", OneField("HOLDER", "spec.holderIdentity")},
          {"limitranges", CreationRow},
          {"mutatingwebhookconfigurations", OneCount("WEBHOOKS", "webhooks")},
          {"namespaces", OneField("STATUS", "status.phase", "Active")},
          {"priorityclasses", PriorityClassRow},
          {"resourcequotas", QuotaRow},
          {"rolebindings", BindingRow},
          {"roles", CreationRow},
          {"runtimeclasses", OneField("HANDLER", "handler")},
          {"secrets", SecretRow},
          {"serviceaccounts", OneCount("SECRETS", "secrets")},
          {"validatingwebhookconfigurations", OneCount("WEBHOOKS", "webhooks")},
          {"volumeattributesclasses", OneField("DRIVERNAME", "driverName")}};
}

}  // namespace whelk::mocks::internal
