// What scoring derives from a page. Each is made when first needed, is dropped when the page
// changes, and is neither saved nor counted.
#pragma once

#include "atlas/memory/atlas.hpp"

namespace atlas {

/// Which copy of a page's charts to read. A transposed one makes one product of them all, which
/// skips zero pixels.
enum class Frames : uint8_t {
  own,         ///< None. For a page that is about to change.
  transposed,  ///< In floats.
  rounded,     ///< In 16 bits, unless the page's distances are too fine for that.
  apart,  ///< As `rounded`, bit for bit, but floats are kept by each chart and outlast the page.
  unrounded,  ///< In floats, but without making a second copy beside that in 16 bits.
};

/// Whether 16 bits are enough for the page's charts and landmarks.
bool bearsRounding(const ChartPage& page);

/// The products of rows with the frames of a page's charts, side by side.
Matrix frameProducts(const ChartPage& page, ConstView rows, Frames frames);

/// One chart of `kSketchWidth` − 1 directions over all the page's classes.
const Chart& sketchOf(const ChartPage& page);
/// A sketch's mean and directions fill one cache line of products.
constexpr size_t kSketchWidth = 16;

/// The pages whose evidence matters most for the examples of `page`: itself, the world that looks
/// most alike, and the newest page of each label that those lack.
Rows pagesBearingOn(std::span<const ChartPage> pages, size_t page);

}  // namespace atlas
