import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** What one run of the tester printed and returned. */
final class Run {
    final int status;
    final String stdout;
    final String stderr;

    /** Captures {@code main}, which returns an exit status. */
    Run(Callable<Integer> main) throws Exception {
        PrintStream realOut = System.out;
        PrintStream realErr = System.err;
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(err, true, StandardCharsets.UTF_8));
        try {
            status = main.call();
        } finally {
            System.setOut(realOut);
            System.setErr(realErr);
        }
        stdout = out.toString(StandardCharsets.UTF_8);
        stderr = err.toString(StandardCharsets.UTF_8);
    }

    static Run tester(String... arguments) throws Exception {
        return new Run(() -> Tester.run(arguments));
    }

    /** Captures a JVM that {@link #java} started, and that says little on stderr. */
    static Run of(Process java) throws Exception {
        return new Run(() -> {
            java.getInputStream().transferTo(System.out);
            java.getErrorStream().transferTo(System.err);
            return java.waitFor();
        });
    }

    /** Starts another JVM in {@code directory}. */
    static Process java(Path directory, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return new ProcessBuilder(command).directory(directory.toFile()).start();
    }

    static String jar() {
        return Path.of("../tester.jar").toAbsolutePath().toString();
    }

    /** A new directory, with a space in its name. */
    static Path scratch() throws IOException {
        return Files.createTempDirectory(Path.of("build/test"), "with space ").toAbsolutePath();
    }

    double score() {
        Tests.check(status == Tester.SCORED && stdout.matches("Score = \\S+\n"), stdout + stderr);
        return Double.parseDouble(stdout.substring("Score = ".length()));
    }

    void forfeited(String reason) {
        Tests.equal(-1.0, score());
        Tests.contains(stderr, reason);
    }

    void refused(int expectedStatus, String reason) {
        Tests.contains(stderr, reason);
        Tests.equal("", stdout);
        Tests.equal(expectedStatus, status);
    }
}
