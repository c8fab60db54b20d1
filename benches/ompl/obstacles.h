// Obstacles and a test of a body against them, for the peers that are written with OMPL.
#pragma once

#include <algorithm>
#include <cmath>
#include <iostream>
#include <vector>

struct Point {
  double x, y;
};

struct Obstacle {
  std::vector<Point> points;
  Point low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
};

// How far a rectangle reaches from the middle of its axle.
struct Body {
  double front, rear, side;
};

// No edge may enter the body. A car that starts outside an obstacle cannot get inside it otherwise.
inline bool isClear(const std::vector<Obstacle> &obstacles, Body body, Point axle, double yaw) {
  const double c = std::cos(yaw), s = std::sin(yaw);
  const double half = (body.front + body.rear) / 2, ahead = half - body.rear, side = body.side;
  const Point centre{axle.x + ahead * c, axle.y + ahead * s};
  const Point extent{half * std::abs(c) + side * std::abs(s), half * std::abs(s) + side * std::abs(c)};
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
      const bool apart = std::min(a.x, b.x) > half || std::max(a.x, b.x) < -half || std::min(a.y, b.y) > side ||
                         std::max(a.y, b.y) < -side ||
                         std::abs(a.x * b.y - a.y * b.x) > half * std::abs(b.y - a.y) + side * std::abs(b.x - a.x);
      if (!apart) return false;
      a = b;
    }
  }
  return true;
}

// From standard input: their number, each one's number of vertices, then the vertices.
inline std::vector<Obstacle> readObstacles(Point origin) {
  size_t count;
  std::cin >> count;
  std::vector<Obstacle> obstacles(count);
  for (Obstacle &obstacle : obstacles) {
    std::cin >> count;
    obstacle.points.resize(count);
  }
  for (Obstacle &obstacle : obstacles) {
    for (Point &p : obstacle.points) {
      std::cin >> p.x >> p.y;
      p = {p.x - origin.x, p.y - origin.y};
      obstacle.low = {std::min(obstacle.low.x, p.x), std::min(obstacle.low.y, p.y)};
      obstacle.high = {std::max(obstacle.high.x, p.x), std::max(obstacle.high.y, p.y)};
    }
  }
  return obstacles;
}
