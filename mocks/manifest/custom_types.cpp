#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <whelk/mocks/kubectl/jsonpath.hpp>
#include <whelk/mocks/manifest/custom_types.hpp>
#include <whelk/support/text.hpp>

namespace whelk::mocks::internal {
namespace {

using nlohmann::json;

bool IsDefinition(const Manifest& manifest) {
  return manifest.kind == "CustomResourceDefinition" && manifest.group == "apiextensions.k8s.io";
}

void CheckDefinition(const CheckedObject& source) {
  const json& crd = source.object;
  for (const char* path : {"spec.group", "spec.names.kind", "spec.names.plural"}) {
    source.RequiredText(crd, path);
  }
  if (!IsOneOf(TextAt(crd, "spec.scope", "Namespaced"), "Namespaced Cluster")) {
    source.Fail(At(crd, "spec.scope"), "spec.scope must be Namespaced or Cluster");
  }
  source.Optional(crd, "spec.names.shortNames", json::value_t::array);
  for (const json& version : source.Optional(crd, "spec.versions", json::value_t::array)) {
    source.RequiredText(version, "name");
    for (const json& column :
         source.Optional(version, "additionalPrinterColumns", json::value_t::array)) {
      source.RequiredText(column, "name");
      const std::string path = source.RequiredText(column, "jsonPath");
      try {
        jsonpath::Parse("{" + path + "}");
      } catch (const Error& error) {
        source.Fail(column["jsonPath"], fmt::format("invalid jsonPath: {}", error.what()));
      }
    }
  }
}

std::vector<std::string> TextsAt(const json& value, std::string_view path) {
  std::vector<std::string> texts;
  for (const json& item : ItemsAt(value, path)) texts.push_back(TextAt(item, ""));
  return texts;
}

ResourceType DefinedType(const ManifestPtr& definition) {
  const json& spec = At(definition->content, "spec");
  const std::string kind = TextAt(spec, "names.kind");
  ResourceType type{.plural = TextAt(spec, "names.plural"),
                    .group = TextAt(spec, "group"),
                    .namespaced = TextAt(spec, "scope") != "Cluster",
                    .kind = kind,
                    .singular = TextAt(spec, "names.singular", Lowercase(kind)),
                    .short_names = TextsAt(spec, "names.shortNames"),
                    .categories = TextsAt(spec, "names.categories"),
                    .custom = true,
                    .definition = definition};
  for (const json& version : ItemsAt(spec, "versions")) {
    if (At(version, "served") != false) type.versions.push_back(TextAt(version, "name"));
  }
  return type;
}

ResourceType GuessedType(const Manifest& object) {
  ResourceType type{.plural = PluralOf(object.kind),
                    .group = object.group,
                    .namespaced = false,
                    .kind = object.kind,
                    .singular = Lowercase(object.kind),
                    .custom = true};
  // `kubectl top` reads these, and they have no CRD.
  if (object.group == "metrics.k8s.io" && IsOneOf(object.kind, "NodeMetrics PodMetrics")) {
    type.plural = object.kind == "PodMetrics" ? "pods" : "nodes";
  }
  return type;
}

}  // namespace

void CheckType(const CheckedObject& source, const Manifest& manifest) {
  if (IsDefinition(manifest)) CheckDefinition(source);
  const std::vector<ResourceType>& types = BuiltInTypes();
  const bool known = FindKind(types, manifest.group, manifest.kind) != nullptr;
  // A group that a CRD can have contains a dot, so any other kind in these groups is a mistake.
  const bool closed = IsOneOf(manifest.group, {"", "apps", "batch", "autoscaling", "policy"});
  if (known && manifest.group.empty() && manifest.version != "v1") {
    source.Fail(source.object["apiVersion"], fmt::format("a {} has apiVersion v1", manifest.kind));
  }
  if (known || !closed) return;
  std::vector<std::string> kinds;
  for (const ResourceType& type : types) {
    if (type.kind == manifest.kind) {
      source.Fail(source.object["apiVersion"],
                  fmt::format("a {} has apiVersion {}", type.kind, type.ApiVersion()));
    }
    kinds.push_back(type.kind);
  }
  const auto named = TypesNamed(types, manifest.kind);
  const auto nearest = named.empty() ? Nearest(manifest.kind, kinds) : named[0]->kind;
  source.Fail(
      source.object["kind"],
      fmt::format("{} has no kind {}; {}", TextAt(source.object, "apiVersion"), manifest.kind,
                  nearest ? "did you mean " + *nearest + "?"
                          : "a custom kind needs an apiVersion such as example.com/v1"));
}

std::vector<ResourceType> TypesOf(std::span<const ManifestPtr> objects) {
  using Name = std::pair<std::string, std::string>;
  std::map<Name, ResourceType> custom;
  for (const ManifestPtr& object : objects) {
    if (!IsDefinition(*object)) continue;
    const ResourceType type = DefinedType(object);
    custom.emplace(Name{type.group, type.kind}, type);
  }
  std::vector<ResourceType> types = BuiltInTypes();
  for (const ResourceType& type : types) custom.erase({type.group, type.kind});
  std::map<Name, std::set<std::string>> written;
  for (const ManifestPtr& object : objects) {
    const Name name{object->group, object->kind};
    written[name].insert(object->version);
    if (!custom.contains(name)) {
      if (FindKind(types, object->group, object->kind) != nullptr) continue;
      custom.emplace(name, GuessedType(*object));
    }
    ResourceType& type = custom.at(name);
    if (!type.definition) type.namespaced |= !object->ns.empty();
  }
  for (auto& entry : custom) types.push_back(std::move(entry.second));

  for (ResourceType& type : types) {
    // The model cannot convert between versions as a server or a webhook does. It prefers the
    // version that the objects are written in, unless a CRD says that all versions are alike.
    const std::set<std::string>& versions = written[{type.group, type.kind}];
    const bool usual = !type.versions.empty() && versions == std::set{type.versions[0]};
    if (!versions.empty() && !usual && !(type.definition && type.VersionsAreAlike()))
      type.versions.clear();
    for (const std::string& version : versions) {
      if (std::ranges::count(type.versions, version) == 0) type.versions.push_back(version);
    }
    if (type.versions.empty()) type.versions.emplace_back("v1");
    std::ranges::sort(type.versions, IsPreferredVersion);
  }
  return types;
}

}  // namespace whelk::mocks::internal
