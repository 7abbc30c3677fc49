// Implements Cluster::Load: finds the objects of a file, checks them, and adds all or none of them.
#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include <whelk/mocks/manifest/checked_object.hpp>
#include <whelk/mocks/manifest/custom_types.hpp>
#include <whelk/mocks/manifest/manifest.hpp>

namespace whelk::mocks {
namespace internal {
namespace {

using nlohmann::json;

constexpr std::string_view kModelVersion = "whelk/v1";

// Appends `value` to `objects`, or its items if it is a list.
void FindObjects(const Documents& documents, json& value, const json& parent,
                 std::vector<json*>& objects) {
  const std::string kind = TextAt(value, "kind");
  if (value.is_array()) {
    for (json& item : value) FindObjects(documents, item, value, objects);
  } else if (!value.is_object()) {
    CheckedObject{documents, parent}.Fail(
        value, fmt::format("expected an object with apiVersion, kind and metadata, but found {}",
                           CheckedObject::Noun(value)));
  } else if (kind == "List" || (kind.ends_with("List") && value.contains("items"))) {
    CheckedObject{documents, value}.Optional(value, "items", json::value_t::array);
    for (json& item : value["items"]) {
      // The items of a PodList, as `kubectl get --raw` prints it, do not repeat their kind.
      if (kind != "List" && item.is_object()) {
        item.emplace("kind", kind.substr(0, kind.size() - 4));
        item.emplace("apiVersion", At(value, "apiVersion"));
      }
      FindObjects(documents, item, value["items"], objects);
    }
  } else {
    objects.push_back(&value);
  }
}

// Checks what every object has. Returns the manifest without its content.
Manifest Identify(const CheckedObject& source) {
  const json& object = source.object;
  const std::string api_version = source.RequiredText(object, "apiVersion");
  const std::vector<std::string> parts = Split(api_version, '/');
  if (parts.size() > 2 || parts.front().empty() || parts.back().empty() ||
      Contains(api_version, " ")) {
    source.Fail(object["apiVersion"], "apiVersion must be VERSION or GROUP/VERSION");
  }
  const std::string kind = source.RequiredText(object, "kind");
  source.Optional(object, "metadata", json::value_t::object);
  for (const char* path : {"metadata.labels", "metadata.annotations"}) {
    for (const auto& member : source.Optional(object, path, json::value_t::object).items()) {
      if (member.value().is_string() || member.value().is_null()) continue;
      source.RequireType(member.value(), fmt::format("{} in {}", member.key(), path),
                         json::value_t::string);
    }
  }
  Manifest manifest{
      .origin = source.documents.Where(object, object),
      .group = parts.size() == 2 ? parts[0] : "",
      .version = parts.back(),
      .kind = kind,
      .ns = TextAt(source.Optional(object, "metadata.namespace", json::value_t::string), ""),
      .name = source.RequiredText(object, "metadata.name")};
  if (Contains(manifest.ns + manifest.name, "/")) {
    source.Fail(At(object, Contains(manifest.ns, "/") ? "metadata.namespace" : "metadata.name"),
                "a name cannot contain a slash");
  }
  CheckType(source, manifest);
  return manifest;
}

// Gives an object the default namespace, or removes its namespace, as `kubectl apply` does.
void SetScope(Manifest& manifest, bool namespaced) {
  if (namespaced != manifest.ns.empty()) return;
  manifest.ns = namespaced ? "default" : "";
  manifest.content["metadata"].erase("namespace");
  if (namespaced) manifest.content["metadata"]["namespace"] = manifest.ns;
}

// The changes that one file makes to a cluster. Only Commit changes the cluster, and cannot fail.
class Loader {
 public:
  Loader(std::deque<Node>& nodes, std::deque<Pod>& pods, Catalog catalog)
      : nodes_(nodes), pods_(pods), catalog_(std::move(catalog)) {}

  void Read(Documents& documents) {
    std::vector<json*> objects;
    for (json& value : documents.values) FindObjects(documents, value, value, objects);
    std::vector<CheckedObject> models;
    for (json* object : objects) {
      const CheckedObject source{documents, *object};
      if (TextAt(*object, "apiVersion").starts_with("whelk/")) {
        models.push_back(source);
      } else {
        Add(source, *object);
      }
    }
    Index();
    for (const CheckedObject& model : models) Apply(model);
  }

  std::shared_ptr<const Catalog> Commit() {
    for (const auto& change : changes_) change();
    std::ranges::move(new_nodes_, std::back_inserter(nodes_));
    std::ranges::move(new_pods_, std::back_inserter(pods_));
    return std::make_shared<const Catalog>(std::move(catalog_));
  }

 private:
  struct Entry {
    const Manifest* manifest = nullptr;
    Node* node = nullptr;
    Pod* pod = nullptr;
  };

  static std::string Key(const std::string& type, const std::string& ns, const std::string& name) {
    return fmt::format("{} {}{}{}", type, ns, ns.empty() ? "" : "/", name);
  }

  void Add(const CheckedObject& source, json& content) {
    const auto manifest = std::make_shared<Manifest>(Identify(source));
    const bool is_pod = manifest->group.empty() && manifest->kind == "Pod";
    const bool is_node = manifest->group.empty() && manifest->kind == "Node";
    if (is_pod) new_pods_.emplace_back(PodFrom(source)).manifest = manifest;
    if (is_node) new_nodes_.emplace_back(NodeFrom(source)).manifest = manifest;
    manifest->content = std::move(content);
    catalog_.loaded = true;
    if (is_pod || is_node) return SetScope(*manifest, is_pod);
    catalog_.objects.push_back(manifest);
  }

  // A CRD may come after its objects, so the scope of all objects is decided again for each file.
  void Index() {
    catalog_.types = TypesOf(catalog_.objects);
    for (ManifestPtr& object : catalog_.objects) {
      const bool namespaced = FindKind(catalog_.types, object->group, object->kind)->namespaced;
      if (namespaced == object->ns.empty()) {
        const auto scoped = std::make_shared<Manifest>(*object);
        SetScope(*scoped, namespaced);
        object = scoped;
      }
      const std::string type = object->kind + (object->group.empty() ? "" : "." + object->group);
      Enter(Key(type, object->ns, object->name), {object.get()});
    }
    for (auto* nodes : {&nodes_, &new_nodes_}) {
      for (Node& node : *nodes) Enter(Key("Node", "", node.name), {node.manifest.get(), &node});
    }
    for (auto* pods : {&pods_, &new_pods_}) {
      for (Pod& pod : *pods)
        Enter(Key("Pod", pod.ns, pod.name), {pod.manifest.get(), nullptr, &pod});
    }
  }

  void Enter(const std::string& key, const Entry& entry) {
    const auto [first, is_new] = index_.emplace(key, entry);
    if (is_new || entry.manifest == nullptr) return;
    const Manifest* earlier = first->second.manifest;
    throw Error(
        Printable(fmt::format("{}: the cluster already has the {}{}", entry.manifest->origin, key,
                              earlier == nullptr ? "" : ", from " + earlier->origin)));
  }

  void Apply(const CheckedObject& model) {
    const std::string kind = model.RequiredText(model.object, "kind");
    if (TextAt(model.object, "apiVersion") != kModelVersion ||
        !IsOneOf(kind, "NodeModel PodModel")) {
      model.Fail(model.object,
                 fmt::format("whelk's kinds are NodeModel and PodModel, in {}", kModelVersion));
    }
    const std::string name = model.RequiredText(model.object, "metadata.name");
    const std::string ns = TextAt(model.object, "metadata.namespace", "default");
    const std::string key = kind == "PodModel" ? Key("Pod", ns, name) : Key("Node", "", name);
    const auto found = index_.find(key);
    if (found == index_.end()) {
      model.Fail(model.object, fmt::format("there is no {} in this file or an earlier one", key));
    }
    if (found->second.pod != nullptr) return Stage(model, *found->second.pod);
    Stage(model, *found->second.node);
  }

  // Tries the model on a copy, so that an error leaves the object as it was.
  template <typename Object>
  void Stage(const CheckedObject& model, Object& object) {
    auto& copies = std::get<std::map<Object*, Object>>(copies_);
    ApplyModel(model, copies.try_emplace(&object, object).first->second);
    changes_.emplace_back([model, &object] { ApplyModel(model, object); });
  }

  std::deque<Node>& nodes_;
  std::deque<Pod>& pods_;
  Catalog catalog_;
  std::deque<Node> new_nodes_;
  std::deque<Pod> new_pods_;
  std::map<std::string, Entry> index_;
  std::tuple<std::map<Node*, Node>, std::map<Pod*, Pod>> copies_;
  std::vector<std::function<void()>> changes_;
};

}  // namespace

const Catalog& Catalog::Of(const Cluster& cluster) {
  static const Catalog plain;
  return cluster.catalog_ ? *cluster.catalog_ : plain;
}

Cluster Catalog::Emptied(const Cluster& cluster) {
  Cluster empty;
  empty.catalog_ = std::make_shared<const Catalog>(Catalog{.types = Of(cluster).types});
  return empty;
}

}  // namespace internal

void Cluster::Load(const std::filesystem::path& file, Time start) {
  internal::Documents documents = internal::ReadDocuments(file);
  documents.start = start;
  internal::Loader loader(nodes_, pods_, internal::Catalog::Of(*this));
  loader.Read(documents);
  catalog_ = loader.Commit();
}

}  // namespace whelk::mocks
