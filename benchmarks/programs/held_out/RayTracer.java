// Renders spheres over a chequered floor, with immutable vectors and a small hierarchy of shapes.
import java.util.ArrayList;
import java.util.List;

public class RayTracer {
  static final int ROUNDS = 13;
  static final int SIDE = 120;
  static final Vector LIGHT = new Vector(-4, 9, -3);

  record Vector(double x, double y, double z) {
    Vector plus(Vector other) { return new Vector(x + other.x, y + other.y, z + other.z); }

    Vector minus(Vector other) { return new Vector(x - other.x, y - other.y, z - other.z); }

    Vector times(double factor) { return new Vector(x * factor, y * factor, z * factor); }

    double dot(Vector other) { return x * other.x + y * other.y + z * other.z; }

    Vector unit() { return times(1 / Math.sqrt(dot(this))); }
  }

  record Ray(Vector origin, Vector direction) {
    Vector at(double distance) { return origin.plus(direction.times(distance)); }
  }

  record Hit(Shape shape, double distance) {}

  abstract static class Shape {
    /** The distance along the ray, or a negative number if it misses. */
    abstract double intersect(Ray ray);

    abstract Vector normal(Vector point);

    abstract Vector colour(Vector point);

    double shine() { return 0.4; }
  }

  static class Sphere extends Shape {
    private final Vector centre;
    private final double radius;

    Sphere(Vector centre, double radius) {
      this.centre = centre;
      this.radius = radius;
    }

    @Override double intersect(Ray ray) {
      Vector offset = centre.minus(ray.origin());
      double along = offset.dot(ray.direction());
      double discriminant = radius * radius - offset.dot(offset) + along * along;
      return discriminant < 0 ? -1 : along - Math.sqrt(discriminant);
    }

    @Override Vector normal(Vector point) { return point.minus(centre).unit(); }

    @Override Vector colour(Vector point) { return new Vector(radius, 0.4, 1 - radius); }
  }

  static class Floor extends Shape {
    @Override double intersect(Ray ray) {
      return ray.direction().y() < 0 ? -ray.origin().y() / ray.direction().y() : -1;
    }

    @Override Vector normal(Vector point) { return new Vector(0, 1, 0); }

    @Override Vector colour(Vector point) {
      return (Math.round(point.x()) + Math.round(point.z())) % 2 == 0 ? new Vector(1, 1, 1) : new Vector(0.1, 0.1, 0.1);
    }

    @Override double shine() { return 0.15; }
  }

  static Hit nearest(List<Shape> scene, Ray ray) {
    Hit best = null;
    for (Shape shape : scene) {
      double distance = shape.intersect(ray);
      if (distance > 1e-6 && (best == null || distance < best.distance())) best = new Hit(shape, distance);
    }
    return best;
  }

  static Vector trace(List<Shape> scene, Ray ray, int bounces) {
    Hit hit = nearest(scene, ray);
    if (hit == null) return new Vector(0.3, 0.5, 0.8);
    Vector point = ray.at(hit.distance());
    Vector normal = hit.shape().normal(point);
    Vector toLight = LIGHT.minus(point).unit();
    double light = nearest(scene, new Ray(point, toLight)) == null ? Math.max(0.1, normal.dot(toLight)) : 0.1;
    Vector colour = hit.shape().colour(point).times(light);
    if (bounces == 0) return colour;
    Ray reflection = new Ray(point, ray.direction().minus(normal.times(2 * normal.dot(ray.direction()))));
    return colour.plus(trace(scene, reflection, bounces - 1).times(hit.shape().shine()));
  }

  public static void main(String[] args) {
    List<Shape> scene = new ArrayList<>(List.of(new Floor()));
    for (int i = 0; i < 8; i++) scene.add(new Sphere(new Vector(i % 4 * 2 - 3, 1, 3 + i / 4 * 3), 0.5 + i * 0.06));
    long checksum = 0;
    for (int frame = 0; frame < ROUNDS; frame++) {
      Vector eye = new Vector(frame * 0.1, 2, -4);
      for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        Vector direction = new Vector((double) (pixel % SIDE) / SIDE - 0.5, 0.3 - (double) (pixel / SIDE) / SIDE, 1);
        Vector colour = trace(scene, new Ray(eye, direction.unit()), 3).times(255);
        checksum = checksum * 31 + ((int) colour.x() << 16 | (int) colour.y() << 8 | (int) colour.z());
      }
    }
    System.out.println("checksum " + checksum);
  }
}
