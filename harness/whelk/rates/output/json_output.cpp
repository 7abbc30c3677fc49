// Writes rates as JSON. Users store this output, so keys may be added but never change meaning.
//
// Each entry is written as soon as it is built, because one document with all entries would take
// several times the memory of the rates.
#include <ostream>

#include <nlohmann/json.hpp>

#include <whelk/rates/diagnosis.hpp>
#include <whelk/rates/output/columns.hpp>
#include <whelk/rates/output/outputs.hpp>

namespace whelk::rates {
namespace {

using JsonEntry = nlohmann::ordered_json;

JsonEntry SubjectKeys(std::string_view name, const Subject& subject, std::string_view report,
                      std::string_view source = {}) {
  JsonEntry entry = JsonEntry::object();
  const auto add = [&](const char* key, std::string_view value) {
    if (!value.empty()) entry[key] = value;
  };
  add("metric", name);
  add("report", report);
  add("source", source);
  add("node", subject.node);
  add("namespace", subject.ns);
  add("pod", subject.pod);
  add("container", subject.container);
  return entry;
}

JsonEntry RateEntry(const Rate& rate, const SourceNames& sources) {
  JsonEntry entry =
      SubjectKeys(rate.metric, rate.subject, rate.report, sources.Of(rate.metric, rate.source));
  entry["value"] = rate.value;
  if (rate.interval) entry["interval_s"] = *rate.interval;
  if (rate.bounds) {
    entry["low"] = rate.bounds->low;
    entry["high"] = rate.bounds->high;
  }
  return entry;
}

JsonEntry GapEntry(const Unavailable& gap, const SourceNames& sources) {
  JsonEntry entry =
      SubjectKeys(gap.metric, gap.subject, gap.report, sources.Of(gap.metric, gap.source));
  entry["reason"] = gap.reason;
  return entry;
}

JsonEntry DiagnosisEntry(const Diagnosis& diagnosis, const SourceNames& /*sources*/) {
  JsonEntry entry = SubjectKeys("", diagnosis.worker, diagnosis.report);
  for (const Finding finding : diagnosis.findings) entry["findings"].push_back(Name(finding));
  entry["figures"] = diagnosis.figures;
  entry["unknowns"] = diagnosis.unknowns;
  entry["rules"] = diagnosis.rules;
  return entry;
}

}  // namespace

void WriteJson(const Rates& rates, std::ostream& out) {
  const SourceNames sources(rates);
  const auto write = [&](std::string_view key, const auto& items, auto entry_of) {
    out << "  \"" << key << "\": [";
    for (const auto& item : items) {
      out << (&item == items.data() ? "\n    " : ",\n    ")
          << entry_of(item, sources).dump(-1, ' ', false, JsonEntry::error_handler_t::replace);
    }
    out << (items.empty() ? "]" : "\n  ]");
  };
  out << "{\n";
  write("rates", rates.rates, RateEntry);
  out << ",\n";
  write("unavailable", rates.unavailable, GapEntry);
  out << ",\n";
  write("diagnoses", Diagnose(rates), DiagnosisEntry);
  out << "\n}\n";
}

}  // namespace whelk::rates
