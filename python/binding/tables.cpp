#include "tables.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "atlas/input/cell_text.hpp"
#include "atlas/input/table.hpp"

namespace atlas::python {
namespace {

namespace nb = nanobind;

Cell cellOf(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::bool_>(value)) return nb::cast<bool>(value);
  if (!nb::isinstance<nb::str>(value)) return nb::cast<double>(value);
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  return std::string_view(text, static_cast<size_t>(size));
}

/// `column` is an array of doubles, or a list of None, bool, str and float.
void addColumn(Table& table, nb::handle column) {
  if (nb::len(column) != table.rows.size()) throw nb::value_error("the columns differ in length");
  size_t row = 0;
  if (nb::isinstance<nb::list>(column)) {
    for (const nb::handle value : nb::borrow<nb::list>(column)) {
      table.rows[row++].push_back(cellOf(value));
    }
    return;
  }
  const auto numbers = nb::cast<nb::ndarray<const double, nb::ndim<1>, nb::device::cpu>>(column);
  for (; row < table.rows.size(); ++row) table.rows[row].emplace_back(numbers(row));
}

void makeTable(Table* place, std::vector<std::string> names, const nb::list& columns, size_t count,
               std::vector<std::string> ignored, std::vector<std::string> categories,
               bool addsColumns) {
  Table table{std::move(names), std::vector<std::vector<Cell>>(count), std::move(ignored),
              std::move(categories)};
  table.addsColumns = addsColumns;
  table.trustsLabels = true;  // `classes_` must lack those too, so they are gone by now.
  for (std::vector<Cell>& row : table.rows) row.reserve(columns.size());
  for (const nb::handle column : columns) addColumn(table, column);
  new (place) Table(std::move(table));
}

/// Nothing unless the dict has just these keys, and values that `cellOf` takes as they are.
std::optional<Table> tableOfDict(const nb::tuple& names, nb::handle row) {
  if (!PyDict_CheckExact(row.ptr()) || nb::len(row) != names.size()) return std::nullopt;
  Table table{.names = {}, .rows = {{}}, .addsColumns = true, .trustsLabels = true};
  table.names.reserve(names.size());
  table.rows[0].reserve(names.size());
  for (const nb::handle name : names) {
    const nb::handle value = PyDict_GetItem(row.ptr(), name.ptr());
    double number = 0;
    const bool plain = value && (value.is_none() || nb::isinstance<nb::str>(value) ||
                                 nb::isinstance<nb::float_>(value) ||
                                 (nb::isinstance<nb::int_>(value) && nb::try_cast(value, number) &&
                                  std::abs(number) < 0x1p53));
    if (!plain) return std::nullopt;
    table.names.push_back(nb::cast<std::string>(name));
    table.rows[0].push_back(cellOf(value));
  }
  return table;
}

}  // namespace

void bindTable(nanobind::module_& module) {
  nb::class_<Table>(module, "Table")
      .def("__init__", makeTable)
      .def_static("of_dict", tableOfDict, nb::arg(), nb::arg().none());
  module.def("missing_labels",
             [](const std::vector<std::string>& all, const std::vector<std::string>& known) {
               return missingLabels(all, known);
             });
  module.def("unlabelled_note", unlabelledNote);
}

}  // namespace atlas::python
