/** Units in flight. The <i>flight</i> is the number of steps from sending to landing. */
final class Troop {
    final int owner;
    final int units;
    final Base from;
    final Base to;
    private final int sent;
    private final int flight;

    /** Half of the units of {@code from}, which the caller takes out of it. */
    Troop(Base from, Base to, int sent, int speed) {
        this.owner = from.owner;
        this.units = from.units / 2;
        this.from = from;
        this.to = to;
        this.sent = sent;
        this.flight = (int) Math.ceil(Math.sqrt(from.squaredDistance(to)) / speed);
    }

    boolean landsAt(int step) {
        return step == sent + flight;
    }

    /** Writes {@code owner units x y} into {@code list} from index {@code at}. */
    void show(int step, int[] list, int at) {
        double flown = (step - sent) * 1.0 / flight;
        list[at] = owner;
        list[at + 1] = units;
        list[at + 2] = (int) (from.x + (to.x - from.x) * flown);
        list[at + 3] = (int) (from.y + (to.y - from.y) * flown);
    }
}
