import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** The AbstractWars class: its clock, its search for the binary, and its cleaning up. */
public final class BridgeTest {
    private static final int[] LOCATIONS = {1, 2, 3, 4};
    private static final int[] BASES = {0, 5, 1, 5};
    /** Answers {@code init} for two bases, and keeps the message, without any time, in a file. */
    private static final String RECORD_INIT = "head -n 6 >message; echo 0; cat";

    private BridgeTest() {}

    public static void theTimeLeftIsPassedFirstAndThenSparingly() throws Exception {
        Mock mock = new Mock("yes 0 & cat >messages");
        mock.play("-bridge", "-budget", "1000").score();
        String messages = mock.file("messages");
        Tests.check(messages.startsWith("time "), "the time comes before init");
        List<Long> times = messages.substring(0, messages.lastIndexOf('\n')).lines()
                .filter(line -> line.matches("time \\d+"))
                .map(line -> Long.valueOf(line.substring("time ".length())))
                .collect(Collectors.toList());
        Tests.check(times.size() > 1 && times.size() <= 41, times.size() + " time lines");
        Tests.check(times.stream().allMatch(left -> left > 15_000 && left <= 1_000_000),
                "not from the budget: " + times);
    }

    public static void theFileWorksAloneWithNoServer() throws Exception {
        Mock mock = new Mock(RECORD_INIT);
        Tests.equal(0, ToolProvider.getSystemJavaCompiler().run(null, null, null,
                "-cp", mock.directory.toString(), "-d", mock.directory.toString(),
                "AbstractWars.java"));
        URL[] alone = {mock.directory.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(alone, null)) {
            Class<?> type = loader.loadClass("AbstractWars");
            Object bridge = type.getConstructor(List.class).newInstance(mock.command());
            type.getMethod("init", int[].class, int.class).invoke(bridge, LOCATIONS, 7);
            type.getMethod("close").invoke(bridge);
        }
        Tests.equal("4\n1\n2\n3\n4\n7\n", mock.file("message"));
    }

    public static void aFailingServerCostsOnlyAWarning() throws Exception {
        Mock mock = new Mock(RECORD_INIT);
        try (AbstractWars bridge = new AbstractWars(mock.command())) {
            Tests.contains(new Run(() -> bridge.init(LOCATIONS, 7)).stderr, "keeps its own time");
        }
        Tests.equal("4\n1\n2\n3\n4\n7\n", mock.file("message"));
    }

    public static void theBinaryIsFoundOrNamedAsMissing() throws Exception {
        Mock mock = new Mock(Mock.IDLE);
        Path elsewhere = Run.scratch();
        String property = "-Dwargame.binary=" + mock.script;
        bridgeIn(elsewhere).refused(Tester.NO_GAME, "target/release/wargame: run `cargo build");
        Tests.equal(CommandLineTest.IDLE_SCORE, bridgeIn(mock.directory).score());
        Tests.equal(CommandLineTest.IDLE_SCORE,
                Run.of(Run.java(elsewhere, property, "-jar", Run.jar(), "-bridge")).score());
        Path release = Files.createDirectories(elsewhere.resolve("target/release"));
        Files.move(mock.script, release.resolve("wargame"));
        Tests.equal(CommandLineTest.IDLE_SCORE, bridgeIn(elsewhere).score());
    }

    public static void theBotEndsAfterTheLastStep() throws Exception {
        Mock mock = new Mock(Mock.WITH_CHILD + Mock.IDLE);
        try (AbstractWars bridge = started(mock)) {
            for (int step = 0; step < AbstractWars.STEPS; step++) {
                bridge.sendTroops(BASES, new int[0]);
            }
            mock.awaitEnd();
        }
    }

    public static void theBotOfAnAbandonedBridgeEnds() throws Exception {
        Mock mock = new Mock(Mock.WITH_CHILD + Mock.IDLE);
        started(mock);
        long pid = Long.parseLong(mock.file("pids").split(" ")[0]);
        Tests.eventually("the bridge is collected", () -> {
            System.gc();
            return ProcessHandle.of(pid).isEmpty();
        });
        mock.awaitEnd();
    }

    private static AbstractWars started(Mock mock) throws Exception {
        AbstractWars bridge = new AbstractWars(mock.command());
        Tests.equal(0, new Run(() -> bridge.init(LOCATIONS, 1)).status);
        return bridge;
    }

    private static Run bridgeIn(Path directory) throws Exception {
        return Run.of(Run.java(directory, "-jar", Run.jar(), "-bridge"));
    }
}
