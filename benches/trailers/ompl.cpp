// The peer: OMPL's control RRT from the start, to within 50 cm and 5 degrees of the goal.
// Reads one case from standard input, as bench.js writes it, and prints one JSON object.
#include <ompl/base/goals/GoalSampleableRegion.h>
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/base/spaces/SO2StateSpace.h>
#include <ompl/control/SimpleSetup.h>
#include <ompl/control/planners/rrt/RRT.h>
#include <ompl/control/spaces/RealVectorControlSpace.h>

#include <chrono>
#include <cstdio>
#include <iostream>

#include "../ompl/obstacles.h"

namespace ob = ompl::base;
namespace oc = ompl::control;

const double STEP = 0.2, SECONDS = 5, ANGLE_WEIGHT = 4, NEAR = 0.5, ALIGNED = 5 * M_PI / 180;
const int LEAST_STEPS = 2, MOST_STEPS = 25;

struct Unit {
  double length, width, wheelbase, rearOverhang;
  Body body() const { return {length - rearOverhang, rearOverhang, width / 2}; }
};

struct Stance {
  double x, y, yaw, trailerYaw;
};

Stance read(const ob::State *state) {
  const auto *parts = state->as<ob::CompoundState>();
  const double *place = parts->as<ob::RealVectorStateSpace::StateType>(0)->values;
  const auto angle = [&](int index) { return parts->as<ob::SO2StateSpace::StateType>(index)->value; };
  return {place[0], place[1], angle(1), angle(2)};
}

void write(const Stance &stance, ob::State *state) {
  auto *parts = state->as<ob::CompoundState>();
  double *place = parts->as<ob::RealVectorStateSpace::StateType>(0)->values;
  const auto wrapped = [](double angle) { return angle - 2 * M_PI * std::floor(angle / (2 * M_PI) + 0.5); };
  place[0] = stance.x;
  place[1] = stance.y;
  parts->as<ob::SO2StateSpace::StateType>(1)->value = wrapped(stance.yaw);
  parts->as<ob::SO2StateSpace::StateType>(2)->value = wrapped(stance.trailerYaw);
}

double between(double a, double b) { return std::abs(std::remainder(a - b, 2 * M_PI)); }

struct Goal : ob::GoalSampleableRegion {
  Stance goal;
  Goal(const ob::SpaceInformationPtr &information, Stance goal) : GoalSampleableRegion(information), goal(goal) {
    setThreshold(1);
  }
  double distanceGoal(const ob::State *state) const override {
    const Stance it = read(state);
    return std::max({std::hypot(it.x - goal.x, it.y - goal.y) / NEAR, between(it.yaw, goal.yaw) / ALIGNED,
                     between(it.trailerYaw, goal.trailerYaw) / ALIGNED});
  }
  void sampleGoal(ob::State *state) const override { write(goal, state); }
  unsigned maxSampleCount() const override { return 1; }
};

int main(int, char **arguments) {
  ompl::msg::noOutputHandler();
  ompl::RNG::setSeed(std::stoi(arguments[1]));
  Unit car, trailer;
  Stance from, to;
  double lock, hitch, maxAngle;
  for (Unit *it : {&car, &trailer}) std::cin >> it->length >> it->width >> it->wheelbase >> it->rearOverhang;
  std::cin >> lock >> hitch >> maxAngle;
  for (Stance *it : {&from, &to}) std::cin >> it->x >> it->y >> it->yaw >> it->trailerYaw;
  const std::vector<Obstacle> obstacles = readObstacles({0, 0});

  ob::RealVectorBounds bounds(2);
  bounds.low = {from.x, from.y};
  bounds.high = bounds.low;
  for (const Obstacle &it : obstacles) {
    bounds.low = {std::min(bounds.low[0], it.low.x), std::min(bounds.low[1], it.low.y)};
    bounds.high = {std::max(bounds.high[0], it.high.x), std::max(bounds.high[1], it.high.y)};
  }
  const auto plane = std::make_shared<ob::RealVectorStateSpace>(2);
  plane->setBounds(bounds);
  const auto space = std::make_shared<ob::CompoundStateSpace>();
  space->addSubspace(plane, 1);
  for (int unit = 0; unit < 2; unit++) space->addSubspace(std::make_shared<ob::SO2StateSpace>(), ANGLE_WEIGHT);

  // A control is the gear, by its sign, and the share of the sharpest curvature.
  const auto controls = std::make_shared<oc::RealVectorControlSpace>(space, 2);
  bounds.setLow(-1);
  bounds.setHigh(1);
  controls->setBounds(bounds);
  const auto valuesOf = [](const oc::Control *it) { return it->as<oc::RealVectorControlSpace::ControlType>()->values; };
  const double sharpest = std::tan(lock) / car.wheelbase;

  oc::SimpleSetup setup(controls);
  const auto information = setup.getSpaceInformation();
  setup.setStatePropagator([&](const ob::State *state, const oc::Control *control, double metres, ob::State *next) {
    const Stance it = read(state);
    const double step = std::copysign(metres, valuesOf(control)[0]), k = sharpest * valuesOf(control)[1];
    const auto swing = [&](double angle) { return (std::sin(angle) - hitch * k * std::cos(angle)) / trailer.wheelbase; };
    const double angle = it.yaw - it.trailerYaw, middle = it.yaw + step * k / 2;
    write({it.x + step * std::cos(middle), it.y + step * std::sin(middle), it.yaw + step * k,
           it.trailerYaw + step * swing(angle + step * (k - swing(angle)) / 2)},
          next);
  });
  setup.setStateValidityChecker([&](const ob::State *state) {
    const Stance it = read(state);
    if (between(it.yaw, it.trailerYaw) > maxAngle || !isClear(obstacles, car.body(), {it.x, it.y}, it.yaw)) return false;
    const Point axle{it.x - hitch * std::cos(it.yaw) - trailer.wheelbase * std::cos(it.trailerYaw),
                     it.y - hitch * std::sin(it.yaw) - trailer.wheelbase * std::sin(it.trailerYaw)};
    return isClear(obstacles, trailer.body(), axle, it.trailerYaw);
  });
  information->setPropagationStepSize(STEP);
  information->setMinMaxControlDuration(LEAST_STEPS, MOST_STEPS);
  ob::ScopedState<> start(space);
  write(from, start.get());
  setup.setStartState(start);
  setup.setGoal(std::make_shared<Goal>(information, to));
  setup.setPlanner(std::make_shared<oc::RRT>(information));
  setup.setup();

  const auto began = std::chrono::steady_clock::now();
  const bool found = setup.solve(ob::timedPlannerTerminationCondition(SECONDS)) == ob::PlannerStatus::EXACT_SOLUTION;
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - began;

  double length = 0, gear = 0;
  int gearChanges = 0;
  for (size_t i = 0; found && i < setup.getSolutionPath().getControlCount(); i++) {
    const double next = valuesOf(setup.getSolutionPath().getControl(i))[0];
    length += setup.getSolutionPath().getControlDuration(i);
    gearChanges += next * gear < 0;
    gear = next;
  }
  std::printf("{\"found\": %s, \"ms\": %f, \"length\": %f, \"gearChanges\": %d}\n", found ? "true" : "false",
              taken.count(), length, gearChanges);
}
