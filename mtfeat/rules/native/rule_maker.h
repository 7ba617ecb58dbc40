// Builds the Rule and Side objects of rules/rule.py, which features are given. Building them in Python would take
// most of a feature's time, so this allocates them and fills their slots directly.
#pragma once

#include "common/binding.h"
#include "common/table.h"

namespace mtfeat {

class RuleMaker {
 public:
  // `types` has the classes Rule, Side and Gap, and the lists are indexed by the table's ids.
  // `words` is empty unless each token is a whole word.
  RuleMaker(const RuleList& rules, nb::tuple types, nb::object spelling, nb::list tokens, nb::list words,
            nb::list labels, nb::list features)
      : rules_(rules), rule_type_(types[0]), side_type_(types[1]), spelling_(spelling), tokens_(tokens),
        words_(words), features_(features) {
    const nb::object gap_type = types[2];
    for (size_t side = 0; side < rules.sides.size(); ++side) {
      std::vector<nb::object>& nonterminals = nonterminals_.emplace_back();
      std::vector<Symbol> symbols;  // with the nonterminals numbered as in a target
      for (Symbol symbol : rules.source(side)) {
        if (symbol >= 0) {
          symbols.push_back(symbol);
          continue;
        }
        symbols.push_back(nonterminal_symbol(uint32_t(nonterminals.size())));
        nonterminals.push_back(gap_type(nonterminals.size() + 1, labels[nonterminal_number(symbol)]));
      }
      sources.append(make_side({symbols.data(), symbols.size()}, nonterminals));
    }
  }

  // `origin` is the Python RuleObjects, through which the rule finds its alignment and scores when they are
  // asked for.
  nb::object rule(size_t index, nb::handle origin) const {
    const uint32_t side = rules_.side_of.at(index);
    const nb::object made = blank(rule_type_);
    set(made, source_slot_, PyList_GET_ITEM(sources.ptr(), side));
    set(made, target_slot_, make_side(rules_.table.target(rules_[index]), nonterminals_[side]));
    set(made, origin_slot_, origin);
    set(made, index_slot_, nb::int_(index));
    return made;
  }

  nb::list alignment(size_t index) const {
    nb::list points;
    for (AlignmentPoint point : rules_.table.alignment(rules_[index])) points.append(nb::make_tuple(point.source, point.target));
    return points;
  }

  nb::dict scores(size_t index) const {
    nb::dict named;
    const double* value = rules_.table.values(rules_[index]);
    for (uint32_t name : rules_.table.names(rules_[index])) named[features_[name]] = nb::float_(*value++);
    return named;
  }

  nb::list sources;  // a Side for each distinct source side

 private:
  // Allocates an instance without calling its __init__.
  static nb::object blank(nb::handle type) {
    PyObject* made = PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type.ptr()), 0);
    if (!made) throw nb::python_error();
    return nb::steal(made);
  }

  // Sets an attribute through its slot's descriptor, which is quick and works on a frozen dataclass.
  static void set(nb::handle object, nb::handle slot, nb::handle value) {
    if (Py_TYPE(slot.ptr())->tp_descr_set(slot.ptr(), object.ptr(), value.ptr())) throw nb::python_error();
  }

  nb::object make_side(Slice<Symbol> symbols, const std::vector<nb::object>& nonterminals) const {
    const bool has_words = words_.size();
    const nb::object side = blank(side_type_);
    const nb::object all = nb::steal(PyTuple_New(symbols.size));
    const nb::object words = nb::steal(PyTuple_New(has_words ? symbols.size - nonterminals.size() : 0));
    size_t symbol_count = 0;
    size_t word_count = 0;
    for (Symbol symbol : symbols) {
      PyObject* item = symbol < 0 ? nonterminals[nonterminal_number(symbol)].ptr() : PyList_GET_ITEM(tokens_.ptr(), symbol);
      PyTuple_SET_ITEM(all.ptr(), symbol_count++, Py_NewRef(item));
      if (symbol >= 0 && has_words)
        PyTuple_SET_ITEM(words.ptr(), word_count++, Py_NewRef(PyList_GET_ITEM(words_.ptr(), symbol)));
    }
    set(side, symbols_slot_, all);
    set(side, spelling_slot_, spelling_);
    if (has_words) set(side, words_slot_, words);
    return side;
  }

  const RuleList& rules_;
  nb::object rule_type_;
  nb::object side_type_;
  nb::object spelling_;
  nb::list tokens_;
  nb::list words_;
  nb::list features_;
  std::vector<std::vector<nb::object>> nonterminals_;  // by side
  nb::object source_slot_ = rule_type_.attr("source");
  nb::object target_slot_ = rule_type_.attr("target");
  nb::object origin_slot_ = rule_type_.attr("_origin");
  nb::object index_slot_ = rule_type_.attr("_index");
  nb::object symbols_slot_ = side_type_.attr("symbols");
  nb::object spelling_slot_ = side_type_.attr("spelling");
  nb::object words_slot_ = side_type_.attr("_words");
};

}  // namespace mtfeat
