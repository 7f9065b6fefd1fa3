// What scoring derives from a page. Each is made when first needed, is dropped when the page
// changes, and is neither saved nor counted.
#pragma once

#include "atlas/memory/page.hpp"

namespace atlas {

/// The products of rows with the frames of a page's charts, side by side. With `cached` it keeps
/// the frames transposed, for one product that skips zero pixels. That does not pay for a page
/// which is about to change.
Matrix frameProducts(const Page& page, ConstView rows, bool cached);

/// One chart of `kSketchWidth` − 1 directions over all the page's classes.
const Chart& sketchOf(const Page& page);
/// A sketch's mean and directions fill one cache line of products.
constexpr size_t kSketchWidth = 16;

/// The pages whose evidence matters most for the examples of `page`: itself, the world that looks
/// most alike, and the newest page of each label that those lack.
Rows pagesBearingOn(std::span<const Page> pages, size_t page);

}  // namespace atlas
