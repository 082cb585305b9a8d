#include "reference.hpp"

#include <QLocale>
#include <algorithm>
#include <authoring/grammar.hpp>
#include <authoring/nodes.hpp>
#include <authoring/writer.hpp>
#include <set>
#include <sstream>

#include "document/choice_label.hpp"
#include "document/scene.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace kakera {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Joins the parts that are not empty.
std::string joined(const Words& parts, std::string_view between) {
  std::string text;
  for (const std::string& part : parts) {
    text.append(text.empty() || part.empty() ? "" : between).append(part);
  }
  return text;
}

/// Gives "a, b and c".
std::string listed(Words parts, const std::string& conjunction) {
  if (parts.size() < 2) {
    return joined(parts, "");
  }
  const std::string last = parts.back();
  parts.pop_back();
  return joined(parts, ", ") + " " + conjunction + " " + last;
}

std::string as_code(std::string_view text) { return "`" + std::string(text) + "`"; }

Words each_as_code(std::string_view names) {
  Words words;
  std::ranges::transform(split(names, '|'), std::back_inserter(words), as_code);
  return words;
}

std::string label_of(const Parameter& parameter) { return "**" + std::string(parameter.presentation->label) + "**"; }

std::string number_text(double number) {
  return QLocale(QLocale::English).toString(number, 'f', QLocale::FloatingPointShortest).toStdString();
}

std::string range_of(const Parameter& parameter) {
  const Parameter unlimited;
  if (parameter.high != unlimited.high) {
    return number_text(parameter.low) + " to " + number_text(parameter.high);
  }
  return parameter.low != unlimited.low ? "from " + number_text(parameter.low) : "";
}

/// Names the forms that a default's JSON does not make plain.
const char* form_of(Type type) {
  switch (type) {
  case Type::Range:
    return "a range";
  case Type::Curve:
    return "a curve";
  case Type::Gradient:
    return "a gradient";
  case Type::Points:
    return "points";
  case Type::Spots:
    return "spots";
  case Type::Keys:
  case Type::KeyTracks:
    return "keys";
  default:
    return "";
  }
}

std::string allowed_values(const Parameter& parameter) {
  if (parameter.type == Type::Choice) {
    return joined(each_as_code(parameter.choices), ", ");
  }
  const std::string numbers = joined({range_of(parameter), symbol_of(parameter.presentation->unit)}, " ");
  return joined({form_of(parameter.type), numbers}, ", ");
}

/// Puts one clause of a condition, such as "mode!=pyramids", in the window's words. A clause about a field that the
/// kind lacks always holds, and gives nothing.
std::string clause_in_words(const Kind& kind, std::string_view clause) {
  const std::size_t sign = clause.find('=');
  const bool negated = clause[sign - 1] == '!';
  const Parameter* field = kind.find(clause.substr(0, negated ? sign - 1 : sign));
  if (field == nullptr) {
    return {};
  }
  const std::string_view wanted = clause.substr(sign + 1);
  if (field->type == Type::Bool) {
    return label_of(*field) + ((wanted == "true") != negated ? " is on" : " is off");
  }
  if (wanted.empty()) {
    return label_of(*field) + (negated ? " is set" : " is not set");
  }
  Words values;
  for (const std::string_view value : split(wanted, '|')) {
    values.push_back(field->type == Type::Choice ? document::choice_label(std::string(value)) : std::string(value));
  }
  return label_of(*field) + (negated ? " is not " : " is ") + listed(values, "or");
}

std::string condition_in_words(const Kind& kind, const Parameter& parameter) {
  Words clauses;
  for (const std::string_view clause : split(parameter.condition, '&')) {
    clauses.push_back(clause_in_words(kind, clause));
  }
  const std::string all = joined(clauses, " and ");
  return all.empty() ? "" : "It applies when " + all + ".";
}

/// Says whether keys and a game can change it.
std::string ways_to_change(const Kind& kind, const Parameter& parameter) {
  const auto& preset_kinds = preset_grammar().kinds;
  const auto in_preset = std::ranges::find(preset_kinds, kind.name, &Kind::name);
  Words ways;
  if (parameter.is_keyable || kind.find(std::string(parameter.name) + "_keys") != nullptr) {
    ways.emplace_back("keyed");
  }
  if (in_preset != preset_kinds.end() && in_preset->find(parameter.name) != nullptr && !parameter.is_fixed) {
    ways.emplace_back(parameter.is_baked ? "overridden unless baked" : "overridden");
  }
  return joined(ways, ", ");
}

/// The editor's F1 finds a row by the name in its first cell.
std::string row_of(const Kind& kind, const Table& table, const Parameter& parameter) {
  std::string row = "|";
  for (const std::string& cell :
       {label_of(parameter) + " " + as_code(parameter.name),
        as_code(authoring::value_text(authoring::default_of(table, parameter))), allowed_values(parameter),
        joined({parameter.presentation->help, condition_in_words(kind, parameter)}, " "),
        ways_to_change(kind, parameter)}) {
    row += " " + cell + " |";
  }
  return row + "\n";
}

/// Gives a table for each of the inspector's groups. `level` is that of the heading which they stand under.
std::string tables_of(const Kind& kind, std::size_t level) {
  std::string text = std::string(kind.help) + " The window calls it **" + std::string(kind.label) +
                     "**, and files call it " + as_code(kind.name) + ".";
  if (!kind.cues.empty()) {
    text += " Its cues are " + listed(each_as_code("start|" + std::string(kind.cues) + "|end"), "and") + ".";
  }
  text += "\n";
  bool has_table = false;
  for (const Table& table : kind.tables) {
    for (const Parameter& parameter : table.parameters) {
      const std::string heading = parameter.presentation->heading;
      if (!heading.empty()) {
        text += "\n" + std::string(level + 1, '#') + " " + heading + "\n";
      }
      if (!std::exchange(has_table, true) || !heading.empty()) {
        text += "\n| Field | Default | Values | Meaning | Can be |\n|---|---|---|---|---|\n";
      }
      text += row_of(kind, table, parameter);
    }
  }
  return text + "\n";
}

/// Fills in what lies between each "<!-- parameters of KIND -->" and the next "<!-- end -->".
std::string with_tables(const fs::path& page, std::set<std::string>& described) {
  constexpr std::string_view opening = "<!-- parameters of ";
  const auto& kinds = document::scene_grammar().kinds;
  std::istringstream lines(read_file(page));
  std::string text;
  std::size_t level = 1;
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    inside = inside && line != "<!-- end -->";
    if (inside && line.starts_with(opening)) {
      break;
    }
    if (inside) {
      continue;
    }
    text += line + "\n";
    level = line.starts_with('#') ? line.find(' ') : level;
    if (line.starts_with(opening)) {
      inside = true;
      const std::string name = line.substr(opening.size(), line.rfind(' ') - opening.size());
      const auto kind = std::ranges::find(kinds, name, &Kind::name);
      if (kind == kinds.end()) {
        throw Error(page.string() + " asks for the parameters of \"" + name + "\", and there is no such kind.");
      }
      described.insert(name);
      text += tables_of(*kind, level);
    }
  }
  if (inside) {
    throw Error(page.string() + " has a table of parameters that no line <!-- end --> closes.");
  }
  return text;
}

} // namespace

void write_reference(bool only_check) {
  std::map<fs::path, std::string> files{
      {"docs/schemas/scene.schema.json", authoring::schema_text(document::scene_grammar())},
      {"docs/schemas/preset.schema.json", authoring::schema_text(preset_grammar())}};
  std::set<std::string> described;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator("docs")) {
    if (const fs::path& page = entry.path(); page.extension() == ".md") {
      files[page] = with_tables(page, described);
    }
  }
  for (const auto& [path, text] : files) {
    if (!only_check) {
      write_file(path, text);
    } else if (read_file(path) != text) {
      throw Error(path.string() + " is out of date. Run: build/bin/kakera-generate reference");
    }
  }
  Words missing;
  for (const Kind& kind : document::scene_grammar().kinds) {
    if (!described.contains(std::string(kind.name))) {
      missing.emplace_back(kind.name);
    }
  }
  if (!missing.empty()) {
    throw Error("The other tables are current, but no page in docs has the line <!-- parameters of KIND --> for " +
                listed(missing, "or") + ".");
  }
}

} // namespace kakera
