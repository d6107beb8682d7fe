import java.util.List;
import java.util.Random;

/**
 * A scripted player. Each of its bases fires on passing the <i>threshold</i>, and the higher its
 * <i>locality</i>, the more it prefers near targets.
 */
final class Opponent {
    final int player;
    final int threshold;
    final double locality;
    private final Random dice;

    Opponent(int player, Random dice) {
        this.player = player;
        this.dice = dice;
        threshold = 500 + dice.nextInt(500);
        locality = dice.nextDouble() * 2 + 1;
    }

    /** The base that {@code from} fires at on this step, or null. */
    Base target(Base from, List<Base> bases) {
        if (from.owner != player || from.units <= threshold) {
            return null;
        }
        Base[] candidates = bases.stream().filter(to -> to.owner != player).toArray(Base[]::new);
        if (candidates.length == 0) {
            return null;
        }
        double[] runningSums = new double[candidates.length];
        double sum = 0;
        for (int i = 0; i < candidates.length; i++) {
            sum += Math.pow(1.0 / from.squaredDistance(candidates[i]), locality);
            runningSums[i] = sum;
        }
        double drawn = dice.nextDouble() * sum;
        int chosen = 0;
        while (chosen < candidates.length - 1 && runningSums[chosen] < drawn) {
            chosen++;
        }
        return candidates[chosen];
    }
}
