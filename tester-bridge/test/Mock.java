import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A bot that is a shell script, run in a directory of its own. */
final class Mock {
    /** Answers ahead of time with no orders, and reads all that it is sent. */
    static final String IDLE = "yes 0 & cat >/dev/null";
    /** Starts a child, and writes both process ids to the file {@code pids}. */
    static final String WITH_CHILD = "sleep 600 & echo $$ $! >new; mv new pids; ";

    final Path directory = Run.scratch();
    final Path script = directory.resolve("wargame");

    Mock(String body) throws IOException {
        Files.writeString(script, "#!/bin/sh\ncd \"${0%/*}\"\n" + body + "\n");
        Tests.check(script.toFile().setExecutable(true), "cannot make " + script + " executable");
    }

    List<String> command() {
        return List.of(script.toString());
    }

    Run play(String... flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("-novis", "-exec", script.toString()));
        arguments.addAll(List.of(flags));
        return Run.tester(arguments.toArray(String[]::new));
    }

    /** The text of a file that the script writes, once it is there. */
    String file(String name) throws Exception {
        Path file = directory.resolve(name);
        Tests.eventually("the bot writes " + name, () -> Files.exists(file));
        return Files.readString(file);
    }

    /** Fails unless both processes of {@link #WITH_CHILD} end. */
    void awaitEnd() throws Exception {
        for (String pid : file("pids").trim().split(" ")) {
            // A dead process that nobody has reaped yet has no command.
            Tests.eventually("process " + pid + " ends", () -> ProcessHandle.of(Long.parseLong(pid))
                    .flatMap(process -> process.info().command()).isEmpty());
        }
    }
}
