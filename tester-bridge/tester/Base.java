/** A base: a fixed place and growth rate, and a garrison that changes. */
final class Base {
    private static final int CAP = 1000;

    final int x;
    final int y;
    final int growth;
    int owner;
    int units;

    Base(int x, int y, int owner, int units, int growth) {
        this.x = x;
        this.y = y;
        this.owner = owner;
        this.units = units;
        this.growth = growth;
    }

    int squaredDistance(Base other) {
        return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y);
    }

    void grow() {
        if (units > 0) {
            units = Math.min(CAP, units + growth + units / 100);
        }
    }

    /** Lands {@code troop} here; {@code powers} is indexed by player. */
    void receive(Troop troop, double[] powers) {
        if (troop.owner == owner) {
            units = Math.min(CAP, units + troop.units);
            return;
        }
        double attack = troop.units * powers[troop.owner];
        double defence = units * powers[owner];
        if (defence >= attack) {
            units = Math.max(0, units - (int) Math.ceil(attack / powers[owner]));
        } else {
            owner = troop.owner;
            units = Math.max(0, troop.units - (int) Math.ceil(defence / powers[owner]));
        }
    }
}
