import java.math.BigDecimal;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Holds a player to its <i>budget</i>: the time that it may spend inside its calls in one game. */
final class Clock {
    private final long budgetNanos;
    private long finishedCallsNanos;
    private long callStart;
    private boolean inCall;

    Clock(long budgetNanos) {
        this.budgetNanos = budgetNanos;
    }

    /**
     * Plays the game and returns its score. The game runs on a thread of its own, so a player that
     * hangs is caught at no cost to each step.
     */
    double play(Referee referee, Player player) throws InterruptedException {
        FutureTask<Double> game = new FutureTask<>(() -> referee.play(timed(player)));
        AbstractWars.Bot.daemon(game).start();
        while (true) {
            try {
                return game.get(checkedNanosLeft(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException notOver) {
                // Some of that wait was the referee's, so there may be time left.
            } catch (ExecutionException failure) {
                if (failure.getCause() instanceof Error) {
                    throw (Error) failure.getCause();
                }
                throw (RuntimeException) failure.getCause();
            }
        }
    }

    synchronized long millisLeftAtCallStart() {
        return TimeUnit.NANOSECONDS.toMillis(budgetNanos - finishedCallsNanos);
    }

    private Player timed(Player player) {
        return new Player(
                (locations, speed) -> {
                    startCall();
                    player.init(locations, speed);
                    endCall();
                },
                (bases, troops) -> {
                    startCall();
                    int[] orders = player.sendTroops(bases, troops);
                    endCall();
                    return orders;
                },
                player::close);
    }

    private synchronized void startCall() {
        inCall = true;
        callStart = System.nanoTime();
    }

    private synchronized void endCall() {
        finishedCallsNanos += System.nanoTime() - callStart;
        inCall = false;
        checkedNanosLeft();
    }

    private synchronized long checkedNanosLeft() {
        long left = budgetNanos - finishedCallsNanos - (inCall ? System.nanoTime() - callStart : 0);
        if (left < 0) {
            BigDecimal seconds = BigDecimal.valueOf(budgetNanos, 9).stripTrailingZeros();
            throw new AbstractWars.Forfeit("the bot overran its " + seconds.toPlainString() + " s");
        }
        return left;
    }
}
