import java.util.stream.IntStream;

/** The scripted player whose games the official data records. Some of its orders are illegal. */
final class Drummer {
    private int[] locations;
    private int step;

    static Player player() {
        Drummer drummer = new Drummer();
        return new Player((list, speed) -> drummer.locations = list, drummer::orders, () -> {});
    }

    private int[] orders(int[] bases, int[] troops) {
        int count = bases.length / 2;
        IntStream.Builder orders = IntStream.builder();
        if (step % 97 == 0) {
            orders.add(step % count).add(step / 97 % count).add(count).add(0);
        }
        for (int base = 0; base < count; base++) {
            if (bases[2 * base] != 0 || bases[2 * base + 1] < 10 + 140 * (base % 8)) {
                continue;
            }
            int target = nearestRival(base, bases);
            if (target >= 0) {
                orders.add(base).add(target);
            }
            if ((step + base) % 3 == 0) {
                orders.add(base).add((base + step) % count);
            }
        }
        step++;
        return orders.build().limit(2L * count).toArray();
    }

    private int nearestRival(int from, int[] bases) {
        int nearest = -1;
        int least = Integer.MAX_VALUE;
        for (int to = 0; to < bases.length / 2; to++) {
            int dx = locations[2 * to] - locations[2 * from];
            int dy = locations[2 * to + 1] - locations[2 * from + 1];
            if (bases[2 * to] != 0 && dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                nearest = to;
            }
        }
        return nearest;
    }
}
