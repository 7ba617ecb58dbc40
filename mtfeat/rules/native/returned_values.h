// Calls a feature's method on each rule, and gathers the dicts that it returns as arrays. In Python this loop would cost
// as much as a simple feature does.
#pragma once

#include <cmath>

#include "common/binding.h"

namespace mtfeat {

class ReturnedValues {
 public:
  // The `declared` names get the first numbers. A value must be of `number_type`, and smaller than `limit` in magnitude.
  ReturnedValues(nb::iterable declared, nb::object number_type, double limit) : number_type_(number_type), limit_(limit) {
    for (nb::handle name : declared) number_of(name);
  }

  // Adds a row for each item, which is a tuple if the method takes a rule and a match. The row's values are laid over
  // those that it has `inherited`, unless that list is empty. It stops at the first result that is `refused`.
  void gather(nb::handle method, nb::iterable items, nb::handle sentence, nb::list inherited) {
    for (nb::handle item : items) {
      const nb::object result = PyTuple_CheckExact(item.ptr()) ? method(item[0], item[1], sentence) : method(item, sentence);
      nb::object row = as_dict(result);
      if (row && inherited.size()) row = nb::object(inherited[row_count]) | row;
      if (!row || !add(row)) {
        refused = result;
        return;
      }
      ++row_count;
    }
  }

  // Returns the row, the name's number and the value of each entry.
  nb::tuple arrays() const {
    return nb::make_tuple(to_numpy<int64_t>(rows_), to_numpy<int64_t>(name_numbers_), to_numpy<double>(values_));
  }

  nb::dict names;  // their numbers
  size_t row_count = 0;
  nb::object refused = nb::none();

 private:
  // Returns a null object for a result that is neither a mapping nor None.
  nb::object as_dict(const nb::object& result) const {
    if (PyDict_CheckExact(result.ptr())) return result;
    if (result.is_none()) return nb::dict();
    return is_instance(result, mapping_type_) ? nb::handle(reinterpret_cast<PyObject*>(&PyDict_Type))(result) : nb::object();
  }

  bool add(nb::handle row) {
    for (const auto [name, value] : nb::borrow<nb::dict>(row)) {
      const double number = as_number(value);
      if (!(std::abs(number) < limit_)) return false;
      rows_.push_back(row_count);
      name_numbers_.push_back(number_of(name));
      values_.push_back(number);
    }
    return true;
  }

  // Returns nan for what is no number, or too large for a double.
  double as_number(nb::handle value) {
    if (!value.type().is(last_type_) && !is_instance(value, number_type_)) return NAN;
    last_type_ = nb::borrow(value.type());
    const double number = PyLong_Check(value.ptr()) ? PyLong_AsDouble(value.ptr()) : PyFloat_AsDouble(value.ptr());
    if (!PyErr_Occurred()) return number;
    if (!PyErr_ExceptionMatches(PyExc_OverflowError)) throw nb::python_error();
    PyErr_Clear();
    return NAN;
  }

  int64_t number_of(nb::handle name) {
    PyObject* const number = PyDict_SetDefault(names.ptr(), name.ptr(), nb::int_(names.size()).ptr());
    if (!number) throw nb::python_error();
    return PyLong_AsLongLong(number);
  }

  static bool is_instance(nb::handle object, nb::handle type) {
    const int answer = PyObject_IsInstance(object.ptr(), type.ptr());
    if (answer < 0) throw nb::python_error();
    return answer;
  }

  const nb::object number_type_;
  const double limit_;
  const nb::object mapping_type_ = nb::module_::import_("collections.abc").attr("Mapping");
  nb::object last_type_;  // of a value that was a number
  std::vector<int64_t> rows_;
  std::vector<int64_t> name_numbers_;
  std::vector<double> values_;
};

}  // namespace mtfeat
