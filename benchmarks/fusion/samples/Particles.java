// Particles attract each other and bounce off a floor.
public class Particles {
    static class Particle {
        double x, y, vx, vy, mass;

        void attract(Particle other, double dt) {
            double dx = other.x - x;
            double dy = other.y - y;
            double squared = dx * dx + dy * dy + 0.05;
            double pull = other.mass * dt / (squared * Math.sqrt(squared));
            vx += dx * pull;
            vy += dy * pull;
        }

        void move(double dt) {
            vy -= 9.81 * dt;
            x += vx * dt;
            y += vy * dt;
            if (y < 0) {
                y = -y;
                vy *= -0.9;
            }
        }
    }

    public static void main(String[] args) {
        Particle[] cloud = new Particle[40];
        for (int i = 0; i < cloud.length; i++) {
            cloud[i] = new Particle();
            cloud[i].x = i % 7;
            cloud[i].y = 1 + i / 7;
            cloud[i].mass = 0.5 + i % 3;
        }
        final int steps = 2600;
        for (int step = 0; step < steps; step++) {
            for (Particle p : cloud) {
                for (Particle q : cloud) {
                    if (p != q) p.attract(q, 0.002);
                }
            }
            for (Particle p : cloud) p.move(0.002);
        }
        double energy = 0;
        for (Particle p : cloud) energy += 0.5 * p.mass * (p.vx * p.vx + p.vy * p.vy);
        System.out.println(Math.round(energy * 1000));
    }
}
