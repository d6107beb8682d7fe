import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;

/** Bots that misbehave, played both directly and through the bridge. */
public final class FailureTest {
    private static final List<String> MODES = List.of("-novis", "-bridge");

    private FailureTest() {}

    public static void aBotThatCannotStartIsAnError() throws Exception {
        for (String mode : MODES) {
            Mock mock = new Mock("exec ./absent");
            mock.play(mode).refused(Tester.NO_GAME, "cannot start");
            Tests.check(mock.script.toFile().setExecutable(false, false), "chmod failed");
            mock.play(mode).refused(Tester.NO_GAME, "cannot start");
            Run.tester(mode, "-exec", "./absent --flag").refused(Tester.NO_GAME, "./absent");
        }
    }

    public static void aMisleadingNoSuchFileIsExplained() throws Exception {
        for (String mode : MODES) {
            Run.tester(mode, "-exec", "'~/my bot'").refused(Tester.NO_GAME, "a shell expands ~");
            for (String interpreter : List.of("/bin/sh", "/usr/bin/env sh")) {
                Mock mock = new Mock("");
                Files.writeString(mock.script, "#!" + interpreter + "\r\necho 0\r\n");
                mock.play(mode).refused(Tester.NO_GAME, "has CR LF line ends");
            }
        }
    }

    public static void aCrashForfeitsAndKeepsStderr() throws Exception {
        for (String mode : MODES) {
            Run run = new Mock("echo 0; echo last words >&2; exit 3").play(mode);
            run.forfeited("exited with status 3");
            Tests.contains(run.stderr, "last words");
        }
    }

    public static void aHangForfeits() throws Exception {
        forfeits("sleep 600", "overran its 0.2 s", "-budget", "0.2");
    }

    public static void aBotThatNeverReadsForfeits() throws Exception {
        forfeits("yes 0", "overran its 0.2 s", "-budget", "0.2");
    }

    public static void slowAnswersAddUpToAnOverrun() throws Exception {
        forfeits("while sleep 0.02; do echo 0; done", "overran its 0.2 s", "-budget", "0.2");
    }

    public static void aClosedOutputForfeits() throws Exception {
        forfeits("exec >&-; sleep 600", "closed its input or output");
    }

    public static void aFloodOfStderrForfeits() throws Exception {
        forfeits("yes >&2", "wrote over 16 MiB to stderr");
    }

    public static void nonsenseForfeits() throws Exception {
        String[][] cases = {
            {"echo attack", "\"attack\" in place of an integer"},
            {"echo ' 0'", "\" 0\" in place of an integer"},
            {"echo", "\"\" in place of an integer"},
            {"printf '2\\n0\\n\\033\\377\\n'", "\"??\" in place of an integer"},
            {"echo -2", "length is -2"},
            {"echo 3", "length is 3"},
            {"echo 42", "length is 42, not an even number from 0 to 40"},
            {"echo 2000000000", "length is 2000000000"},
            {"cat /dev/zero", "a line of over 65536 bytes"},
        };
        for (String[] nonsense : cases) {
            forfeits("echo 0; " + nonsense[0] + "; sleep 600", nonsense[1]);
        }
    }

    public static void answersMayEndInCrLf() throws Exception {
        Run run = new Mock("yes \"$(printf '0\\r')\" & cat >/dev/null").play();
        Tests.equal(CommandLineTest.IDLE_SCORE, run.score());
    }

    public static void aMessageLargerThanAPipeArrivesWhileStderrFills() throws Exception {
        int[] troops = new int[80_000];
        Arrays.setAll(troops, i -> i % 1500);
        Mock mock = new Mock("head -c 300000 /dev/zero >&2; head -n 80004 >message; echo 0; cat");
        Run run = new Run(() -> {
            try (AbstractWars.Bot bot = new AbstractWars.Bot(mock.command())) {
                return bot.sendTroops(new int[2], troops).length;
            }
        });
        Tests.equal(300_000, run.stderr.length());
        Tests.check(Arrays.equals(troops, mock.file("message").lines().skip(4)
                .mapToInt(Integer::parseInt).toArray()), "the troops arrive as sent");
    }

    public static void noProcessOutlivesItsGame() throws Exception {
        Mock mock = new Mock(Mock.WITH_CHILD + Mock.IDLE);
        for (String mode : MODES) {
            Tests.equal(CommandLineTest.IDLE_SCORE, mock.play(mode).score());
            mock.awaitEnd();
            Files.delete(mock.directory.resolve("pids"));
        }
    }

    public static void noOrphanOutlivesACrashedWrapper() throws Exception {
        if (AbstractWars.Bot.SETSID.canExecute()) {
            Mock mock = new Mock(Mock.WITH_CHILD + "exit 1");
            mock.play().forfeited("exited with status 1");
            mock.awaitEnd();
        }
    }

    public static void noProcessOutlivesAStoppedTester() throws Exception {
        // The JVM treats SIGTERM as it does Ctrl-C, which a background job cannot receive.
        for (boolean outright : List.of(false, AbstractWars.Bot.SETSID.canExecute())) {
            Mock mock = new Mock("read -r _; " + Mock.WITH_CHILD + "wait");
            Process tester = Run.java(mock.directory, "-jar", Run.jar(), "-exec", "./wargame");
            mock.file("pids");
            ProcessHandle handle = tester.toHandle();
            Tests.check(outright ? handle.destroyForcibly() : handle.destroy(), "no signal sent");
            Tests.equal("", Run.of(tester).stdout);
            mock.awaitEnd();
        }
    }

    private static void forfeits(String script, String reason, String... flags) throws Exception {
        for (String mode : MODES) {
            String[] arguments = Arrays.copyOf(flags, flags.length + 1);
            arguments[flags.length] = mode;
            new Mock(script).play(arguments).forfeited(reason);
        }
    }
}
