// GLM: matrices, quaternions, noise, ray casting and packing. It keeps to
// operations that IEEE 754 rounds exactly, as sin and cos differ between libcs.

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/glm.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/noise.hpp>
#include <glm/gtc/packing.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/intersect.hpp>
#include <glm/gtx/matrix_decompose.hpp>

#include "driver.h"

constexpr int Rounds = 15000;

template <typename T> static void mixValue(const T &Value) {
  mixBytes(&Value, sizeof Value);
}

/// Returns a point in the cube from -1 to 1, off the axes.
template <typename T> static glm::vec<3, T> randomPoint() {
  glm::vec<3, T> Point;
  for (int I = 0; I < 3; ++I)
    Point[I] = (T(randomBelow(2000)) - T(999.5)) / 1000;
  return Point;
}

template <typename T> static void transformAndRecover() {
  using Vec3 = glm::vec<3, T>;
  using Vec4 = glm::vec<4, T>;
  using Mat4 = glm::mat<4, 4, T>;

  glm::qua<T> Turn = glm::normalize(glm::qua<T>(1, randomPoint<T>()));
  Mat4 Model = glm::translate(Mat4(1), randomPoint<T>()) * glm::mat4_cast(Turn);
  Model = glm::scale(Model, randomPoint<T>() + T(2));
  Mat4 View = glm::lookAt(randomPoint<T>() + T(8), Vec3(0), Vec3(0, 1, 0));
  Mat4 Lens = glm::frustum<T>(-1, 1, -1, 1, 1, 100);

  Vec4 Screen(0, 0, 640, 480);
  Vec3 Pixel = glm::project(randomPoint<T>(), View * Model, Lens, Screen);
  mixValue(glm::unProject(Pixel, View * Model, Lens, Screen));
  mixValue(glm::determinant(glm::inverseTranspose(Model)));

  Vec3 Scale, Move, Skew;
  Vec4 Perspective;
  require(glm::decompose(Model, Scale, Turn, Move, Skew, Perspective),
          "decomposing");
  mixValue(Turn * Scale + Move);
}

template <typename T> static void castRay() {
  glm::vec<3, T> Origin(0, 0, -3), Hit, Normal;
  glm::vec<3, T> Ray = glm::normalize(randomPoint<T>() - Origin);
  if (!glm::intersectRaySphere(Origin, Ray, randomPoint<T>(), T(1), Hit,
                               Normal))
    return;
  mixValue(glm::reflect(Ray, Normal) + glm::refract(Ray, Normal, T(0.75)));
  mixValue(glm::perlin(Hit) + glm::simplex(glm::vec<4, T>(Hit, Normal.x)));

  glm::vec4 Colour(glm::smoothstep(T(-1), T(1), Normal), 1);
  mix(glm::packUnorm4x8(Colour));
  mixValue(glm::unpackHalf4x16(glm::packHalf4x16(Colour)));
}

int main() {
  for (int Round = 0; Round < Rounds; ++Round) {
    transformAndRecover<float>();
    transformAndRecover<double>();
    castRay<float>();
    castRay<double>();
  }
  printChecksum();
  return 0;
}
