// The peer: OMPL's RRTConnect on Reeds-Shepp curves, then its shortcutting, with poses checked every 2 cm.
// Reads one TPCAP case from standard input, with blanks between the numbers, and prints one JSON object.
#include <ompl/base/spaces/ReedsSheppStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <vector>

namespace ob = ompl::base;
namespace og = ompl::geometric;
using Pose = ob::SE2StateSpace::StateType;

const double FRONT = 3.76, REAR = 0.929, SIDE = 0.971, RADIUS = 2.8 / std::tan(0.75);
const double PADDING = 8, SPACING = 0.02, SECONDS = 5;

struct Point {
  double x, y;
};

struct Obstacle {
  std::vector<Point> points;
  Point low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
};

// No edge may enter the body. A car that starts outside an obstacle cannot get inside it otherwise.
bool isClear(const std::vector<Obstacle> &obstacles, const Pose &pose) {
  const double c = std::cos(pose.getYaw()), s = std::sin(pose.getYaw());
  const double half = (FRONT + REAR) / 2, ahead = half - REAR;
  const Point centre{pose.getX() + ahead * c, pose.getY() + ahead * s};
  const Point extent{half * std::abs(c) + SIDE * std::abs(s), half * std::abs(s) + SIDE * std::abs(c)};
  const auto seen = [&](Point p) {
    return Point{(p.x - centre.x) * c + (p.y - centre.y) * s, (p.y - centre.y) * c - (p.x - centre.x) * s};
  };
  for (const Obstacle &obstacle : obstacles) {
    if (obstacle.low.x > centre.x + extent.x || obstacle.high.x < centre.x - extent.x ||
        obstacle.low.y > centre.y + extent.y || obstacle.high.y < centre.y - extent.y)
      continue;
    Point a = seen(obstacle.points.back());
    for (const Point &point : obstacle.points) {
      const Point b = seen(point);
      const bool apart = std::min(a.x, b.x) > half || std::max(a.x, b.x) < -half || std::min(a.y, b.y) > SIDE ||
                         std::max(a.y, b.y) < -SIDE ||
                         std::abs(a.x * b.y - a.y * b.x) > half * std::abs(b.y - a.y) + SIDE * std::abs(b.x - a.x);
      if (!apart) return false;
      a = b;
    }
  }
  return true;
}

int main(int, char **arguments) {
  ompl::msg::noOutputHandler();
  ompl::RNG::setSeed(std::stoi(arguments[1]));
  Point from, to;
  double fromYaw, toYaw;
  size_t count;
  std::cin >> from.x >> from.y >> fromYaw >> to.x >> to.y >> toYaw >> count;
  std::vector<Obstacle> obstacles(count);
  for (Obstacle &obstacle : obstacles) {
    std::cin >> count;
    obstacle.points.resize(count);
  }
  for (Obstacle &obstacle : obstacles) {
    for (Point &p : obstacle.points) {
      std::cin >> p.x >> p.y;
      p = {p.x - from.x, p.y - from.y};
      obstacle.low = {std::min(obstacle.low.x, p.x), std::min(obstacle.low.y, p.y)};
      obstacle.high = {std::max(obstacle.high.x, p.x), std::max(obstacle.high.y, p.y)};
    }
  }
  to = {to.x - from.x, to.y - from.y};

  const auto space = std::make_shared<ob::ReedsSheppStateSpace>(RADIUS);
  ob::RealVectorBounds bounds(2);
  bounds.low = {std::min(0.0, to.x) - PADDING, std::min(0.0, to.y) - PADDING};
  bounds.high = {std::max(0.0, to.x) + PADDING, std::max(0.0, to.y) + PADDING};
  space->setBounds(bounds);
  og::SimpleSetup setup(space);
  const auto information = setup.getSpaceInformation();
  setup.setStateValidityChecker(
      [&](const ob::State *state) { return space->satisfiesBounds(state) && isClear(obstacles, *state->as<Pose>()); });
  information->setStateValidityCheckingResolution(SPACING / space->getMaximumExtent());
  ob::ScopedState<ob::SE2StateSpace> start(space), goal(space);
  start->setXY(0, 0);
  start->setYaw(std::remainder(fromYaw, 2 * M_PI));
  goal->setXY(to.x, to.y);
  goal->setYaw(std::remainder(toYaw, 2 * M_PI));
  setup.setStartAndGoalStates(start, goal);
  setup.setPlanner(std::make_shared<og::RRTConnect>(information));
  setup.setup();

  const auto began = std::chrono::steady_clock::now();
  // The plain `solve(seconds)` would start a thread to watch the clock.
  const bool found = setup.solve(ob::timedPlannerTerminationCondition(SECONDS)) == ob::PlannerStatus::EXACT_SOLUTION;
  if (found) setup.simplifySolution();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - began;

  double length = 0, gear = 0;
  int gearChanges = 0;
  for (size_t i = 1; found && i < setup.getSolutionPath().getStateCount(); i++) {
    const auto curve = space->reedsShepp(setup.getSolutionPath().getState(i - 1), setup.getSolutionPath().getState(i));
    for (const double piece : curve.length_) {
      length += std::abs(piece) * RADIUS;
      if (std::abs(piece) < 1e-6) continue;
      gearChanges += piece * gear < 0;
      gear = piece;
    }
  }
  std::printf("{\"found\": %s, \"ms\": %f, \"length\": %f, \"gearChanges\": %d}\n", found ? "true" : "false",
              taken.count(), length, gearChanges);
}
