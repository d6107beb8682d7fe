import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One game by the official rules, written apart from the Rust referee so that each checks the
 * other. The <i>player</i> is number 0; a <i>remark</i> is a line for the tester's stderr.
 */
final class Referee {
    final int speed;
    final List<Base> bases = new ArrayList<>();
    final List<Opponent> opponents = new ArrayList<>();
    /** Indexed by player. */
    final double[] powers;
    /** In order of creation. */
    private final List<Troop> troops = new ArrayList<>();
    private final Consumer<String> remarks;
    private volatile int step;

    Referee(Seed seed, Consumer<String> remarks) {
        this.remarks = remarks;
        Random dice = seed.mapDice();
        int[] drawn = {
            20 + dice.nextInt(81), 1 + dice.nextInt(10), 1 + dice.nextInt(Seed.MOST_OPPONENTS)
        };
        int[] shape = seed.number == 1 ? new int[] {20, 1, 1}
                : seed.number == 2 ? new int[] {100, 10, 4}
                : drawn;
        speed = shape[1];
        powers = new double[shape[2] + 1];
        placeBases(shape[0], dice);
        powers[0] = 1;
        for (int player = 1; player < powers.length; player++) {
            powers[player] = 1.0 + dice.nextDouble() * 0.2;
            opponents.add(new Opponent(player, seed.opponentDice(player)));
        }
    }

    /** Plays the whole game and returns its score. */
    double play(Player player) {
        player.init(bases.stream().flatMapToInt(b -> IntStream.of(b.x, b.y)).toArray(), speed);
        double score = 0;
        for (step = 0; step < AbstractWars.STEPS; step++) {
            bases.forEach(Base::grow);
            landTroops();
            obey(player.sendTroops(shownBases(), shownTroops()));
            opponents.forEach(this::fire);

            int[] totals = totals();
            int own = totals[0];
            int all = IntStream.of(totals).sum();
            if (all > 0) {
                score += own * 1.0 / all;
            }
            if (own == 0 || own == all) {
                remarks.accept("Simulation completed at step " + step + ".");
                return score + (AbstractWars.STEPS - 1 - step) * own * 1.0 / all;
            }
        }
        return score;
    }

    /** {@code text}, dated with the current step. Any thread may ask. */
    String dated(String text) {
        return "time step = " + step + ". " + text;
    }

    private void placeBases(int count, Random dice) {
        Set<List<Integer>> taken = new HashSet<>();
        while (bases.size() < count) {
            int x = 1 + dice.nextInt(598);
            int y = 1 + dice.nextInt(598);
            if (taken.add(List.of(x, y))) {
                int owner = dice.nextInt(powers.length);
                int units = 1 + dice.nextInt(10);
                bases.add(new Base(x, y, owner, units, 1 + dice.nextInt(3)));
            }
        }
    }

    private void landTroops() {
        int now = step;
        for (Troop troop : troops) {
            if (troop.landsAt(now)) {
                troop.to.receive(troop, powers);
            }
        }
        troops.removeIf(troop -> troop.landsAt(now));
    }

    private int[] shownBases() {
        int[] list = new int[2 * bases.size()];
        for (int i = 0; i < bases.size(); i++) {
            list[2 * i] = bases.get(i).owner;
            list[2 * i + 1] = bases.get(i).units;
        }
        return list;
    }

    private int[] shownTroops() {
        int now = step;
        int[] list = new int[4 * troops.size()];
        for (int i = 0; i < troops.size(); i++) {
            troops.get(i).show(now, list, 4 * i);
        }
        return list;
    }

    private void obey(int[] orders) {
        for (int i = 0; i < orders.length; i += 2) {
            int from = orders[i];
            int to = orders[i + 1];
            String objection = objection(from, to);
            if (objection == null) {
                send(bases.get(from), bases.get(to));
            } else {
                String order = "The order from " + from + " to " + to;
                remarks.accept("WARNING: " + dated(order + " is ignored: " + objection + "."));
            }
        }
    }

    /** Why the player's order is ignored, or null if it is not. */
    private String objection(int from, int to) {
        if (Math.min(from, to) < 0 || Math.max(from, to) >= bases.size()) {
            return "a base index is out of range";
        }
        if (bases.get(from).owner != 0) {
            return "the source is not the player's";
        }
        if (from == to) {
            return "the source is the target";
        }
        return bases.get(from).units < 2 ? "the source holds fewer than 2 units" : null;
    }

    private void fire(Opponent opponent) {
        for (Base from : bases) {
            Base to = opponent.target(from, bases);
            if (to != null) {
                send(from, to);
            }
        }
    }

    private void send(Base from, Base to) {
        Troop troop = new Troop(from, to, step, speed);
        from.units -= troop.units;
        troops.add(troop);
    }

    /** Each player's units, in bases and in flight. */
    private int[] totals() {
        int[] totals = new int[powers.length];
        bases.forEach(base -> totals[base.owner] += base.units);
        troops.forEach(troop -> totals[troop.owner] += troop.units);
        return totals;
    }
}
