// The header of NumPy's format, versions 1 to 3: a Python dictionary with three keys.
#include <algorithm>
#include <charconv>

#include "atlas/error.hpp"
#include "atlas/limits.hpp"
#include "atlas/readers/array.hpp"

namespace atlas {
namespace {

constexpr size_t kMostNpyHeaderBytes = 1U << 16U;

[[noreturn]] void failInNpyHeader() { fail("its NPY header is damaged"); }

void skipAny(std::string_view& text, std::string_view letters) {
  text.remove_prefix(std::min(text.find_first_not_of(letters), text.size()));
}

/// The dictionary from the key's value on.
std::string_view valueOf(std::string_view dictionary, std::string_view key) {
  const size_t at = dictionary.find(key);
  if (at == std::string_view::npos) failInNpyHeader();
  dictionary.remove_prefix(at + key.size());
  skipAny(dictionary, "'\": ");
  return dictionary;
}

uint64_t takeWholeNumber(std::string_view& text) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) failInNpyHeader();
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return value;
}

void readItemType(std::string_view text, ArrayHeader& header) {
  if (text.starts_with('[')) fail("holds records with named fields: save a plain array of numbers");
  header.bigEndian = text.starts_with('>');
  skipAny(text, "<>|=");
  if (text.empty()) failInNpyHeader();
  const char letter = text.front();
  if (letter == 'O') fail("holds Python objects: save it with astype(float), or astype(str)");
  text.remove_prefix(1);
  const uint64_t size = takeWholeNumber(text);
  const bool wide = size == 2 || size == 4 || size == 8;
  const bool known = letter == 'S' || letter == 'U'
                         ? size > 0 && size <= kMostLabelBytes
                         : (letter == 'f' && wide) || (letter == 'b' && size == 1) ||
                               ((letter == 'i' || letter == 'u') && (wide || size == 1));
  if (!known) fail("holds a type that cannot be read: save it with astype(\"float32\")");
  header.type = static_cast<ArrayHeader::Type>(letter == 'b' ? 'u' : letter);
  header.itemSize = letter == 'U' ? 4 * size : size;
}

std::vector<uint64_t> readShape(std::string_view text) {
  if (!text.starts_with('(')) failInNpyHeader();
  std::vector<uint64_t> shape;
  // Python 2 wrote an L after a long number.
  for (skipAny(text, "( "); !text.starts_with(')'); skipAny(text, "L, ")) {
    if (shape.size() == 64) failInNpyHeader();
    shape.push_back(takeWholeNumber(text));
  }
  return shape;
}

}  // namespace

ArrayHeader readNpyHeader(Input& input) {
  const std::string start(input.take(8));
  if (start.size() < 8 || !start.starts_with("\x93NUMPY")) failInNpyHeader();
  if (start[6] < 1 || start[6] > 3) fail("has an NPY version other than 1, 2 and 3");
  size_t length = 0;
  size_t shift = 0;
  for (const char byte : input.take(start[6] == 1 ? 2 : 4)) {
    length |= size_t{static_cast<uint8_t>(byte)} << shift;
    shift += 8;
  }
  if (length > kMostNpyHeaderBytes) failInNpyHeader();
  const std::string_view dictionary = input.take(length);
  if (dictionary.size() < length) fail("is cut short in its header");

  ArrayHeader header;
  readItemType(valueOf(dictionary, "descr"), header);
  header.shape = readShape(valueOf(dictionary, "shape"));
  const std::string_view order = valueOf(dictionary, "fortran_order");
  if (!order.starts_with("True") && !order.starts_with("False")) failInNpyHeader();
  header.byColumns = order.starts_with("True") && header.shape.size() > 1;
  return header;
}

}  // namespace atlas
