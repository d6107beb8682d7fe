import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Random;

/** A number that names a game, and gives the same one every time. */
final class Seed {
    static final int MOST_OPPONENTS = 4;

    final long number;

    Seed(String text) {
        try {
            number = Long.parseLong(text);
        } catch (NumberFormatException unreadable) {
            throw new IllegalArgumentException(
                    "seed \"" + text + "\" is not a whole number of 64 bits");
        }
        if (number == 0) {
            throw new IllegalArgumentException(
                    "seed 0 is refused: Java's generator would stay unseeded");
        }
        try {
            withDigit(MOST_OPPONENTS);
        } catch (NumberFormatException overflow) {
            throw new IllegalArgumentException("seed " + number
                    + " is refused: with an opponent's digit appended it overflows 64 bits");
        }
    }

    Random mapDice() {
        return dice(number);
    }

    Random opponentDice(int player) {
        return dice(withDigit(player));
    }

    private long withDigit(int digit) {
        return Long.parseLong(Long.toString(number) + digit);
    }

    private static Random dice(long seed) {
        try {
            SecureRandom dice = SecureRandom.getInstance("SHA1PRNG");
            dice.setSeed(seed);
            return dice;
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException("this Java has no SHA1PRNG", absent);
        }
    }
}
