import java.util.concurrent.CancellationException;

/** A headless stand-in for the official tester, with its flags and output. */
public final class Tester {
    static final int SCORED = 0;
    static final int NO_GAME = 1;
    static final int BAD_USAGE = 2;
    static final int INTERRUPTED = 130;

    private Tester() {}

    public static void main(String[] arguments) throws InterruptedException {
        System.exit(run(arguments));
    }

    /** Returns the exit status. */
    static int run(String... arguments) throws InterruptedException {
        Options options;
        try {
            options = new Options(arguments);
        } catch (IllegalArgumentException bad) {
            System.err.println("ERROR: " + bad.getMessage());
            return BAD_USAGE;
        }
        if (options.help) {
            System.out.println(Options.USAGE);
            return SCORED;
        }
        options.unknown.forEach(flag -> System.err.println("WARNING: unknown argument " + flag));
        if (!options.novis) {
            System.err.println("This tester has no window. To watch the game, run: "
                    + "cargo arena watch --seed " + options.seed.number);
        }
        try {
            System.out.println("Score = " + score(options));
            return SCORED;
        } catch (AbstractWars.CannotStart failure) {
            System.err.println("ERROR: " + failure.getMessage());
            return NO_GAME;
        } catch (CancellationException shuttingDown) {
            return INTERRUPTED;
        }
    }

    private static double score(Options options) throws InterruptedException {
        Referee referee = new Referee(options.seed, System.err::println);
        Clock clock = new Clock(options.budgetNanos);
        Server.clock = clock;
        try (Player player = player(options)) {
            return clock.play(referee, player);
        } catch (AbstractWars.Forfeit forfeit) {
            System.err.println("ERROR: " + referee.dated("Forfeit: " + forfeit.getMessage() + "."));
            return -1;
        } finally {
            Server.clock = null;
        }
    }

    private static Player player(Options options) {
        boolean named = !options.command.isEmpty();
        if (options.bridge) {
            return Player.of(named ? new AbstractWars(options.command) : new AbstractWars());
        }
        return named ? Player.of(new AbstractWars.Bot(options.command)) : Player.IDLE;
    }
}
