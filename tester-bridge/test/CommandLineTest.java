import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The tester's flags and output. */
public final class CommandLineTest {
    /** Of seed 1, which is the default. */
    static final double IDLE_SCORE = 216.72254182118277;

    private CommandLineTest() {}

    public static void theJarPrintsTheSameInAnyLocale() throws Exception {
        Run run = Run.of(Run.java(Run.scratch(), "-Duser.language=ar", "-Duser.country=EG",
                "-jar", Run.jar(), "-novis", "-budget", "14.5"));
        Tests.equal("Score = " + IDLE_SCORE + "\n", run.stdout);
    }

    public static void withoutNovisItPlaysAndSaysHowToWatch() throws Exception {
        Run run = Run.tester("-delay", "100", "-pause", "-colour");
        Tests.equal(IDLE_SCORE, run.score());
        Tests.contains(run.stderr, "cargo arena watch --seed 1");
        Tests.contains(run.stderr, "WARNING: unknown argument -colour");
    }

    public static void helpHasAnExample() throws Exception {
        Tests.contains(Run.tester("-help").stdout, "java -jar tester.jar -exec");
    }

    public static void aPlayerWithNoBasePlaysOneStep() throws Exception {
        Run run = Run.tester("-novis", "-seed", "4359");
        Tests.equal(0.0, run.score());
        Tests.equal("Simulation completed at step 0.\n", run.stderr);
    }

    public static void aNegativeSeedPlays() throws Exception {
        double expected = OfficialTest.referee("-7").play(Player.IDLE);
        Tests.equal(expected, Run.tester("-seed", "-7").score());
    }

    public static void badValuesAreRefusedByName() throws Exception {
        String[][] cases = {
            {"-seed", "0", "seed 0 is refused"},
            {"-seed", "922337203685477581", "seed 922337203685477581 is refused"},
            {"-seed", "-922337203685477581", "seed -922337203685477581 is refused"},
            {"-seed", "99999999999999999999", "not a whole number of 64 bits"},
            {"-budget", "0,5", "not \"0,5\""},
            {"-budget", "0", "not \"0\""},
            {"-delay", "soon", "-delay needs whole milliseconds"},
            {"-exec", " ", "-exec needs a command"},
            {"-exec", "'bot", "unclosed quote"},
            {"-exec", "~/bot", "only a shell expands ~"},
            {"-exec", "python3 ~/bot.py", "only a shell expands ~"},
            {"-novis", "-seed", "-seed needs a value"},
        };
        for (String[] bad : cases) {
            Run.tester(bad[0], bad[1]).refused(Tester.BAD_USAGE, bad[2]);
        }
    }

    public static void quotesKeepSpacesInACommand() {
        Tests.equal(List.of("C:\\my bots\\a", "it's", "", "--name=a b"),
                new Options("-exec", " 'C:\\my bots\\a'\t\"it's\" '' --name='a b' ").command);
    }

    public static void shellOperatorsNeedQuotes() {
        for (String command : List.of("tee a | b", "tee a|b", "a; b", "a && b", "a 2>b", "a <b")) {
            try {
                throw new AssertionError("accepted " + new Options("-exec", command).command);
            } catch (IllegalArgumentException refusal) {
                Tests.contains(refusal.getMessage(), "sh -c");
            }
        }
        Tests.equal(List.of("sh", "-c", "tee a~ | ~/b", "c~"),
                new Options("-exec", "sh -c 'tee a~ | ~/b' c~").command);
    }

    public static void aBareNameIsAnExecutableHereOrElseOnThePath() throws Exception {
        Mock mock = new Mock(Mock.IDLE);
        Files.writeString(mock.directory.resolve("idle.sh"), "exec ./wargame");
        Files.writeString(mock.directory.resolve("sh"), "not executable");
        for (String name : List.of("false", "my bot")) {
            Files.writeString(mock.directory.resolve(name), "#!/bin/sh\nexec ./wargame\n");
            Tests.check(mock.directory.resolve(name).toFile().setExecutable(true), "chmod failed");
        }
        for (String command : List.of("wargame", "my bot", "false idle", "sh idle.sh")) {
            Tests.equal(IDLE_SCORE, playIn(mock.directory, "-novis", command).score());
        }
        Tests.equal(IDLE_SCORE, playIn(mock.directory, "-bridge", "false idle").score());
    }

    private static Run playIn(Path directory, String mode, String command) throws Exception {
        return Run.of(Run.java(directory, "-jar", Run.jar(), mode, "-exec", command));
    }

    public static void eachIgnoredOrderGetsAWarning() throws Exception {
        // On seed 1 the player owns base 0, with 9 units on step 0, and does not own base 1.
        Run run = new Mock("printf '%s\\n' ready 16 -1 0 1 0 0 0 0 1 0 1 0 1 0 1 0 2; " + Mock.IDLE)
                .play();
        Tests.check(run.score() > 0, "the game goes on");
        for (String warning : List.of(
                "-1 to 0 is ignored: a base index is out of range",
                "1 to 0 is ignored: the source is not the player's",
                "0 to 0 is ignored: the source is the target",
                "0 to 2 is ignored: the source holds fewer than 2 units")) {
            Tests.contains(run.stderr, "WARNING: time step = 0. The order from " + warning);
        }
    }
}
