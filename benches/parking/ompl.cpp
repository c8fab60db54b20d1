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

#include "../ompl/obstacles.h"

namespace ob = ompl::base;
namespace og = ompl::geometric;
using Pose = ob::SE2StateSpace::StateType;

const Body BODY{3.76, 0.929, 0.971};
const double RADIUS = 2.8 / std::tan(0.75);
const double PADDING = 8, SPACING = 0.02, SECONDS = 5;

int main(int, char **arguments) {
  ompl::msg::noOutputHandler();
  ompl::RNG::setSeed(std::stoi(arguments[1]));
  Point from, to;
  double fromYaw, toYaw;
  std::cin >> from.x >> from.y >> fromYaw >> to.x >> to.y >> toYaw;
  const std::vector<Obstacle> obstacles = readObstacles(from);
  to = {to.x - from.x, to.y - from.y};

  const auto space = std::make_shared<ob::ReedsSheppStateSpace>(RADIUS);
  ob::RealVectorBounds bounds(2);
  bounds.low = {std::min(0.0, to.x) - PADDING, std::min(0.0, to.y) - PADDING};
  bounds.high = {std::max(0.0, to.x) + PADDING, std::max(0.0, to.y) + PADDING};
  space->setBounds(bounds);
  og::SimpleSetup setup(space);
  const auto information = setup.getSpaceInformation();
  setup.setStateValidityChecker([&](const ob::State *state) {
    const Pose &pose = *state->as<Pose>();
    return space->satisfiesBounds(state) && isClear(obstacles, BODY, {pose.getX(), pose.getY()}, pose.getYaw());
  });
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
