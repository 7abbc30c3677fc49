// The table rows of services, their endpoints, ingresses and network policies.
#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <whelk/mocks/api/tables/row_source.hpp>
#include <whelk/mocks/go_format.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

// Lists the first three texts, and counts the others.
std::string FirstThree(const Texts& texts, std::string_view otherwise) {
  if (texts.size() <= 3) return Listed(texts, otherwise);
  return fmt::format("{} + {} more...", Join(std::span(texts).first(3), ","), texts.size() - 3);
}

Texts BalancerAddresses(const RowSource& row) {
  std::set<std::string> addresses;
  for (const json& ingress : ItemsAt(row.object, "status.loadBalancer.ingress")) {
    addresses.insert(TextAt(ingress, "ip", TextAt(ingress, "hostname")));
  }
  addresses.erase("");
  return {addresses.begin(), addresses.end()};
}

Cells ServiceRow(const RowSource& row) {
  const std::string type = row.Text("spec.type", "ClusterIP");
  Texts external = type == "LoadBalancer" ? BalancerAddresses(row) : Texts{};
  std::ranges::copy(row.Each("spec.externalIPs"), std::back_inserter(external));
  if (type == "ExternalName") external = {row.Text("spec.externalName")};
  Texts ports;
  for (const json& port : ItemsAt(row.object, "spec.ports")) {
    const std::string node = NumberAt(port, "nodePort") > 0 ? ":" + TextAt(port, "nodePort") : "";
    ports.push_back(TextAt(port, "port") + node + "/" + TextAt(port, "protocol", "TCP"));
  }
  return {row.NameCell(),
          {"TYPE", type},
          {"CLUSTER-IP", row.Text("spec.clusterIP", kAbsent)},
          {"EXTERNAL-IP", Listed(external, type == "LoadBalancer" ? "<pending>" : kAbsent)},
          {"PORT(S)", Listed(ports)},
          row.AgeCell(),
          {"SELECTOR", LabelsText(At(row.object, "spec.selector")), true}};
}

Cells EndpointsRow(const RowSource& row) {
  Texts endpoints;
  const std::span<const json> subsets = ItemsAt(row.object, "subsets");
  for (const json& subset : subsets) {
    const RowSource part{subset, row.now};
    const Texts addresses = part.Each("addresses", "ip");
    const Texts ports = part.Each("ports", "port");
    if (ports.empty()) std::ranges::copy(addresses, std::back_inserter(endpoints));
    for (const std::string& port : ports) {
      for (const std::string& host : addresses) endpoints.push_back(JoinHostPort(host, port));
    }
  }
  return {row.NameCell(),
          {"ENDPOINTS", FirstThree(endpoints, subsets.empty() ? kAbsent : "")},
          row.AgeCell()};
}

Cells EndpointSliceRow(const RowSource& row) {
  Texts ports;
  for (const json& port : ItemsAt(row.object, "ports")) {
    ports.push_back(TextAt(port, "port", TextAt(port, "name", "*")));
  }
  Texts addresses;
  for (const json& endpoint : ItemsAt(row.object, "endpoints")) {
    std::ranges::copy(RowSource{endpoint, row.now}.Each("addresses"),
                      std::back_inserter(addresses));
  }
  return {row.NameCell(),
          {"ADDRESSTYPE", row.Text("addressType")},
          {"PORTS", FirstThree(ports, "<unset>")},
          {"ENDPOINTS", FirstThree(addresses, "<unset>")},
          row.AgeCell()};
}

Cells IngressRow(const RowSource& row) {
  const std::span<const json> rules = ItemsAt(row.object, "spec.rules");
  Texts hosts;
  std::string more;
  for (const json& rule : rules) {
    if (hosts.size() == 3) more = fmt::format(" + {} more...", rules.size() - 3);
    if (more.empty() && !TextAt(rule, "host").empty()) hosts.push_back(TextAt(rule, "host"));
  }
  return {row.NameCell(),
          {"CLASS", row.Text("spec.ingressClassName", kAbsent)},
          {"HOSTS", Listed(hosts, "*") + more},
          {"ADDRESS", Listed(BalancerAddresses(row), "")},
          {"PORTS", ItemsAt(row.object, "spec.tls").empty() ? "80" : "80, 443"},
          row.AgeCell()};
}

Cells IngressClassRow(const RowSource& row) {
  std::string parameters = row.Text("spec.parameters.kind", kAbsent);
  if (Has(row.object, "spec.parameters.apiGroup"))
    parameters += "." + row.Text("spec.parameters.apiGroup");
  if (Has(row.object, "spec.parameters")) parameters += "/" + row.Text("spec.parameters.name");
  return {row.NameCell(),
          {"CONTROLLER", row.Text("spec.controller")},
          {"PARAMETERS", parameters},
          row.AgeCell()};
}

Cells NetworkPolicyRow(const RowSource& row) {
  return {row.NameCell(),
          {"POD-SELECTOR", SelectorText(At(row.object, "spec.podSelector"))},
          row.AgeCell()};
}

Cells AddressRow(const RowSource& row) {
  const std::string group = row.Text("spec.parentRef.group");
  Texts parts = {
      Lowercase(row.Text("spec.parentRef.resource")) + (group.empty() ? "" : "." + group),
      row.Text("spec.parentRef.namespace"), row.Text("spec.parentRef.name")};
  std::erase(parts, "");
  return {row.NameCell(), {"PARENTREF", parts.empty() ? kAbsent : Join(parts, "/")}};
}

Cells ServiceRangeRow(const RowSource& row) {
  return {row.NameCell(), {"CIDRS", Listed(row.Each("spec.cidrs"), "")}, row.AgeCell()};
}

}  // namespace

RowMakers NetworkRows() {
  return {{"endpoints", EndpointsRow},           {"endpointslices", EndpointSliceRow},
          {"ingressclasses", IngressClassRow},   {"ingresses", IngressRow},
          {"ipaddresses", AddressRow},           {"servicecidrs", ServiceRangeRow},
          {"networkpolicies", NetworkPolicyRow}, {"services", ServiceRow}};
}

}  // namespace whelk::mocks::internal
