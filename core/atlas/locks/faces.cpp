#include "atlas/locks/faces.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "atlas/math/random.hpp"

namespace atlas::locks {
namespace {

enum class Id : uint8_t {
  background,
  skin,
  nose,
  rightEye,
  leftEye,
  rightBrow,
  leftBrow,
  rightEar,
  leftEar,
  innerMouth,
  upperLip,
  lowerLip,
  neck,
  hair,
  clothing = 15,
};

struct Rgb {
  double r, g, b;

  Rgb operator*(double factor) const { return {r * factor, g * factor, b * factor}; }
  Rgb towards(const Rgb& other, double share) const {
    return {std::lerp(r, other.r, share), std::lerp(g, other.g, share),
            std::lerp(b, other.b, share)};
  }
};

struct Paint {
  Id id;
  Rgb colour;
};

/// Below 1 inside.
double oval(double x, double y, double width, double height) {
  return x * x / (width * width) + y * y / (height * height);
}

class Dice {
 public:
  explicit Dice(uint64_t seed) : random_(seed, 9), plain_(seed == 0) {}

  double operator()(double low, double high) {
    return plain_ ? (low + high) / 2 : random_.uniform(low, high);
  }
  Rgb anyColour() {
    return {random_.uniform(0.08, 0.92), random_.uniform(0.08, 0.92), random_.uniform(0.08, 0.92)};
  }
  /// From anywhere along a ramp.
  Rgb along(std::initializer_list<Rgb> ramp) {
    const double at = (*this)(0, static_cast<double>(ramp.size() - 1));
    const Rgb* stop = ramp.begin() + static_cast<size_t>(at);
    return stop[0].towards(stop[1], at - std::floor(at));
  }
  Random& random() { return random_; }

 private:
  Random random_;
  bool plain_;
};

/// A wash between two colours, with stripes and discs on it.
class Wall {
 public:
  explicit Wall(Dice& dice)
      : one_(dice.anyColour()),
        other_(dice.anyColour()),
        slant_(dice(0, 3.14)),
        stripes_(dice(4, 40)),
        contrast_(std::max(0.0, dice(-0.15, 0.2))) {
    Random& random = dice.random();
    for (size_t left = random.below(7); left > 0; --left) {
      discs_.push_back({random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5),
                        random.uniform(0.05, 0.2), dice.anyColour()});
    }
  }

  Rgb at(double x, double y) const {
    const double along = x * std::cos(slant_) + y * std::sin(slant_);
    Rgb colour = one_.towards(other_, std::clamp(0.5 + along, 0.0, 1.0)) *
                 (1 + contrast_ * std::sin(stripes_ * along));
    for (const Spot& disc : discs_) {
      if (oval(x - disc.x, y - disc.y, disc.radius, disc.radius) < 1)
        colour = colour.towards(disc.colour, 0.5);
    }
    return colour;
  }

 private:
  struct Spot {
    double x, y, radius;
    Rgb colour;
  };
  Rgb one_, other_;
  double slant_, stripes_, contrast_;
  std::vector<Spot> discs_;
};

/// In its own frame the face is 2 high, with its centre at the origin and y pointing down.
class Head {
 public:
  explicit Head(Dice& dice) : dice_(dice) {}

  /// The picture spans −½ to ½.
  std::optional<Paint> at(double across, double down) const {
    const double x = (std::cos(roll_) * (across - x_) + std::sin(roll_) * (down - y_)) / size_;
    const double y = (std::cos(roll_) * (down - y_) - std::sin(roll_) * (across - x_)) / size_;
    std::optional<Paint> paint = layers(x, y);
    if (paint) paint->colour = paint->colour * (1 + light_ * x - 0.04 * y);
    return paint;
  }

 private:
  std::optional<Paint> layers(double x, double y) const {
    const double chin = 1 - jaw_ * std::pow(std::max(y, 0.0), 2);
    const double face = std::abs(y) < 1 ? oval(x, y, width_ * chin, 1) : 2;
    const Paint hair{Id::hair, hair_ * (1 + 0.1 * std::sin(31 * x + 4 * std::sin(3 * y)))};
    if (face < 1) {
      if (y < fringe_ + 0.45 * x * x + parting_ * x) return hair;
      // Features move with the turn of the head, and the nose moves most.
      const double u = x - yaw_ * (1 - x * x);
      if (const auto part = eyes(u, y - pitch_)) return part;
      if (const auto part = nose(u - 0.3 * yaw_, y - pitch_)) return part;
      if (const auto part = mouth(u, y - pitch_)) return part;
      return Paint{Id::skin, skin_ * (1 - 0.12 * face)};
    }
    if (oval(std::abs(x + 0.3 * yaw_) - width_, y - 0.05, 0.12, 0.2) < 1) {
      return Paint{x < 0 ? Id::leftEar : Id::rightEar, skin_ * 0.88};
    }
    if (y > 0 && y < 1.5 && std::abs(x) < 0.36 && oval(x, y - 0.9, 0.42, 0.45) < 1)
      return Paint{Id::neck, skin_ * 0.66};
    if (y > 1.1 && oval(x, std::min(y - 2, 0.0), 1.4, 0.88) < 1) return Paint{Id::clothing, shirt_};
    const double crown =
        oval(x + 0.3 * yaw_, std::min(y + 0.15, 0.0), width_ + volume_, 0.9 + volume_);
    if (crown < 1 && y < length_ - 0.3 * x * x) return hair;
    return std::nullopt;
  }

  std::optional<Paint> eyes(double x, double y) const {
    const double u = std::abs(x) - width_ * spacing_;
    if (oval(u, y + brow_ - 1.2 * u * u, 0.21, browWeight_) < 1) {
      return Paint{x < 0 ? Id::leftBrow : Id::rightBrow, hair_.towards({0.1, 0.07, 0.05}, 0.6)};
    }
    if (oval(u, y + 0.08, 0.18, eye_) >= 1) return std::nullopt;
    const bool iris = oval(u - (x < 0 ? -gaze_ : gaze_), y + 0.08, 0.095, 0.12) < 1;
    return Paint{x < 0 ? Id::leftEye : Id::rightEye, iris ? iris_ : Rgb{0.95, 0.95, 0.93}};
  }

  std::optional<Paint> nose(double x, double y) const {
    const double down = (y + 0.05) / noseLength_;
    if (down < 0 || down > 1 || std::abs(x) > noseWidth_ * (0.35 + 0.65 * down))
      return std::nullopt;
    return Paint{Id::nose, skin_ * (down > 0.8 ? 0.66 : 0.86 - 0.5 * x)};
  }

  std::optional<Paint> mouth(double x, double y) const {
    const double v = y - 0.58 + smile_ * x * x;
    if (oval(x, v, mouthWidth_, lips_ + open_) >= 1) return std::nullopt;
    if (open_ > 0.01 && oval(x, v, 0.8 * mouthWidth_, open_) < 1)
      return Paint{Id::innerMouth, {0.2, 0.05, 0.07}};
    const Rgb red = skin_.towards({0.75, 0.12, 0.2}, 0.55);
    return v < 0 ? Paint{Id::upperLip, red * 0.8} : Paint{Id::lowerLip, red};
  }

  Dice& dice_;
  double x_ = dice_(-0.13, 0.13);
  double y_ = dice_(-0.08, 0.12);
  double size_ = dice_(0.25, 0.37);
  double roll_ = dice_(-0.35, 0.35);
  double yaw_ = dice_(-0.16, 0.16);
  double pitch_ = dice_(-0.06, 0.06);
  double light_ = dice_(-0.15, 0.15);
  double width_ = dice_(0.7, 0.9);
  double jaw_ = dice_(0, 0.25);
  double volume_ = dice_(0.1, 0.3);
  double length_ = dice_(0, 1);
  double fringe_ = dice_(-0.78, -0.56);
  double parting_ = dice_(-0.2, 0.2);
  double spacing_ = dice_(0.42, 0.5);
  double eye_ = dice_(0.08, 0.115);
  double gaze_ = dice_(-0.05, 0.05);
  double brow_ = dice_(0.29, 0.36);
  double browWeight_ = dice_(0.045, 0.075);
  double noseLength_ = dice_(0.33, 0.42);
  double noseWidth_ = dice_(0.13, 0.19);
  double mouthWidth_ = dice_(0.26, 0.38);
  double lips_ = dice_(0.08, 0.115);
  double open_ = std::max(0.0, dice_(-0.03, 0.1));
  double smile_ = dice_(0.1, 1.2);
  Rgb skin_ =
      dice_.along({{0.98, 0.84, 0.75}, {0.9, 0.7, 0.54}, {0.7, 0.49, 0.34}, {0.45, 0.3, 0.21}});
  Rgb hair_ = dice_.along({{0.42, 0.41, 0.42},
                           {0.08, 0.07, 0.08},
                           {0.2, 0.13, 0.09},
                           {0.34, 0.21, 0.12},
                           {0.5, 0.22, 0.1},
                           {0.68, 0.53, 0.24}});
  Rgb iris_ = dice_.along({{0.2, 0.35, 0.55}, {0.2, 0.13, 0.08}, {0.2, 0.33, 0.2}});
  Rgb shirt_ = dice_.anyColour();
};

}  // namespace

Face generateFace(uint64_t seed) {
  Dice dice(seed);
  const Head head(dice);
  const Wall wall(dice);
  Face face{{}, {{}, kFaceSide, kFaceSide}};
  const auto place = [](size_t i) { return (static_cast<double>(i) + 0.5) / kFaceSide - 0.5; };
  for (size_t at = 0; at < kFaceSide * kFaceSide; ++at) {
    const double x = place(at % kFaceSide);
    const double y = place(at / kFaceSide);
    const std::optional<Paint> person = head.at(x, y);
    const auto [id, colour] = person ? *person : Paint{Id::background, wall.at(x, y)};
    face.segmentation.ids.push_back(static_cast<uint16_t>(id));
    const double grain = dice.random().uniform(-0.02, 0.02);
    for (const double level : {colour.r, colour.g, colour.b}) {
      face.rgba.push_back(static_cast<uint8_t>(255 * std::clamp(level + grain, 0.0, 1.0)));
    }
    face.rgba.push_back(255);
  }
  return face;
}

}  // namespace atlas::locks
