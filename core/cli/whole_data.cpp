#include "whole_data.hpp"

#include <nlohmann/json.hpp>

#include "atlas/files/files.hpp"
#include "kept_columns.hpp"

namespace atlas::cli {

void WholeData::add(const std::string& file, Feed& feed, const FeedOptions& options) {
  constexpr size_t kRowsPerRead = 1024;
  for (std::vector<Datum> batch; !(batch = feed.next(kRowsPerRead)).empty();) {
    const Matrix rows = inputsOf(batch);
    if (rows.cols() > inputs_.cols() && inputs_.rows() > 0) {
      // This file has brought a table new columns, in which the earlier rows have gaps.
      Matrix wider(inputs_.rows(), rows.cols());
      fill(wider, kGap);
      copy(inputs_, wider.view().colRange(0, inputs_.cols()));
      inputs_ = std::move(wider);
    }
    if (rows.rows() > 0) inputs_.append(rows);
    for (const Datum& example : batch) {
      if (example.blank()) continue;
      const bool picture = !example.file.empty();
      labels_.push_back(example.label);
      places_.push_back({picture ? example.file : file,
                         picture ? std::nullopt : std::optional(example.row),
                         about(file, [&] { return keptCells(example, options); })});
    }
  }
}

Json WholeData::placeAsJson(size_t row, const FeedOptions& options) const {
  const Place& place = places_[row];
  Json object{{"file", place.file}};
  if (place.row) object["row"] = *place.row;
  addKept(object, place.kept, options);
  return object;
}

std::string WholeData::placeAsCsv(size_t row) const {
  const Place& place = places_[row];
  return keptAsCsv(place.kept) + csvCell(place.file) + ',' +
         (place.row ? std::to_string(*place.row) : "");
}

std::string WholeData::placeInWords(size_t row, const FeedOptions& options) const {
  const Place& place = places_[row];
  return place.file + (place.row ? " row " + std::to_string(*place.row) : "") +
         keptInWords(place.kept, options);
}

}  // namespace atlas::cli
